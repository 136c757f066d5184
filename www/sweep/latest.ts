import type { CodeChoice } from "../shared/widget/engine-widget.ts";
import type { SweepJob } from "./job.ts";
import type { SweepRun } from "./sweep-run.ts";

/** Keeps the sweep for the latest job, and cancels it when the job changes. */
export class LatestSweep<T extends { readonly run: SweepRun<unknown> }> {
  current: T | undefined;
  /** Why the job could not be opened. */
  error: unknown;
  readonly #open: (job: SweepJob) => T;
  #key: string | undefined;
  #rom: Uint8Array | undefined;

  constructor(open: (job: SweepJob) => T) {
    this.#open = open;
  }

  /** Returns whether the job is a new one. */
  follow(name: string, setup: unknown, { engine, source, rom }: CodeChoice): boolean {
    const key = JSON.stringify([setup, engine, source]);
    if (key === this.#key && rom?.bytes === this.#rom) return false;
    this.dispose();
    this.#key = key;
    this.#rom = rom?.bytes;
    try {
      this.current = this.#open({ name, setup, engine, source, rom: rom?.bytes });
    } catch (error) {
      this.error = error;
    }
    return true;
  }

  dispose(): void {
    this.current?.run.cancel();
    this.current = undefined;
    this.error = undefined;
    this.#key = undefined;
  }
}
