import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { highlighted } from "../editor/highlighted.ts";
import type { Content } from "../shared/widget/chrome.ts";

/** A longer listing is cut, since the debugger is the place to read it. */
const MOST_LINES = 1500;

/** Scrolls the listing, and never the page, to the line at fault. */
function reveal(line: Element | undefined): void {
  requestAnimationFrame(() => {
    const box = line?.closest("pre");
    if (box && line instanceof HTMLElement) box.scrollTop = line.offsetTop - box.clientHeight / 2;
  });
}

/** The author's text, with the lines that `ran` and those at fault marked. */
export function listing(text: string, ran: readonly number[], faults: readonly number[]): Content {
  if (text.trim() === "") return nothing;
  const draw = (): Content => {
    const all = text.trimEnd().split(/\r\n?|\n/);
    const first = Math.max(
      Math.min((faults[0] ?? 0) - MOST_LINES / 2, all.length - MOST_LINES),
      all[0] ? 0 : 1,
    );
    const didRun = new Set(ran);
    return all.slice(first, first + MOST_LINES).map((line, offset) => {
      const number = first + offset + 1;
      return html`<span class="line" data-line=${number} ?data-ran=${didRun.has(number)} ?data-fault=${faults.includes(number)}
        ${number === faults[0] ? ref(reveal) : nothing}>${highlighted(line)}${"\n"}</span>`;
    });
  };
  return html`<pre class="listing" part="listing" tabindex="0" role="group"
    aria-label="The listing. A bar marks each line that ran.">${guard([text, ran.join(), faults.join()], draw)}</pre>`;
}
