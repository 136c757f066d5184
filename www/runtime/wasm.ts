import { compileWasm } from "./compile.ts";
import { FramestepError } from "./error.ts";
import { instantiate, type Wasm } from "./instantiate.ts";

export type { Wasm };

/** `small` holds the trajectory and the battle, and `full` everything. */
export type WasmSize = "small" | "full";

interface Loaded {
  wasm: Wasm;
  module: WebAssembly.Module;
}

const FILES = {
  small: {
    url: () => new URL("../../pkg/small/framestep_bg.wasm?no-inline", import.meta.url),
    bindings: () => import("#wasm-small") as Promise<unknown> as Promise<Wasm>,
  },
  full: {
    url: () => new URL("../../pkg/full/framestep_bg.wasm?no-inline", import.meta.url),
    bindings: () => import("#wasm"),
  },
};

const loads: Partial<Record<WasmSize, Promise<Loaded>>> = {};
let full: Wasm | undefined;

async function fetchAndStart(size: WasmSize): Promise<Loaded> {
  const { url, bindings } = FILES[size];
  try {
    const [module, exports] = await Promise.all([compileWasm(url()), bindings()]);
    const wasm = await instantiate(exports, module);
    if (size === "full") full = wasm;
    return { wasm, module };
  } catch (cause) {
    delete loads[size];
    if (cause instanceof FramestepError) throw cause;
    const message = `Framestep could not start (${cause}). Reload the page. If it happens again, upload framestep.js and its whole assets folder afresh.`;
    throw new FramestepError("wasm-unavailable", message, { cause });
  }
}

function load(size: WasmSize): Promise<Loaded> {
  if (loads.full) return loads.full;
  loads[size] ??= fetchAndStart(size);
  return loads[size];
}

/**
 * Loads a module once; after a failure, the next call tries again. The full module stands in for
 * the small one as soon as anyone has asked for it. Objects of one module mean nothing to the other.
 */
export async function loadWasm(size: WasmSize): Promise<Wasm> {
  return (await load(size)).wasm;
}

/** The full module as compiled, to post to a worker. */
export async function compiledWasm(): Promise<WebAssembly.Module> {
  return (await load("full")).module;
}

/** Loads what the functions and classes of this module need. It is harmless to call twice. */
export async function init(): Promise<void> {
  await load("full");
}

/** The full module, for functions that are called after `init()`. */
export function fullWasm(): Wasm {
  if (full) return full;
  throw new FramestepError("not-initialised", "Framestep is not loaded yet: await init() first.");
}
