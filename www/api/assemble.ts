import type { AssembledProgram, DisassembledInstruction } from "#wasm";
import { fullWasm } from "../runtime/wasm.ts";
import type { Bytes } from "./machine.ts";

export type { AssembledProgram, DisassembledInstruction };

export interface DisassembleOptions {
  cpu: "65816" | "6502";
  /** The address of the first byte. A text's own addresses come first. */
  origin?: number | null | undefined;
  /** Whether the accumulator is 8 bits wide to begin with. By default it is. */
  m8?: boolean | undefined;
  /** The same for X and Y. */
  x8?: boolean | undefined;
}

export interface AssembleOptions extends DisassembleOptions {
  /** Names that the text uses without defining. */
  names?: Readonly<Record<string, number>> | undefined;
}

/**
 * Assembles source or a listing, whatever tool it came from. Needs `await init()`. The
 * `FramestepError` that it throws is the first mistake, and has the rest in `others`.
 */
export function assemble(text: string, options: AssembleOptions): AssembledProgram {
  return fullWasm().assemble(text, options);
}

/** Reads up to 64 KiB of code, following REP and SEP. The text assembles to the same bytes. */
export function disassemble(bytes: Bytes, options: DisassembleOptions): DisassembledInstruction[] {
  return fullWasm().disassemble(bytes, options);
}
