import type { SceneTimeline } from "#wasm";
import { FramestepError } from "../../runtime/error.ts";
import { MAX_FRAMES } from "./script.ts";

/** A seek that takes longer than this is given up, so that runaway code cannot hang the page. */
const LONGEST_SEEK_MS = 4000;
const FRAMES_BETWEEN_CHECKS = 60;
const MOST_MARKS_KEPT = 8192;

export type TimedEdit<Edit> = readonly [frame: number, edit: Edit];

/** A scene on its timeline, typed, with the view and recent marks kept on this side. */
export class Run<Edit, View, Mark> {
  readonly timeline: SceneTimeline;
  #view: View | undefined;
  /** The furthest frame known to be quick to reach. */
  #reach = 0;
  readonly #marks = new Map<number, Mark>();

  constructor(timeline: SceneTimeline) {
    this.timeline = timeline;
  }

  get frame(): number {
    return this.timeline.frame();
  }

  /** The furthest frame that has been shown or has an input. */
  get length(): number {
    return Math.max(this.#reach, this.timeline.recorded());
  }

  get view(): View {
    this.#view ??= this.timeline.view() as View;
    return this.#view;
  }

  seek(frame: number): void {
    checkFrame(frame);
    this.#view = undefined;
    const deadline = performance.now() + LONGEST_SEEK_MS;
    while (frame - this.#reach > FRAMES_BETWEEN_CHECKS) {
      if (performance.now() > deadline) {
        const message = `Frame ${frame} takes too long to reach. This is frame ${this.#reach}.`;
        throw new FramestepError("too-slow", message);
      }
      this.timeline.seek(this.#reach + FRAMES_BETWEEN_CHECKS);
      this.#reach += FRAMES_BETWEEN_CHECKS;
    }
    this.timeline.seek(frame);
    this.#reach = Math.max(this.#reach, frame);
  }

  record(pad: number): void {
    this.#forgetFrom(this.frame + 1);
    this.timeline.record(pad);
    this.#reach = this.frame;
  }

  edit(edit: Edit): void {
    this.timeline.edit(edit);
    this.#forgetFrom(this.frame);
    this.#reach = this.frame;
  }

  /** The marks of frames `from` to `to`, or as far as the scene runs. Each is computed once. */
  marks(from: number, to: number): Mark[] {
    if (this.#marks.size > MOST_MARKS_KEPT + to - from) this.#marks.clear();
    const marks: Mark[] = [];
    for (let frame = Math.max(from, 0); frame <= to; frame++) {
      if (!this.#marks.has(frame)) this.#fetchMarks(frame, to);
      if (!this.#marks.has(frame)) break;
      marks.push(this.#marks.get(frame) as Mark);
    }
    return marks;
  }

  #fetchMarks(from: number, limit: number): void {
    let to = from;
    while (to < limit && !this.#marks.has(to + 1)) to++;
    const marks: Mark[] = this.timeline.marks(from, to);
    for (const [offset, mark] of marks.entries()) this.#marks.set(from + offset, mark);
  }

  #forgetFrom(first: number): void {
    this.#view = undefined;
    for (const frame of this.#marks.keys()) if (frame >= first) this.#marks.delete(frame);
  }
}

export function wholeNumber(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isInteger(value)) return value;
  throw new FramestepError("bad-argument", `${name} must be a whole number.`);
}

export function checkFrame(frame: number): void {
  if (wholeNumber(frame, "frame") >= 0 && frame <= MAX_FRAMES) return;
  throw new FramestepError(
    "bad-argument",
    `frame must be from 0 to ${MAX_FRAMES}, an hour of play.`,
  );
}
