import type { SceneTimeline } from "#wasm";
import { refusal } from "../../runtime/arguments.ts";
import { FramestepError } from "../../runtime/error.ts";
import { LONGEST_CALL_MS, within } from "../work/deadline.ts";
import type { Steps } from "../work/task.ts";
import { MAX_FRAMES } from "./script.ts";

const STEP_MS = 3;
/** A script's seek that runs out of time stops at most this many frames behind its work. */
const STRIDE = 60;
const MOST_MARKS_KEPT = 8192;

export type TimedEdit<Edit> = readonly [frame: number, edit: Edit];

export type Timeline = Omit<SceneTimeline, typeof Symbol.dispose>;

/** A scene on its timeline, typed, with the view and recent marks kept on this side. */
export class Run<Edit, View, Mark> {
  readonly timeline: Timeline;
  /** False until a seek has arrived, before which not even the edits of frame 0 are made. */
  started = false;
  #view: View | undefined;
  #edits: readonly TimedEdit<Edit>[] | undefined;
  /** The furthest frame known to be quick to reach. */
  #reach = 0;
  readonly #marks = new Map<number, Mark>();

  constructor(timeline: Timeline) {
    this.timeline = timeline;
  }

  get frame(): number {
    return this.timeline.frame();
  }

  /** The furthest frame that has been shown or has an input. */
  get length(): number {
    return Math.max(this.#reach, this.timeline.recorded());
  }

  get edits(): readonly TimedEdit<Edit>[] {
    this.#edits ??= this.timeline.edits() as TimedEdit<Edit>[];
    return this.#edits;
  }

  get view(): View {
    this.#view ??= this.timeline.view() as View;
    return this.#view;
  }

  /** Works towards `frame` for about `ms`, and says whether it has arrived. Until then the frame stays. */
  approach(frame: number, ms: number): boolean {
    checkFrame(frame);
    this.#view = undefined;
    if (!this.timeline.seek(frame, ms)) return false;
    this.started = true;
    this.#reach = Math.max(this.#reach, frame);
    return true;
  }

  *seeking(frame: number): Steps {
    while (!this.approach(frame, STEP_MS)) yield this.timeline.progress(frame);
  }

  /** For scripts: it returns on arriving, or throws from where it has got to. */
  seek(frame: number): void {
    checkFrame(frame);
    const hasTime = within(LONGEST_CALL_MS);
    for (;;) {
      const next = Math.min(frame, this.#reach + STRIDE);
      if (this.approach(next, LONGEST_CALL_MS) && next === frame) return;
      if (hasTime()) continue;
      const message = `Frame ${frame} takes too long to reach. This is frame ${this.frame}.`;
      throw new FramestepError("too-slow", message);
    }
  }

  record(pad: number): void {
    if (this.timeline.laterEdits() > 0) this.#edits = undefined;
    this.#forgetFrom(this.frame + 1);
    this.timeline.record(pad);
    this.#reach = this.frame;
  }

  edit(edit: Edit): void {
    this.timeline.edit(edit);
    this.#edits = undefined;
    this.#forgetFrom(this.frame);
    this.#reach = this.frame;
  }

  /** The marks of frames `from` to `to`, as far as `marking` has found them. */
  marks(from: number, to: number): Mark[] {
    const marks: Mark[] = [];
    for (let frame = Math.max(from, 0); frame <= to && this.#marks.has(frame); frame++)
      marks.push(this.#marks.get(frame) as Mark);
    return marks;
  }

  /** Finds the marks of frames `from` to `to`, or as far as the scene runs. Each is computed once. */
  *marking(from: number, to: number): Steps {
    if (this.#marks.size > MOST_MARKS_KEPT + to - from)
      for (const frame of this.#marks.keys())
        if (frame < from || frame > to) this.#marks.delete(frame);
    for (let frame = Math.max(from, 0); frame <= to; ) {
      let last = frame - 1;
      while (last < to && !this.#marks.has(last + 1)) last++;
      while (frame <= last) {
        const [marks, finished] = this.timeline.marks(frame, last, STEP_MS) as [Mark[], boolean];
        for (const mark of marks) this.#marks.set(frame++, mark);
        if (finished && frame <= last) return;
        if (frame <= to) yield (frame - from) / (to - from + 1);
      }
      while (this.#marks.has(frame) && frame <= to) frame++;
    }
  }

  #forgetFrom(first: number): void {
    this.#view = undefined;
    for (const frame of this.#marks.keys()) if (frame >= first) this.#marks.delete(frame);
  }
}

export function wholeNumber(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isInteger(value)) return value;
  throw refusal(name, "a whole number");
}

export function checkFrame(frame: number): void {
  if (wholeNumber(frame, "frame") >= 0 && frame <= MAX_FRAMES) return;
  throw refusal("frame", `from 0 to ${MAX_FRAMES}, an hour of play`);
}
