import type { SweepJob } from "./job.ts";
import { SweepRun } from "./sweep-run.ts";

export interface Summary {
  readonly min: number;
  readonly max: number;
  /** The mean of the values' sizes, whatever their sign. */
  readonly meanSize: number;
  /** The first case whose value is greatest in size. */
  readonly worst: number;
}

/** A sweep whose every case is kept, with `width` numbers each. */
export class SweepTable<Plan> {
  readonly run: SweepRun<Plan>;
  readonly #width: number;
  readonly #values: Float64Array;
  readonly #arrived: Uint8Array;
  readonly #summaries = new Map<number, Summary | undefined>();

  constructor(job: SweepJob, width: number, onProgress: () => void) {
    this.run = new SweepRun(job, {
      onProgress,
      onBatch: (from, { done }, values) => {
        this.#values.set(values, from * width);
        this.#arrived.fill(1, from, from + done);
        this.#summaries.clear();
      },
    });
    this.#width = width;
    this.#values = new Float64Array(this.run.count * width).fill(Number.NaN);
    this.#arrived = new Uint8Array(this.run.count);
  }

  /** NaN if the case failed, has no value or has not run. */
  value(index: number, column = 0): number {
    return this.#values[index * this.#width + column] ?? Number.NaN;
  }

  has(index: number): boolean {
    return this.#arrived[index] === 1;
  }

  summary(column = 0): Summary | undefined {
    if (!this.#summaries.has(column)) this.#summaries.set(column, this.#summarise(column));
    return this.#summaries.get(column);
  }

  #summarise(column: number): Summary | undefined {
    let [min, max, total, counted, worst, worstSize] = [Infinity, -Infinity, 0, 0, 0, -1];
    for (let index = 0; index < this.run.count; index++) {
      const value = this.value(index, column);
      if (!Number.isFinite(value)) continue;
      min = Math.min(min, value);
      max = Math.max(max, value);
      total += Math.abs(value);
      counted += 1;
      if (Math.abs(value) > worstSize) [worst, worstSize] = [index, Math.abs(value)];
    }
    return counted === 0 ? undefined : { min, max, meanSize: total / counted, worst };
  }
}
