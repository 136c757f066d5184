// The rows of inputs or of outputs, with what the code suggests under them.

import { html, nothing, type TemplateResult } from "lit";
import type { RoutineSuggestion } from "#wasm";
import { button, iconButton } from "../shared/controls/controls.ts";
import { icons } from "../shared/controls/icons.ts";
import { textInput } from "./fields.ts";
import { EMPTY_ROW, type Row, type Side } from "./rows.ts";

type Column = readonly [key: keyof Row, heading: string, example: string];

const COLUMNS: Readonly<Record<Side, readonly Column[]>> = {
  inputs: [
    ["name", "Name", "name"],
    ["place", "Place", "A or $10"],
    ["type", "Type", "type"],
    ["range", "Range", "range"],
    ["value", "Default", "default"],
  ],
  outputs: [
    ["name", "Name", "name"],
    ["place", "Place or formula", "$10 or = formula"],
    ["type", "Type", "type"],
  ],
};

const TYPES = {
  u8: "0 to 255",
  s8: "-128 to 127",
  u16: "0 to 65535",
  s16: "-32768 to 32767",
  "s4.4": "signed sixteenths",
  "8.8": "fixed point",
  hex: "shown in hex",
  binary: "shown in binary",
  "bits(sleep, -, poison)": "labelled bits, highest first",
  "choice(0 clear, $80 party)": "named values",
  "bytes(8)": "an array",
  "text(8, 'A..Z')": "text in your alphabet",
  frame: "a frame counter",
  held: "buttons held",
  pressed: "buttons newly pressed",
};

export const typeList = html`<datalist id="types">
  ${Object.entries(TYPES).map(([type, about]) => html`<option value=${type}>${about}</option>`)}
</datalist>`;

export function table(
  side: Side,
  rows: readonly Row[],
  suggestions: readonly RoutineSuggestion[],
  set: (rows: Row[]) => void,
): TemplateResult {
  const one = side.slice(0, -1);
  const cells = (row: Row, index: number): TemplateResult => html`<div class="row">
    ${COLUMNS[side].map(([key, heading, example]) =>
      textInput(
        `${heading} of ${one} ${index + 1}`,
        row[key],
        example,
        (text) => set(rows.with(index, { ...row, [key]: text })),
        key === "type" ? "types" : undefined,
      ),
    )}
    ${iconButton(`Remove ${one} ${index + 1}`, icons.close, () => set(rows.toSpliced(index, 1)))}
  </div>`;
  const offer = ({ name, traits, value, line }: RoutineSuggestion): TemplateResult =>
    html`<button type="button" class="offer" aria-label="Add ${name} as an ${one}" title=${line ? `Line ${line}` : nothing}
      @click=${() => set([...rows, { ...EMPTY_ROW, place: name, type: traits, value }])}>+ <code>${name}</code></button>`;
  return html`<div class="table ${side}" role="group" aria-label=${side}>
    ${rows.length > 0 ? html`<div class="row headings" aria-hidden="true">${COLUMNS[side].map(([, heading]) => html`<span>${heading}</span>`)}</div>` : nothing}
    ${rows.map(cells)}
    <div class="actions">
      ${button(`Add an ${one}`, () => set([...rows, EMPTY_ROW]))}
      ${suggestions.length > 0 ? html`<span class="muted">The code also ${side === "inputs" ? "reads" : "writes"}</span>` : nothing}
      ${suggestions.map(offer)}
    </div>
  </div>`;
}
