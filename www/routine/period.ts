import { html, type TemplateResult } from "lit";
import type { PeriodFinder, RoutinePeriod } from "#wasm";
import { count } from "../shared/attributes/text.ts";
import { button } from "../shared/controls/controls.ts";
import { messagesOf } from "../shared/widget/problems.ts";

/** Short enough that the page answers at once. */
const SLICE_MS = 12;
const SLICES_BETWEEN_REPORTS = 10;
const CYCLES_BETWEEN_CHECKS = 50_000;

/** Looks for a routine's period, a slice at a time. */
export class PeriodSearch {
  progress: RoutinePeriod = { kind: "searching", calls: 0 };
  #failure: string | undefined;
  #finder: PeriodFinder | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(open: () => PeriodFinder, onProgress: () => void) {
    let slices = 0;
    const slice = (): void => {
      const deadline = performance.now() + SLICE_MS;
      try {
        this.#finder ??= open();
        do this.progress = this.#finder.run(CYCLES_BETWEEN_CHECKS);
        while (this.progress.kind === "searching" && performance.now() < deadline);
      } catch (error) {
        this.#failure = messagesOf(error).join(" ");
      }
      if (this.progress.kind === "searching" && !this.#failure) this.#timer = setTimeout(slice);
      else this.dispose();
      if (!this.#finder || ++slices % SLICES_BETWEEN_REPORTS === 0) onProgress();
    };
    this.#timer = setTimeout(slice);
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#finder?.free();
    this.#finder = undefined;
  }

  render(stop: () => void): TemplateResult {
    const { progress } = this;
    if (this.#failure) return html`<p class="period warning" role="alert">${this.#failure}</p>`;
    const searching = progress.kind === "searching";
    return html`<p class="period" part="period">
      <span role="status" aria-live=${searching ? "off" : "polite"}>${verdict(progress)}</span>
      ${searching ? button("Stop", stop) : ""}
    </p>`;
  }
}

function verdict(progress: RoutinePeriod): TemplateResult | string {
  if (progress.kind === "searching")
    return `Looking for a repeat: ${count(progress.calls, "call")} so far…`;
  if (progress.kind === "notFound")
    return `No repeat was found in ${count(progress.calls, "call")}.`;
  const { period, leadIn } = progress;
  const start = leadIn > 0 ? `After the first ${count(leadIn, "call")}, its` : "Its";
  return period === 1
    ? html`${start} state <b class="game">never changes</b>: the period is 1.`
    : html`${start} state repeats every <b class="game">${count(period, "call")}</b>.`;
}
