import { html } from "lit";
import type { Content } from "../shared/widget/chrome.ts";
import { tokensOf } from "./tokens.ts";

export { default as tokenStyles } from "./tokens.css?inline";

/** One line of code, coloured, for reading. The shadow root needs `tokenStyles`. */
export function highlighted(line: string): Content {
  const pieces: Content[] = [];
  let done = 0;
  for (const { kind, from, to } of tokensOf(line)) {
    pieces.push(
      line.slice(done, from),
      html`<span class="token-${kind}">${line.slice(from, to)}</span>`,
    );
    done = to;
  }
  return [...pieces, line.slice(done)];
}
