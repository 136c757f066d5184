import type { ExtractionPart, ExtractionReport } from "#wasm";
import type { Bytes } from "../api/machine.ts";
import { checkText, isRecord, refusal } from "../runtime/arguments.ts";
import { errorFrom } from "../runtime/error.ts";
import { fullWasm } from "../runtime/wasm.ts";
import {
  type ExtractedSpec,
  type GameOrigin,
  openGame,
  openSource,
  type SourceOrigin,
  type SymbolFile,
  type Symbols,
  specOf,
} from "./open.ts";

export type { ExtractedSpec, ExtractionPart, ExtractionReport };

export interface SymbolOptions {
  /** The file's name. An `.nl` has its bank there. */
  readonly name?: string | undefined;
  /** An `.mlb` has offsets in the game's file, and needs it to tell their addresses. */
  readonly cartridge?: Bytes | undefined;
}

export interface ExtractOptions extends Partial<SourceOrigin>, Partial<GameOrigin> {
  /** A label, or in a cartridge an address. By default, where the state stopped. */
  readonly start?: string | number | undefined;
  /** The subroutines and tables to leave out, by the names in `report.parts`. */
  readonly cut?: readonly string[] | undefined;
  /** These four are as in a routine's spec. */
  readonly widths?: string | undefined;
  readonly dataBank?: string | number | undefined;
  readonly directPage?: string | number | undefined;
  readonly bank?: string | number | undefined;
}

const OPTIONS =
  "files cpu names onProgress cartridge state symbols start cut widths dataBank directPage bank";

/** The file behind each result of `readSymbols`. It has banks and comments, which addresses lack. */
const sources = new WeakMap<object, { file: SymbolFile; json: string }>();

/** The CPU address of each name in a symbol file of ld65, asar, WLA-DX, Mesen or FCEUX. */
export function readSymbols(text: string, options: SymbolOptions = {}): Record<string, number> {
  checkText("text", text);
  if (!isRecord(options)) throw refusal("options", "an object with name or cartridge");
  const name = options.name ?? "";
  checkText("name", name);
  const names = fullWasm().readSymbols(text, name, options.cartridge);
  sources.set(names, { file: { text, name }, json: JSON.stringify(names) });
  return names;
}

function fullest(symbols: Symbols): Symbols {
  const source = typeof symbols === "object" ? sources.get(symbols) : undefined;
  return source?.json === JSON.stringify(symbols) ? source.file : symbols;
}

function textOf(value: unknown): unknown {
  return typeof value === "number" ? `0x${value.toString(16)}` : (value ?? "");
}

/** A routine with only the code, tables and memory that it can reach. It needs none of the files. */
export function extract(options: ExtractOptions): ExtractedSpec {
  const known = OPTIONS.split(" ");
  if (!isRecord(options as unknown) || Object.keys(options).some((it) => !known.includes(it)))
    throw refusal("options", `an object with any of: ${known.join(", ")}`);
  const { files, cartridge, state, symbols = [], cut = [], widths = "" } = options;
  if ((files === undefined) === (cartridge === undefined))
    throw refusal("Either files or cartridge", "given, and not both");
  if (files !== undefined && state !== undefined)
    throw refusal("state", "given with its cartridge");
  const wasm = fullWasm();
  const extractor =
    cartridge === undefined
      ? openSource(wasm, options as SourceOrigin)
      : openGame(wasm, { cartridge, state, symbols: [symbols].flat().map(fullest) });
  try {
    const [start, dataBank, directPage, bank] = (
      ["start", "dataBank", "directPage", "bank"] as const
    ).map((name) => textOf(options[name]) as string);
    const request = { start, cut: cut as string[], widths, dataBank, directPage, bank };
    const extraction = extractor.extract(request as Parameters<typeof extractor.extract>[0]);
    if (extraction.problem) throw errorFrom(extraction.problem);
    return specOf(extraction);
  } finally {
    extractor.free();
  }
}
