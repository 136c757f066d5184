import type {
  AssembledProgram,
  Assumption,
  RoutineInfo,
  RoutineOutcome,
  RoutinePeriod,
  RoutineReading,
  RoutineRunner,
  RoutineSpec,
  RoutineSuggestions,
  RoutineValue,
  SweepBatch,
  Sweeper,
} from "#wasm";
import { padsOf, Scene, withEngine } from "../api/exhibits.ts";
import type { ViewsState } from "../memory/state.ts";
import { badArgument, checkOptions, checkText, isRecord, refusal } from "../runtime/arguments.ts";
import { errorFrom, type Fix, FramestepError } from "../runtime/error.ts";
import { fullWasm } from "../runtime/wasm.ts";
import { figure } from "../shared/attributes/text.ts";
import type { FramestepElement } from "../shared/element/element.ts";
import type { StageState } from "../stage/state.ts";
import type { ComparisonState } from "../sweep/comparison-view.ts";
import type { DistributionState } from "../sweep/distribution-view.ts";
import type { SearchState } from "../sweep/search-view.ts";
import type { SweepState } from "../sweep/sweep-view.ts";

export type {
  Assumption,
  RoutineOutcome,
  RoutinePeriod,
  RoutineSpec,
  RoutineSuggestions,
  RoutineValue,
};

/** Values by name. A text is read as in markup, so it may be `"$1F"` or a choice's label. */
export type RoutineInputs = Readonly<Record<string, number | boolean | string | ArrayLike<number>>>;

export interface RoutineResult {
  inputs: Record<string, RoutineValue>;
  /** A formula that has no value is NaN. */
  outputs: Record<string, RoutineValue>;
  /** Their values after the call, or at this frame. Only if the routine declares some. */
  variables?: Record<string, RoutineValue>;
  cycles: number;
  /** What the code read before anything set it. */
  assumedZero: string[];
  /** That again, with every other guess and each `?` that the result rests on. */
  assumed: Assumption[];
}

export interface SweepOptions {
  /** The inputs to run through. The first varies fastest. By default, all that are not hidden. */
  readonly over?: readonly string[];
  /** For the other inputs. */
  readonly values?: RoutineInputs;
}

export interface SweepResult {
  /** One for each case. It is NaN if the case failed, or its formula has no value. */
  values: Float64Array;
  /** How many cases failed. */
  failed: number;
  /** The total of the cases that did not. */
  cycles: number;
}

export interface FindResult {
  /** How many cases make the condition true. */
  count: number;
  /** The inputs in `over`, for the first of them. */
  first: Record<string, RoutineValue> | undefined;
  failed: number;
}

/** The `state` of `<framestep-routine>`. After a failure it has `error`, and no outputs or cycles. */
export interface RoutineState extends Omit<RoutineResult, "cycles"> {
  cycles?: number;
  error?: { code: string; message: string; line?: number | undefined; fix?: Fix };
  frame?: number;
  playing?: boolean;
  period?: RoutinePeriod;
  /** Only if it has a stage or sentences. */
  stage?: StageState;
  /** Only if it has views of memory. */
  views?: ViewsState;
  /** With `step-at`: the step on which the call returns. */
  steps?: number;
  sweep?: SweepState;
  comparison?: ComparisonState;
  find?: SearchState;
  distribution?: DistributionState;
}

declare global {
  interface HTMLElementTagNameMap {
    "framestep-routine": FramestepElement<RoutineState>;
  }
}

const CASES_A_BATCH = 65_536;

export function byName(readings: readonly RoutineReading[]): Record<string, RoutineValue> {
  return Object.fromEntries(readings.map(({ name, value }) => [name, value]));
}

/** The reading that an input has now: for a variable, the output that reads it back. */
export function presentReadings(
  info: RoutineInfo,
  { inputs, outputs }: RoutineOutcome,
): RoutineReading[] {
  return inputs.map(
    (input, index) =>
      (info.inputs[index]?.isVariable && outputs.find(({ name }) => name === input.name)) || input,
  );
}

export function resultOf(
  outcome: RoutineOutcome,
  info: RoutineInfo,
  always: readonly Assumption[],
): RoutineResult {
  const { inputs, outputs, cycles, assumedZero } = outcome;
  const variables = presentReadings(info, outcome).filter((_, at) => info.inputs[at]?.isVariable);
  return {
    inputs: byName(inputs),
    outputs: byName(outputs),
    ...(variables.length > 0 && { variables: byName(variables) }),
    cycles,
    assumedZero: assumedZero.map(({ name }) => name),
    assumed: [...always, ...outcome.assumed],
  };
}

/** The failure of a run on the timeline, with the routine's other gaps and their fix. */
export function diagnosed(runner: RoutineRunner, error: unknown, values: object): unknown {
  if (!(error instanceof FramestepError) || error.fix) return error;
  const { code, message, line, address } = error;
  const fuller = runner.diagnose({ code, message, line, address }, values);
  return fuller ? errorFrom(fuller) : error;
}

function textsOf(inputs: RoutineInputs): Record<string, string> {
  if (!isRecord(inputs)) throw refusal("inputs", "an object with a value for each name");
  const text = (value: RoutineInputs[string]): string =>
    Array.isArray(value) || ArrayBuffer.isView(value)
      ? Array.from(value as ArrayLike<number>, String).join(" ")
      : String(value);
  return Object.fromEntries(Object.entries(inputs).map(([name, it]) => [name, text(it)]));
}

/** Runs every case, and gives `take` each batch with the number of its first. */
function runWhole(
  open: (values: object, over: readonly string[]) => Sweeper,
  options: SweepOptions,
  most: number,
  start: (count: number) => (batch: SweepBatch, values: Float64Array, from: number) => void,
): void {
  checkOptions(options);
  const { over = [], values = {} } = options;
  const sweeper = open(textsOf(values), over);
  try {
    if (sweeper.coverage().combinations > most) {
      const message = `That is more than the ${figure(most)} cases that can run at once. Name fewer inputs in over, or give them narrower ranges.`;
      throw badArgument(message);
    }
    sweeper.goOn();
    const count = sweeper.count();
    const take = start(count);
    for (let from = 0; from < count; from += CASES_A_BATCH)
      take(...sweeper.run(from, from + CASES_A_BATCH, Number.POSITIVE_INFINITY), from);
  } finally {
    sweeper.free();
  }
}

/** A field that is `undefined` counts as left out, and a log loses its repeated lines. */
function readied(spec: RoutineSpec, condense: (log: string) => string): RoutineSpec {
  const stated = Object.entries(spec).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(stated), listing: condense(spec.listing ?? "") };
}

/** An edit gives new values to variables or inputs, from this frame on. */
class RoutineScene extends Scene<RoutineInputs, RoutineOutcome> {
  override edit(values: RoutineInputs): RoutineOutcome {
    return super.edit(textsOf(values));
  }
}

/** What `<framestep-routine>` runs. `spec` has the element's attributes, in camel case. */
export class Routine {
  readonly #assumed: readonly Assumption[];
  readonly #info: RoutineInfo;
  #runner: RoutineRunner | undefined;

  constructor(spec: RoutineSpec, options: { readonly rom?: Uint8Array } = {}) {
    const { RoutineRunner, condenseLog } = fullWasm();
    const given = typeof spec?.listing === "string" ? readied(spec, condenseLog) : spec;
    this.#runner = withEngine(options, (code) => new RoutineRunner(given, code));
    this.#assumed = this.#runner.assumed();
    this.#info = this.#runner.info();
  }

  /** Each call starts from the same memory. */
  call(inputs: RoutineInputs = {}): RoutineResult {
    return resultOf(this.#live.call(textsOf(inputs)), this.#info, this.#assumed);
  }

  /** One output, an input or `cycles`, for every combination of some inputs. */
  sweep(options: SweepOptions & { readonly output: string }): SweepResult {
    checkText("output", options?.output);
    const result = { values: new Float64Array(), failed: 0, cycles: 0 };
    const open = (values: object, over: readonly string[]): Sweeper =>
      this.#live.sweepWhole(values, over, options.output);
    runWhole(open, options, 2 ** 24, (count) => {
      result.values = new Float64Array(count);
      return ({ failed, cycles }, values, from) => {
        result.values.set(values, from);
        result.failed += failed;
        result.cycles += cycles;
      };
    });
    return result;
  }

  /** The combinations of some inputs for which a formula is true. */
  find(condition: string, options: SweepOptions = {}): FindResult {
    checkText("The condition", condition);
    const result: FindResult = { count: 0, first: undefined, failed: 0 };
    const open = (values: object, over: readonly string[]): Sweeper =>
      this.#live.sweepMatches(values, over, condition);
    runWhole(open, options, 2 ** 32, () => ({ matches, failed }) => {
      const [, first] = matches?.listed[0] ?? [];
      result.count += matches?.count ?? 0;
      result.first ??= first && byName(first);
      result.failed += failed;
    });
    return result;
  }

  /** A run that keeps its memory from frame to frame. `script` is such as `wait*2 a*10`. */
  overTime(inputs: RoutineInputs = {}, script = ""): Scene<RoutineInputs, RoutineOutcome> {
    const values = textsOf(inputs);
    const explain = (error: unknown): unknown =>
      this.#runner ? diagnosed(this.#runner, error, values) : error;
    try {
      return new RoutineScene(this.#live.timeline(values, padsOf(script), []), explain);
    } catch (error) {
      throw explain(error);
    }
  }

  /** The code as it was assembled, with the addresses that its undefined names were given. */
  program(): AssembledProgram {
    return this.#live.program();
  }

  /** The places that the code reads and writes, and that are not declared. */
  suggest(): RoutineSuggestions {
    return this.#live.suggest();
  }

  /** Releases its memory now. Optional. */
  free(): void {
    this.#runner?.free();
    this.#runner = undefined;
  }

  get #live(): RoutineRunner {
    if (!this.#runner) throw new FramestepError("freed", "This routine has been freed.");
    return this.#runner;
  }
}
