import { html, type TemplateResult } from "lit";

/** A filled shape on a 24-unit grid, in the text's colour. */
export function icon(path: string): TemplateResult {
  return html`<svg viewBox="0 0 24 24" width="20" height="20" aria-hidden="true"><path d=${path}></path></svg>`;
}

export const icons = {
  play: icon("M8 4.5v15l12-7.5z"),
  pause: icon("M6.5 5h4v14h-4zm7 0h4v14h-4z"),
  step: icon("M6 6v12l9-6zm10 0h2.5v12H16z"),
  back: icon("M18 6v12l-9-6zM5.5 6H8v12H5.5z"),
  previous: icon("M15 4.5 7.5 12l7.5 7.5 1.8-1.8-5.7-5.7 5.7-5.7z"),
  next: icon("M9 4.5 16.5 12 9 19.5l-1.8-1.8 5.7-5.7-5.7-5.7z"),
  up: icon("M12 7l7 9H5z"),
  menu: icon("M4 6h16v2H4zm0 5h16v2H4zm0 5h16v2H4z"),
  close: icon(
    "M6.4 5 5 6.4l5.6 5.6L5 17.6 6.4 19l5.6-5.6 5.6 5.6 1.4-1.4-5.6-5.6L19 6.4 17.6 5 12 10.6z",
  ),
};
