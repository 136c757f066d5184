import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { RoutineField, RoutineReading } from "#wasm";
import { toggle } from "../shared/controls/controls.ts";
import type { Content } from "../shared/widget/chrome.ts";
import { isTimed, labelOf } from "./views.ts";

export interface InputHost {
  /** Why `text` cannot be this input's value, if it cannot. */
  refusal(name: string, text: string): string | undefined;
  setInput(name: string, text: string): void;
  update(): void;
}

function targetOf(event: Event): HTMLInputElement {
  return event.currentTarget as HTMLInputElement;
}

/** A control for each input, and what the reader has typed into them. */
export class InputControls {
  readonly #host: InputHost;
  /** Text stays as it was typed, so that the caret does not jump and a slip can be mended. */
  readonly #drafts = new Map<string, { text: string; refusal: string | undefined }>();

  constructor(host: InputHost) {
    this.#host = host;
  }

  /** Whether a field shows something other than what the code ran on. */
  get unfinished(): boolean {
    return [...this.#drafts.values()].some(({ refusal }) => refusal !== undefined);
  }

  forgetDrafts(names: Iterable<string> = [...this.#drafts.keys()]): void {
    for (const name of names) this.#drafts.delete(name);
  }

  /** `dragged` inputs have a handle already, and so need no slider. */
  render(
    fields: readonly RoutineField[],
    readings: readonly RoutineReading[],
    dragged: ReadonlySet<string>,
  ): Content {
    const group = (kind: string, isDragged: boolean): Content => {
      const rows = fields.flatMap((field, index) => {
        const reading = readings[index];
        const belongs = !field.hidden && !isTimed(field) && dragged.has(field.name) === isDragged;
        return reading && belongs ? [this.#row(field, reading, isDragged)] : [];
      });
      return rows.length > 0 ? html`<div class=${kind} part="inputs">${rows}</div>` : nothing;
    };
    return [group("point-inputs", true), group("inputs", false)];
  }

  #row(field: RoutineField, reading: RoutineReading, dragged: boolean): TemplateResult {
    const { name, unit, form, source } = field;
    const refusal = this.#drafts.get(name)?.refusal;
    return html`<div class="input ${dragged ? "dragged" : form.kind}">
      <span class="name" title=${source || nothing} aria-hidden="true">${labelOf(name)}${unit ? html` <small>${unit}</small>` : nothing}</span>
      ${this.#control(field, reading, dragged)}
      ${refusal ? html`<small class="refusal" role="alert">${refusal}</small>` : nothing}
    </div>`;
  }

  #control(field: RoutineField, reading: RoutineReading, dragged: boolean): Content {
    const { name, form, min, max, step } = field;
    const [label, value] = [labelOf(name), Number(reading.value)];
    const set = (chosen: number | string): void => {
      this.#drafts.delete(name);
      this.#host.setInput(name, String(chosen));
    };
    switch (form.kind) {
      case "flag":
        return html`<label class="toggle"><input type="checkbox" aria-label=${label} .checked=${live(value !== 0)}
          @change=${(event: Event) => set(Number(targetOf(event).checked))}>${value ? "set" : "clear"}</label>`;
      case "choice":
        return html`<select aria-label=${label} @change=${(event: Event) => set(targetOf(event).value)}>
          ${form.options.map(([number, text]) => html`<option value=${number} .selected=${live(number === value)}>${text}</option>`)}
        </select>`;
      case "bits":
        return html`<div class="bit-list" role="group" aria-label=${label}>${bitsOf(
          form.labels,
        ).map(({ text, mask }) =>
          toggle(text, (value & mask) !== 0, () => set((value ^ mask) >>> 0)),
        )}</div>`;
      case "number":
        return [
          dragged
            ? nothing
            : html`<input type="range" aria-label=${label} aria-valuetext=${reading.text} min=${min} max=${max}
                step=${step} .value=${live(String(value))} @input=${(event: Event) => set(targetOf(event).value)}>`,
          this.#typed(field, reading, `${label}, typed`),
        ];
      default:
        return this.#typed(field, reading, label);
    }
  }

  #typed(
    { name, form, base, step, max }: RoutineField,
    reading: RoutineReading,
    label: string,
  ): TemplateResult {
    const draft = this.#drafts.get(name);
    const type = (event: Event): void => {
      const text = targetOf(event).value;
      // A number on its way to being typed, such as a lone minus, is no mistake yet.
      const pending = event.type === "input" && form.kind !== "text";
      const refusal = pending ? draft?.refusal : this.#host.refusal(name, text);
      this.#drafts.set(name, { text, refusal });
      if (event.type === "change" && !refusal) this.#drafts.delete(name);
      if (pending || refusal) this.#host.update();
      else this.#host.setInput(name, text);
    };
    const size =
      base === "binary" ? reading.text.length : step < 1 ? 6 : Math.max(String(max).length, 4);
    return html`<input type="text" aria-label=${label} aria-invalid=${draft?.refusal !== undefined} size=${size}
      spellcheck="false" autocomplete="off" autocapitalize="off" autocorrect="off"
      .value=${live(draft?.text ?? reading.text)} @input=${type} @change=${type}>`;
  }
}

/** The bits that have a label, highest first. */
export function bitsOf(labels: readonly string[]): { text: string; mask: number }[] {
  const bits = labels.map((text, index) => ({ text, mask: 2 ** (labels.length - 1 - index) }));
  return bits.filter(({ text }) => text !== "");
}
