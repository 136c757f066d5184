import { html, nothing } from "lit";
import type {
  CallList,
  RoutineOutcome,
  RoutinePlace,
  RoutineReading,
  RoutineSetup,
  RoutineSpec,
} from "#wasm";
import { FramestepError } from "../runtime/error.ts";
import { button } from "../shared/controls/controls.ts";
import { SceneWidget } from "../shared/timeline/scene-widget.ts";
import { alertBox, type Content } from "../shared/widget/chrome.ts";
import type { CodeChoice } from "../shared/widget/engine-widget.ts";
import type { AnyValues } from "../shared/widget/settings.ts";
import { type Change, type Controls, notReady } from "../shared/widget/widget.ts";
import { byName, type RoutineState, resultOf } from "./api.ts";
import { definition, type RoutineAttributes } from "./definition.ts";
import { InputControls } from "./inputs.ts";
import { listing } from "./listing.ts";
import { Loaded } from "./loaded.ts";
import { PeriodSearch } from "./period.ts";
import { numbersOf, picturesOverTime, WINDOW } from "./pictures.ts";
import { plane } from "./plane.ts";
import { assumedZero, readouts } from "./readouts.ts";
import { blockIds, findBlock, type RoutineSettings, specOf, withExample } from "./spec.ts";
import { misspeltAttributes } from "./spelling.ts";
import { Surveys, sweepChooser } from "./surveys.ts";
import type { InputTexts } from "./values.ts";
import { isTimed, readViews, type Views } from "./views.ts";
import {
  filledSentence,
  plainSentence,
  sentenceMistakes,
  smallPrint,
  spokenOutputs,
} from "./words.ts";

export { definition };

/** With no button held, play goes on until the outputs have been still for this many frames. */
const STILL_FRAMES = 20;

type Types = { setup: RoutineSetup; edit: never; view: RoutineOutcome; mark: number[] };

/** One call, or with `each-frame` a scene. Only the scene uses the timeline that it inherits. */
export default class RoutineWidget extends SceneWidget<RoutineAttributes, Types> {
  readonly definition = definition;
  protected readonly scene = "routine";
  readonly #controls = new InputControls(this);
  readonly #surveys = new Surveys(this);
  #started = false;
  #loaded: Loaded | undefined;
  /** What `#loaded` was made from. */
  #madeFrom: { spec: string; rom: unknown } | undefined;
  #views: Views | undefined;
  #inputs: RoutineReading[] = [];
  #singleCall: RoutineOutcome | undefined;
  #period: PeriodSearch | undefined;
  /** The values that the run and the period belong to. */
  #ranWith: string | undefined;

  refusal(name: string, text: string): string | undefined {
    return this.#loaded?.refusal(name, text);
  }

  setInput(name: string, text: string): void {
    this.set({ values: { ...this.#values, [name]: text } });
  }

  override get code(): CodeChoice {
    const { rom } = this;
    return { engine: rom ? "rom" : "assembly", rom, source: this.settings.code };
  }

  override get source(): string | undefined {
    return this.settings.code ?? this.#texts.listing;
  }

  override editSource(source: string): void {
    const trial = this.#load(this.#specOf({ ...this.#texts, code: source }));
    try {
      trial.runner.call(trial.applicable(this.settings.values));
    } finally {
      trial.runner.free();
    }
    this.set({ code: source });
  }

  /** An attribute that is not ours may be a misspelling, which drawing reports. */
  override reread(attributes: readonly string[], codeBlockChanged: boolean): void {
    super.reread(attributes, codeBlockChanged);
    this.update();
  }

  override calls(): CallList {
    if (!this.#loaded) throw this.failure ?? notReady();
    return this.#running && this.frame > 0
      ? super.calls()
      : this.#loaded.runner.calls(this.#values);
  }

  override step(frames: number): void {
    this.#requireFrames();
    super.step(frames);
  }

  override seek(frame: number): void {
    this.#requireFrames();
    super.seek(frame);
  }

  /** Even a listing that cannot run is shown, with the line at fault marked. */
  protected override get built(): boolean {
    return this.#started;
  }

  protected override build(change: Change): void {
    this.#started = true;
    if (change.byAuthor) this.#controls.forgetDrafts();
    // The reader's values belong to the inputs that they were set for.
    if (
      change.byAuthor &&
      !change.names.has("values") &&
      ["inputs", "listing"].some((name) => change.names.has(name))
    )
      this.store.put({ values: this.store.authored.values });
    this.#singleCall = undefined;
    const { runner, info } = this.#keepLoaded();
    this.#views = readViews(this.#texts, info);
    this.#surveys.plan(this.#views.jobs, (id) =>
      findBlock(this.element, this.settings, id, "compare"),
    );
    this.#inputs = runner.readings({});
    const values = this.#values;
    const ranWith = JSON.stringify(values);
    const isAnotherRun = ranWith !== this.#ranWith;
    this.#ranWith = ranWith;
    if (isAnotherRun || !this.settings.period) this.#stopPeriod();
    const before = this.#running && this.run;
    try {
      this.#inputs = runner.readings(values);
      if (info.overTime) super.build(change);
      else this.#singleCall = runner.call(values);
    } catch (error) {
      // Frames of the last good run must not pass for this one's.
      if (isAnotherRun && this.#running && this.run === before) super.release();
      throw error;
    } finally {
      if (!info.overTime) super.release();
      if (!this.#running) this.pause();
    }
    if (this.settings.period)
      this.#period ??= new PeriodSearch(
        () => runner.period(values),
        () => this.#periodAdvanced(),
      );
  }

  protected override release(): void {
    super.release();
    this.#unload();
    this.#started = false;
  }

  protected setup(): RoutineSetup {
    return { spec: this.#loaded?.spec ?? {}, values: this.#values };
  }

  protected override sharedValues(): AnyValues {
    const { include, blocks } = this.settings;
    const ids = [
      ...blockIds(include),
      ...(this.#views?.jobs ?? []).flatMap((job) => (job.kind === "routines" ? job.id : [])),
    ];
    const found = ids.flatMap((id) => {
      try {
        return [[id, findBlock(this.element, this.settings, id, "include")]];
      } catch {
        // The widget already says that it is missing, and so will its copy.
        return [];
      }
    });
    return { ...super.sharedValues(), blocks: { ...blocks, ...Object.fromEntries(found) } };
  }

  protected override describe(): object {
    return this.#running ? super.describe() : this.describeFrame();
  }

  protected describeFrame(): RoutineState {
    const { failure } = this;
    const outcome = this.#outcome;
    return {
      ...(outcome
        ? resultOf(outcome)
        : { inputs: byName(this.#inputs), outputs: {}, assumedZero: [] }),
      ...(failure instanceof FramestepError && {
        error: { code: failure.code, message: failure.message, line: failure.line },
      }),
      ...this.#surveys.state,
      ...(this.#period && { period: this.#period.progress }),
    };
  }

  protected diagram(): Content {
    const [info, views] = [this.#loaded?.info, this.#views];
    const mistakes = misspeltAttributes(this.element, Object.keys(definition.attributes));
    if (!info || !views) return alertBox(mistakes);
    const outcome = this.#controls.unfinished ? undefined : this.#outcome;
    const numbers = numbersOf(outcome?.inputs ?? this.#inputs, outcome?.outputs, outcome?.cycles);
    const pictures: Content = [
      views.points.length + views.arrows.length > 0
        ? plane(views, numbers, (values) => this.#setInputs(values))
        : nothing,
      this.#running ? picturesOverTime(views, this, this.run.timeline.pads()) : nothing,
    ];
    return html`${this.#survey("sweep")}
      ${this.#running && views.pad ? this.steerable(pictures, views.pad.actions, views.pad.directions) : pictures}
      ${info.overTime ? nothing : this.#inputControls()}
      ${this.shows("outputs") ? readouts(info.outputs, outcome?.outputs) : nothing}
      ${info.overTime ? nothing : this.#assumed()}
      ${alertBox([...mistakes, ...views.mistakes, ...sentenceMistakes(this.settings.sentence, info)])}`;
  }

  protected override sentence(): Content {
    return this.#running ? super.sentence() : this.narrate();
  }

  protected narrate(): Content {
    const [info, views, outcome] = [this.#loaded?.info, this.#views, this.#outcome];
    if (!info || !views || !outcome) return nothing;
    if (this.#controls.unfinished)
      return "The code will run again once what you typed can be used.";
    const frame = this.#running ? this.frame : undefined;
    const { sentence } = this.#texts;
    return [
      sentence
        ? filledSentence(sentence, info, outcome, frame ?? 1)
        : plainSentence(info, views, outcome, frame),
      " ",
      spokenOutputs(info, outcome),
    ];
  }

  protected override controls(): Controls {
    const info = this.#loaded?.info;
    const timeline = this.#running ? super.controls() : {};
    const canRepeat = info && !info.inputs.some(isTimed) && !this.settings.period;
    const needsRom =
      this.failure instanceof FramestepError && this.failure.code === "needs-cartridge";
    return {
      ...timeline,
      ...(!this.#views?.pad && { taps: undefined, script: undefined }),
      debug: needsRom
        ? () => button("Use your ROM", () => void this.openPanel("rom"))
        : this.offers("debug")
          ? () => button("Step through the code", () => void this.openPanel("code"))
          : undefined,
      sweep:
        info && this.#views && sweepChooser(info, this.#views.jobs, (sweep) => this.set({ sweep })),
      period: canRepeat
        ? () => button("Find the period", () => this.set({ period: true }))
        : undefined,
    };
  }

  protected override shownByDefault(kind: "layers" | "controls", name: string): boolean {
    return name === "debug" ? !this.#running : super.shownByDefault(kind, name);
  }

  protected override extras(): Content {
    const { failure } = this;
    const errors = failure instanceof FramestepError ? [failure, ...failure.others] : [];
    const faults = errors.flatMap(({ line }) => line ?? []);
    return html`${this.#loaded?.info.overTime ? [this.#assumed(), this.#inputControls()] : nothing}
      ${this.#survey("comparison")}
      ${this.#period?.render(() => this.set({ period: false }))}
      ${this.shows("listing") ? listing(this.source ?? "", this.#outcome?.lines ?? [], faults) : nothing}`;
  }

  protected override footnote(): Content {
    return this.#loaded ? smallPrint(this.#loaded.info, this.edited, this.rom?.label) : nothing;
  }

  protected override span(): number {
    return WINDOW;
  }

  protected override busy(): boolean {
    const firstOutput = this.#inputs.length;
    const recent = this.marks(this.frame - STILL_FRAMES, this.frame).map((mark) =>
      mark.slice(firstOutput, -1).join(),
    );
    return this.frame < STILL_FRAMES || new Set(recent).size > 1;
  }

  get #texts(): RoutineSettings {
    return withExample(this.settings);
  }

  /** An edit may change which inputs are suggested, and that is no mistake in `values`. */
  get #values(): InputTexts {
    const { values, inputs } = this.settings;
    return this.#loaded && this.edited && inputs === undefined
      ? this.#loaded.applicable(values)
      : values;
  }

  get #running(): boolean {
    return super.built;
  }

  /** Undefined while there is no result that can be trusted. */
  get #outcome(): RoutineOutcome | undefined {
    if (this.failure !== undefined) return undefined;
    return this.#running ? this.view : this.#singleCall;
  }

  #requireFrames(): void {
    if (this.#loaded?.info.overTime === false)
      throw new FramestepError("no-frames", "This routine has no frames. Give it each-frame.");
  }

  #specOf(texts: RoutineSettings): RoutineSpec {
    return specOf(texts, (id) => findBlock(this.element, texts, id, "include"));
  }

  #load(spec: RoutineSpec): Loaded {
    return new Loaded(
      this.withCode(this.code, (code) => new this.wasm.RoutineRunner(spec, code)),
      spec,
    );
  }

  #keepLoaded(): Loaded {
    try {
      const spec = this.#specOf(this.#texts);
      const madeFrom = { spec: JSON.stringify(spec), rom: this.rom };
      if (madeFrom.spec !== this.#madeFrom?.spec || madeFrom.rom !== this.#madeFrom.rom)
        this.#unload();
      this.#madeFrom = madeFrom;
      this.#loaded ??= this.#load(spec);
      return this.#loaded;
    } catch (error) {
      this.#unload();
      super.release();
      this.pause();
      throw error;
    }
  }

  #unload(): void {
    this.#stopPeriod();
    this.#surveys.dispose();
    this.#loaded?.runner.free();
    this.#loaded = this.#views = this.#ranWith = undefined;
    this.#inputs = [];
  }

  #stopPeriod(): void {
    this.#period?.dispose();
    this.#period = undefined;
  }

  #periodAdvanced(): void {
    this.update();
    if (this.#period?.progress.kind !== "searching")
      this.element.dispatchEvent(new Event("change", { bubbles: true, composed: true }));
  }

  #survey(kind: "sweep" | "comparison"): Content {
    if (!this.#loaded) return nothing;
    return this.#surveys.render(kind, {
      spec: this.#loaded.spec,
      outputs: this.#loaded.info.outputs,
      code: this.code,
      values: Object.fromEntries(this.#inputs.map(({ name, text }) => [name, text])),
      onPick: (values) => {
        this.#setInputs(values);
        void this.openPanel("code");
      },
    });
  }

  /** Over time it stands under the controls, which would otherwise move when it appears. */
  #assumed(): Content {
    return assumedZero(this.#outcome?.assumedZero ?? [], (place) => this.#makeInput(place));
  }

  #inputControls(): Content {
    if (!this.#loaded || !this.shows("inputs")) return nothing;
    const dragged = this.#views?.points.flatMap(({ x, y }) => [x.name, y.name]);
    return this.#controls.render(this.#loaded.info.inputs, this.#inputs, new Set(dragged));
  }

  #setInputs(values: InputTexts): void {
    this.#controls.forgetDrafts(Object.keys(values));
    this.set({ values: { ...this.#values, ...values } });
  }

  #makeInput({ name, traits }: RoutinePlace): void {
    const { inputs, outputs } = this.#loaded?.spec ?? {};
    this.set({
      inputs: [inputs?.trim(), `${name} ${traits}`.trim()].filter(Boolean).join("; "),
      outputs,
    });
  }
}
