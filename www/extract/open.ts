// From the author's files to something that routines can be extracted from. A worker runs this too.

import type { Extraction, ExtractionReport, Extractor, RoutineSpec } from "#wasm";
import type { Bytes } from "../api/machine.ts";
import { isRecord, refusal } from "../runtime/arguments.ts";
import type { Wasm } from "../runtime/instantiate.ts";

export type Names = Readonly<Record<string, number>>;

export interface SymbolFile {
  readonly text: string;
  /** The file's name. An `.nl` has its bank there. */
  readonly name?: string | undefined;
}

export interface SourceOrigin {
  /** The contents of each file, by its path. A zip stands for the files in it. */
  readonly files: Readonly<Record<string, string | Uint8Array | ArrayBuffer>>;
  /** By default the SNES if the source has instructions of the 65816, and otherwise the NES. */
  readonly cpu?: string | undefined;
  /** What the project's build script would define, such as the game's version. */
  readonly names?: Names | undefined;
  /** Is told the fraction of the source that has been read. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

export interface GameOrigin {
  readonly cartridge: Bytes;
  /** A save state, or a dump of RAM. */
  readonly state?: Bytes | undefined;
  /** What `readSymbols` gave, a symbol file, or a list of those. */
  readonly symbols?: Symbols | readonly Symbols[] | undefined;
}

export type Symbols = Names | SymbolFile | string;

/** A routine's spec. Its `report` is left out when it is spread or turned into JSON. */
export type ExtractedSpec = RoutineSpec & { readonly report: ExtractionReport };

function bytesOf(path: string, contents: unknown): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  if (ArrayBuffer.isView(contents))
    return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  throw refusal(`files["${path}"]`, "a string or a Uint8Array");
}

export function openSource(wasm: Wasm, origin: SourceOrigin): Extractor {
  const { files, cpu, names = {}, onProgress } = origin;
  if (!isRecord(files)) throw refusal("files", "an object with the contents of each file");
  if (cpu !== undefined && typeof cpu !== "string") throw refusal("cpu", 'a text such as "nes"');
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw refusal("onProgress", "a function");
  const entries = Object.entries(files).map(([path, it]) => [path, bytesOf(path, it)] as const);
  const size = entries.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  wasm.checkDisassemblySize(entries.length, size);
  const source = new wasm.SourceFiles();
  try {
    for (const [path, bytes] of entries) source.add(path, bytes);
    return source.read(cpu?.toLowerCase(), names, onProgress);
  } finally {
    source.free();
  }
}

export function openGame(wasm: Wasm, { cartridge, state, symbols = [] }: GameOrigin): Extractor {
  const game = new wasm.GameFiles(cartridge);
  try {
    for (const each of [symbols].flat()) {
      const file = typeof each === "string" ? { text: each } : each;
      if (!isRecord(file)) throw refusal("symbols", "what readSymbols gives, or a file's text");
      if (typeof file.text === "string") game.addSymbols(file.text, String(file.name ?? ""));
      else game.addNames(file);
    }
    return game.open(state);
  } finally {
    game.free();
  }
}

/** The attributes that the routine states. */
export function textsOf({ spec }: Extraction): Record<string, string> {
  return Object.fromEntries(Object.entries(spec).filter(([, it]) => typeof it === "string" && it));
}

export function specOf(extraction: Extraction): ExtractedSpec {
  const whole: object = textsOf(extraction);
  return Object.defineProperty(whole, "report", { value: extraction.report }) as ExtractedSpec;
}
