import type { RoutineInfo, RoutineSuggestions } from "#wasm";
import { ANY_GAME, pickedRom } from "../rom/store.ts";
import { blockIds, specOf } from "../routine/spec.ts";
import { FramestepError } from "../runtime/error.ts";
import type { Wasm } from "../runtime/wasm.ts";
import type { Work } from "./storage.ts";

export interface Problem {
  readonly message: string;
  readonly line: number | undefined;
  /** The attribute at fault, if the message names one. */
  readonly attribute: string | undefined;
}

/** What the work in progress comes to. */
export interface Findings {
  readonly info?: RoutineInfo;
  readonly suggestions?: RoutineSuggestions;
  readonly problems: readonly Problem[];
}

/** The second listing's id. */
export const SECOND = "second";

export function secondListing(work: Work): string {
  try {
    return String(JSON.parse(work.blocks ?? "{}")[SECOND] ?? "");
  } catch {
    return "";
  }
}

export function isBlank(work: Work): boolean {
  return !work.listing?.trim() && !work.start;
}

function problemsOf(error: unknown): Problem[] {
  const errors =
    error instanceof FramestepError
      ? [error, ...error.others]
      : [{ message: String(error), line: undefined }];
  return errors.map(({ message, line }) => ({
    message,
    line,
    attribute: /^In ([a-z-]+), /.exec(message)?.[1],
  }));
}

/** Builds the routine and calls it once. */
export function check(wasm: Wasm, work: Work): Findings {
  if (isBlank(work)) return { problems: [] };
  const code = pickedRom(ANY_GAME)?.file.code() ?? wasm.EngineCode.assembly(undefined);
  let findings: Omit<Findings, "problems"> = {};
  try {
    const include = blockIds(work.include).includes(SECOND) ? SECOND : "";
    const runner = new wasm.RoutineRunner(
      specOf({ ...work, include }, () => secondListing(work)),
      code,
    );
    try {
      findings = { info: runner.info(), suggestions: runner.suggest() };
      runner.call({});
    } finally {
      runner.free();
    }
    return { ...findings, problems: [] };
  } catch (error) {
    return { ...findings, problems: problemsOf(error) };
  } finally {
    code.free();
  }
}

/** The settings that a message proposes, such as `stop="$8010"`. */
export function remediesIn({ message }: Problem): [attribute: string, text: string][] {
  const found = message.matchAll(/\b(stop|calls|memory|widths|data-bank|cpu)="([^"]+)"/g);
  return [...found].map(([, attribute = "", text = ""]) => [attribute, text]);
}
