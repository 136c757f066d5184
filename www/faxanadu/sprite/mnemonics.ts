import { html, type TemplateResult } from "lit";
import type { Wasm } from "../../runtime/wasm.ts";
import { hex } from "../../shared/attributes/text.ts";

/** Every mnemonic and constant, each as a button that types it. */
export function mnemonicList(wasm: Wasm, insert: (text: string) => void): TemplateResult {
  const entry = (text: string, typed: string, note: string): TemplateResult =>
    html`<li><button type="button" @click=${() => insert(typed)}><code>${text}</code> <span>${note}</span></button></li>`;
  const all = wasm.bscriptMnemonics();
  const sorted = [...all.filter((it) => it.summary), ...all.filter((it) => !it.summary)];
  const mnemonics = sorted.map(({ example, opcode, summary = "Not modelled: needs a ROM" }) =>
    entry(example, `  ${example}\n`, `${opcode.map((byte) => hex(byte)).join(" ")} · ${summary}`),
  );
  const constants = wasm.bscriptConstants().map(([name, value]) => entry(name, name, hex(value)));
  return html`<details><summary>Mnemonics</summary>
      <p class="muted">Pick one to type it. In a speed, <code>blocks</code> is pixels a frame, and <code>pixels</code> is 256ths of one.</p>
      <ul>${mnemonics}</ul>
    </details>
    <details><summary>Constants</summary><ul>${constants}</ul></details>`;
}
