import type { CallList } from "#wasm";
import { FramestepError } from "../../runtime/error.ts";
import type { Attributes, Values } from "../attributes/attribute.ts";
import { type ActionButtons, PadInput } from "../pad/pad-input.ts";
import type { Content } from "../widget/chrome.ts";
import { prefersReducedMotion } from "../widget/clock.ts";
import { type CodeChoice, EngineWidget, sameCode } from "../widget/engine-widget.ts";
import type { AnyValues } from "../widget/settings.ts";
import { type Change, type Controls, notReady } from "../widget/widget.ts";
import type { padAttributes, timelineAttributes } from "./attributes.ts";
import { checkFrame, Run, wholeNumber } from "./run.ts";
import { readScript, writeScript } from "./script.ts";
import { transport } from "./transport.ts";

/** The generated types of one scene. */
export interface SceneTypes {
  setup: unknown;
  edit: unknown;
  view: unknown;
  mark: unknown;
}

type RunOf<T extends SceneTypes> = Run<T["edit"], T["view"], T["mark"]>;

/** The settings that playing changes. While there is a run, it has their true values. */
const RECORDED = ["input", "edits", "frame"] as const;

/** A widget with frames: its settings make a set-up, and the timeline does the rest. */
export abstract class SceneWidget<
  A extends Attributes,
  T extends SceneTypes,
> extends EngineWidget<A> {
  #current: { run: RunOf<T>; code: CodeChoice; setup: string } | undefined;
  #pad: PadInput | undefined;
  /** Whether a press of the pad, rather than Play, started the clock. */
  #steered = false;
  #pauseAt: number | undefined;
  /** The preset's script that the run was opened with, in its tidy form. */
  #openedWith = "";

  /** The scene's name in the crate's registry. */
  protected abstract readonly scene: string;
  protected abstract setup(): T["setup"];
  /** What happened on this frame, and why. A caption takes its place. */
  protected abstract narrate(): Content;
  /** What the element's `state` has beside `frame` and `playing`. */
  protected abstract describeFrame(): object;

  /** The scrubber's length until play passes it. */
  protected span(): number {
    return 600;
  }

  /** A frame at which play pauses once, since the story is over. By default, the input's end. */
  protected ending(): number {
    return this.run.timeline.pads().length;
  }

  /** A preset's scripted input, used when the author gives none. */
  protected defaultInput(): string {
    return "";
  }

  /** A preset's pace, used when the author gives none. */
  protected defaultPace(): number {
    return 1;
  }

  /** Whether a preset sends one frame a press, when the author does not say. */
  protected defaultTaps(): boolean {
    return false;
  }

  /** Whether anything moves with no button held. If not, letting go of the pad pauses. */
  protected busy(): boolean {
    return true;
  }

  get view(): T["view"] {
    return this.run.view;
  }

  get frame(): number {
    return this.run.frame;
  }

  get playing(): boolean {
    return this.clock.running;
  }

  /** The frame at the scrubber's right end. */
  get lastFrame(): number {
    return (
      this.#clip.to ??
      Math.max(
        this.span(),
        this.run.length,
        ...this.#clip.captions.slice(-1).map(({ frame }) => frame),
      )
    );
  }

  marks(from: number, to: number): T["mark"][] {
    return this.run.marks(from, to);
  }

  /** Changes the scene at this frame, as an input on the timeline. */
  edit(edit: T["edit"]): void {
    this.act(() => this.run.edit(edit));
  }

  /** As `set`, but forgets what was played: for changing to another preset. */
  restart(values: Partial<Values<A>> = {}): void {
    this.put({ input: undefined, edits: [], frame: undefined, ...values });
  }

  override step(frames: number): void {
    this.seek(this.frame + wholeNumber(frames, "frames"));
  }

  override seek(frame: number): void {
    const { run } = this;
    checkFrame(Math.max(wholeNumber(frame, "frame"), 0));
    this.clock.running = false;
    this.act(() => run.seek(this.#withinClip(frame)));
  }

  play(): void {
    const { from, to } = this.#clip;
    if (this.frame === to) this.seek(from);
    this.#steered = false;
    this.#pauseAt = this.ending() > this.frame ? this.ending() : undefined;
    this.clock.running = true;
    this.update();
  }

  pause(): void {
    this.clock.running = false;
    this.update();
  }

  calls(): CallList {
    // After a failure the timeline rests on the frame before the one at fault.
    return this.run.timeline.calls(this.frame + (this.failure ? 1 : 0));
  }

  /**
   * Lets the keyboard steer while `content` has the focus, and puts a touch pad under it.
   * `actions` names the buttons beside the directions, such as `{ b: "Sword" }`.
   */
  protected steerable(content: Content, actions: ActionButtons = {}, directions = true): Content {
    this.#pad ??= new PadInput(this, () => this.#onPress());
    return this.#pad.render(content, {
      actions,
      directions,
      onScreen: !("pad" in this.definition.layers) || this.shows("pad"),
    });
  }

  protected get run(): RunOf<T> {
    if (!this.#current) throw notReady();
    return this.#current.run;
  }

  protected get built(): boolean {
    return this.#current !== undefined;
  }

  protected build({ names, byAuthor }: Change): void {
    const { code } = this;
    const current = this.#current;
    const newSetup = JSON.stringify(this.setup()) !== current?.setup;
    // What the reader played belongs to the old set-up, unless they changed it themselves.
    const played = byAuthor && newSetup ? this.store.authored : this.#played();
    for (const name of RECORDED) if (!names.has(name)) this.store.put({ [name]: played[name] });
    const { from, to, pace = this.defaultPace(), autoplay, frame } = this.#clip;
    if (to !== undefined && to < from) {
      throw new FramestepError(
        "bad-attribute",
        `to="${to}" cannot be used. It must be at least from, which is ${from}.`,
      );
    }
    this.clock.pace = pace;
    if (newSetup || !sameCode(current?.code, code) || names.has("input") || names.has("edits")) {
      this.#keep(this.#open(code), code);
    }
    this.run.seek(this.#withinClip(frame ?? from));
    if (names.has("autoplay") && autoplay && !prefersReducedMotion()) this.play();
    else if (names.has("autoplay") || names.has("frame")) this.pause();
  }

  protected tryCode(code: CodeChoice): void {
    const { frame } = this;
    this.store.put(this.#played());
    const run = this.#open(code);
    try {
      run.seek(Math.max(frame, 1));
      run.seek(frame);
    } catch (error) {
      run.timeline.free();
      throw error;
    }
    this.#keep(run, code);
  }

  protected release(): void {
    this.store.put(this.#played());
    this.#current?.run.timeline.free();
    this.#current = undefined;
  }

  protected override sharedValues(): AnyValues {
    return { ...super.sharedValues(), ...this.#played() };
  }

  protected describe(): object {
    return { frame: this.frame, playing: this.playing, ...this.describeFrame() };
  }

  protected sentence(): Content {
    const { frame } = this;
    return (
      this.#clip.captions.findLast((caption) => caption.frame <= frame)?.text ?? this.narrate()
    );
  }

  protected override quiet(): boolean {
    return this.playing && this.#clip.captions.length === 0;
  }

  protected override shownByDefault(kind: "layers" | "controls", name: string): boolean {
    const captioned = kind === "controls" && this.#clip.captions.length > 0;
    if (captioned && ["back", "step", "previous", "next"].includes(name))
      return name === "previous" || name === "next";
    return super.shownByDefault(kind, name);
  }

  protected override controls(): Controls {
    const { from, to, captions, pace = this.defaultPace(), taps = this.defaultTaps() } = this.#clip;
    const stops = captions.map((caption) => caption.frame);
    const pads = (): Uint8Array => this.run.timeline.pads();
    const options = { from, to, stops, pace, taps, pads };
    return { ...super.controls(), ...transport(this, options, (values) => this.put(values)) };
  }

  protected override tick(frames: number): void {
    this.act(() => {
      for (let left = frames; left > 0 && this.playing; left--) this.#playFrame();
    });
  }

  get #clip(): Values<typeof timelineAttributes> & Partial<Values<typeof padAttributes>> {
    return this.store.current as Values<typeof timelineAttributes>;
  }

  #withinClip(frame: number): number {
    return Math.max(this.#clip.from, Math.min(frame, this.#clip.to ?? frame));
  }

  #playFrame(): void {
    const { from, to, loop } = this.#clip;
    const held = this.#pad?.sample() ?? 0;
    if (this.frame === to || this.frame === this.#pauseAt) {
      if (loop) this.run.seek(from);
      else this.pause();
    } else if (held) this.run.record(held);
    else if (this.#steered && !this.busy()) this.pause();
    else this.run.seek(this.frame + 1);
  }

  #onPress(): void {
    if (!this.built) return;
    if (this.frame === this.#clip.to) this.seek(this.#clip.from);
    this.#pauseAt = undefined;
    if (this.#clip.taps ?? this.defaultTaps()) {
      this.pause();
      this.act(() => this.#tap(this.#pad?.sample() ?? 0));
    } else if (!this.playing) {
      this.#steered = true;
      this.clock.running = true;
    }
  }

  #tap(pad: number): void {
    // Two taps of one button need a frame between them, or the game would see one hold.
    if ((this.run.timeline.pads()[this.frame - 1] ?? 0) & pad) this.run.record(0);
    this.run.record(pad);
  }

  /** The recorded settings as the run has them, left unset where the markup would give the same. */
  #played(): AnyValues {
    if (!this.#current)
      return Object.fromEntries(RECORDED.map((name) => [name, this.store.current[name]]));
    const { timeline, frame } = this.#current.run;
    const pads = timeline.pads();
    const untouched = this.#clip.input === undefined && writeScript(pads) === this.#openedWith;
    return {
      input: untouched ? undefined : pads,
      edits: timeline.edits(),
      frame: frame === this.#clip.from ? undefined : frame,
    };
  }

  #open(choice: CodeChoice): RunOf<T> {
    const preset = readScript(this.defaultInput());
    const { input = preset, edits } = this.#clip;
    const timeline = this.withCode(
      choice,
      (code) => new this.wasm.SceneTimeline(this.scene, this.setup(), code, input, edits),
    );
    this.#openedWith = writeScript(preset);
    return new Run(timeline);
  }

  #keep(run: RunOf<T>, code: CodeChoice): void {
    this.#current?.run.timeline.free();
    this.#current = { run, code, setup: JSON.stringify(this.setup()) };
  }
}
