import { html } from "lit";
import type { Content } from "../shared/widget/chrome.ts";

export { default as workingStyles } from "./working.css?inline";

export type WorkingRow = readonly [label: string, working: Content];

/** A calculation, a labelled line at a time. */
export function working(rows: readonly WorkingRow[]): Content {
  return html`<dl class="working" part="working">
    ${rows.map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`)}
  </dl>`;
}
