import type * as Bindings from "#wasm";
import { errorFrom } from "./error.ts";

/** The full module's exports. The small module has the same type, but lacks some of them. */
export type Wasm = typeof Bindings;

/**
 * Starts `bindings` on a compiled module. A worker calls this itself, with its own
 * `import * as bindings from "#wasm"` and the module that the page posted to it.
 */
export async function instantiate(bindings: Wasm, module: WebAssembly.Module): Promise<Wasm> {
  await bindings.default({ module_or_path: module });
  bindings.setErrorFactory(errorFrom);
  return bindings;
}
