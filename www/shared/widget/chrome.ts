import { html, nothing, type TemplateResult } from "lit";
import { iconButton, toggle } from "../controls/controls.ts";
import { icons } from "../controls/icons.ts";
import type { PanelEntry } from "./panel.ts";
import { steady } from "./steady.ts";

/** Anything that Lit can render. */
export type Content = TemplateResult | string | typeof nothing | readonly Content[];

export interface MenuContents {
  readonly panels: readonly PanelEntry[];
  readonly controls: readonly Content[];
  readonly layers: readonly { label: string; shown: boolean; set(shown: boolean): void }[];
  open(panel: string): void;
  reset(): void;
}

export function menu({ panels, controls, layers, open, reset }: MenuContents): TemplateResult {
  return html`<div class="menu" part="menu" role="group" aria-label="Menu">
    <div class="actions">
      ${panels.map(({ name, label }) => html`<button type="button" @click=${() => open(name)}>${label}</button>`)}
      <button type="button" @click=${reset}>Reset</button>
    </div>
    ${controls.length > 0 ? html`<div class="fields">${controls}</div>` : nothing}
    ${
      layers.length > 0
        ? html`<fieldset class="layers"><legend>Show</legend>
            ${layers.map(({ label, shown, set }) => toggle(label, shown, set))}
          </fieldset>`
        : nothing
    }
  </div>`;
}

export function menuButton(open: boolean, onClick: () => void): TemplateResult {
  return html`<button type="button" class="icon menu-button" aria-label="Menu" title="Menu"
    aria-expanded=${open} @click=${onClick}>${icons.menu}</button>`;
}

export function panelFrame(label: string, body: Content, close: () => void): TemplateResult {
  return html`<div class="panel" part="panel" role="group" aria-label=${label}>
    <div class="panel-head"><strong>${label}</strong>${iconButton("Close", icons.close, close)}</div>
    ${body}
  </div>`;
}

/** A screen reader hears it change, except while it changes on every frame. */
export function sentenceLine(sentence: Content, quiet: boolean): TemplateResult {
  return html`<p class="sentence" part="sentence" role="status" aria-live=${quiet ? "off" : "polite"}
    ${steady()}>${sentence}</p>`;
}

export function alertBox(messages: readonly string[]): Content {
  if (messages.length === 0) return nothing;
  return html`<div class="alert" part="alert" role="alert">${messages.map((message) => html`<p>${message}</p>`)}</div>`;
}
