import { html, nothing } from "lit";
import type { Assumption, Fix, Problem, RoutineOutcome, RoutinePlace } from "#wasm";
import { FramestepError } from "../runtime/error.ts";
import { button } from "../shared/controls/controls.ts";
import { PadInput } from "../shared/pad/pad-input.ts";
import { TimelineController } from "../shared/timeline/timeline.ts";
import { alertBox, type Content } from "../shared/widget/chrome.ts";
import type { Change, Controls } from "../shared/widget/controller.ts";
import { EngineController } from "../shared/widget/engine.ts";
import type { AnyValues } from "../shared/widget/settings.ts";
import { Widget } from "../shared/widget/widget.ts";
import { byName, presentReadings, type RoutineState, resultOf } from "./api.ts";
import { definition, type RoutineAttributes } from "./definition.ts";
import { excerptOf } from "./excerpt.ts";
import { InputControls } from "./inputs.ts";
import { listing } from "./listing.ts";
import { markdownDamage } from "./markdown.ts";
import { MemoryViews } from "./memory-views.ts";
import { PeriodSearch } from "./period.ts";
import { hasBothWays, numbersOf, picturesOverTime, plottedAt, WINDOW } from "./pictures.ts";
import { plane } from "./plane.ts";
import { RoutineProgram } from "./program.ts";
import { assumedZero, readouts, unknowns } from "./readouts.ts";
import { attributesOf, blockIds, findBlock } from "./spec.ts";
import { misspeltAttributes } from "./spelling.ts";
import { Staging } from "./staging.ts";
import { STEP_PACE, Steps } from "./steps.ts";
import { sweepChooser } from "./sweep-chooser.ts";
import { RoutineSweeps, type SweepPlan } from "./sweeps.ts";
import { workbenchButton } from "./to-workbench.ts";
import type { InputTexts } from "./values.ts";
import { isTimed } from "./views.ts";
import {
  filledSentence,
  plainSentence,
  sentenceMistakes,
  smallPrint,
  spokenOutputs,
  stageInvitation,
} from "./words.ts";

export { definition };

/** With no button held, play goes on until the outputs have been still for this many frames. */
const STILL_FRAMES = 20;

type Types = { setup: object; edit: InputTexts; view: RoutineOutcome; mark: number[] };

/** An author's routine: one call, or with `each-frame` a call on every frame. */
export default class RoutineWidget extends Widget<RoutineAttributes> {
  readonly definition = definition;
  readonly engine: EngineController = new EngineController(this, () => {
    const { rom } = this.engine;
    return { engine: rom ? "rom" : "assembly", rom, source: this.settings.code };
  });
  readonly #program: RoutineProgram = new RoutineProgram(this, this.engine);
  readonly staging: Staging = new Staging(this, this.#program);
  readonly #memory: MemoryViews = new MemoryViews(this, this.#program);
  readonly steps: Steps = new Steps(this);
  readonly #sweeps = new RoutineSweeps(this, () => this.#sweepPlan());
  readonly #period = new PeriodSearch(this, this.#program);
  readonly timeline: TimelineController<Types> = new TimelineController<Types>(this.engine, {
    scene: (input, edits) => this.#program.open(input, edits),
    setup: () => ({ spec: this.#program.loaded?.spec ?? {}, values: this.#program.inputTexts }),
    isSingleCall: () => this.#program.loaded?.info.overTime === false && !this.steps.isOn,
    end: () => this.steps.last,
    over: () => this.timeline.frame === this.steps.last,
    preset: () => (this.steps.isOn ? { pace: STEP_PACE } : {}),
    span: () => WINDOW,
    plotted: (frame) => {
      const [from, to] = plottedAt(frame, this.#program.views, this.timeline);
      return [
        Math.min(from, frame - Math.max(STILL_FRAMES, this.staging.trail, this.#memory.past)),
        to,
      ];
    },
    busy: () => this.#busy(),
  });
  readonly #pad = new PadInput(this, this.timeline);
  readonly #controls = new InputControls(this);

  constructor(element: HTMLElement, root: ShadowRoot) {
    super(element, root);
    this.panels.add({
      name: "assumed",
      label: "What was assumed",
      open: async () => (await import("./assumptions.ts")).open(this),
    });
  }

  get assumed(): readonly Assumption[] {
    return [...(this.#program.loaded?.assumed ?? []), ...(this.#outcome?.assumed ?? [])];
  }

  get notes(): readonly Problem[] {
    return this.#program.loaded?.info.notes ?? [];
  }

  apply(fix: Fix): void {
    // Other guesses may suggest other inputs.
    const { inputs, values } = this.settings;
    this.set({ ...attributesOf(fix), values: inputs === undefined ? {} : values });
  }

  override fail(error: unknown): void {
    super.fail(error);
    this.#program.diagnose(error);
  }

  /** Over time, a search follows the variables from frame to frame. */
  override changed(): void {
    if (this.settings.find && this.timeline.hasFrames) this.#sweeps.hostBuild();
    super.changed();
  }

  refusal(name: string, text: string): string | undefined {
    return this.#program.loaded?.refusal(name, text);
  }

  setInput(name: string, text: string): void {
    if (this.#live.has(name)) this.setNow({ [name]: text });
    else this.#setInputs({ [name]: text }, false);
  }

  /** Changes values from this frame on, and leaves the past as it was. A single call runs again. */
  setNow(values: InputTexts): void {
    if (this.#program.loaded?.info.overTime) this.timeline.edit(values);
    else this.#setInputs(values);
  }

  /** Even a listing that cannot run is shown, with the line at fault marked. */
  override get built(): boolean {
    return this.#program.tried;
  }

  protected override build(change: Change): void {
    if (change.byAuthor) this.#controls.forgetDrafts();
    try {
      // Another picture of the same run is no reason to forget what was played.
      const isRestaged = change.names.size === 1 && change.names.has("children");
      super.build(isRestaged ? { ...change, byAuthor: false } : change);
    } catch (error) {
      // A sweep outlives a call that fails, but not the routine that it was made from.
      this.#sweeps.hostBuild();
      this.#period.hostRelease();
      throw error;
    }
  }

  protected override sharedValues(): AnyValues {
    const { include, blocks } = this.settings;
    const ids = [
      ...blockIds(include),
      ...(this.#program.views?.jobs ?? []).flatMap((job) =>
        job.kind === "routines" ? job.id : [],
      ),
    ];
    const found = ids.flatMap((id) => {
      try {
        return [[id, findBlock(this.element, this.settings, id, "include")]];
      } catch {
        // The widget already says that it is missing, and so will its copy.
        return [];
      }
    });
    const { children } = this.staging.presenter?.travelling() ?? this.settings;
    return {
      ...super.sharedValues(),
      children,
      blocks: { ...blocks, ...Object.fromEntries(found) },
    };
  }

  protected describe(): RoutineState {
    const { failure } = this;
    const [outcome, loaded] = [this.#outcome, this.#program.loaded];
    return {
      ...(outcome && loaded
        ? resultOf(outcome, loaded.info, loaded.assumed)
        : { inputs: byName(this.#program.inputs), outputs: {}, assumedZero: [], assumed: [] }),
      ...(this.steps.last !== undefined && { steps: this.steps.last }),
      ...(failure instanceof FramestepError && {
        error: {
          code: failure.code,
          message: failure.message,
          line: failure.line,
          ...(failure.fix && { fix: failure.fix }),
        },
      }),
    };
  }

  /** What is wrong in the markup, apart from what stops the code. */
  get mistakes(): string[] {
    const [info, views] = [this.#program.loaded?.info, this.#program.views];
    const mistakes = misspeltAttributes(this.element, Object.keys(definition.attributes));
    if (this.failure !== undefined) mistakes.push(...markdownDamage(this.element));
    if (!info || !views) return mistakes;
    const parts = [this.#memory.presenter, views, this.staging.presenter];
    mistakes.push(...parts.flatMap((it) => it?.mistakes ?? []));
    return [...mistakes, ...sentenceMistakes(this.settings.sentence, info)];
  }

  protected diagram(): Content {
    const [info, views] = [this.#program.loaded?.info, this.#program.views];
    if (!info || !views) return alertBox(this.mistakes);
    const outcome = this.#controls.unfinished ? undefined : this.#outcome;
    const numbers = numbersOf(
      outcome?.inputs ?? this.#program.inputs,
      outcome?.outputs,
      outcome?.cycles,
    );
    const { presenter, hasPicture } = this.staging;
    const compass = hasBothWays(views, hasPicture);
    const memory = this.#memory.presenter?.render();
    const pictures: Content = [
      presenter?.picture(compass) ?? nothing,
      views.points.length + views.arrows.length > 0
        ? plane(views, numbers, compass, (values) => this.#movePoint(values))
        : nothing,
      this.timeline.hasFrames ? picturesOverTime(views, this.timeline, compass) : nothing,
    ];
    return html`${this.#sweeps.render("sweep", "distribution")}
      ${this.timeline.hasFrames && views.pad ? this.#pad.render(pictures, views.pad.actions, views.pad.directions) : pictures}
      ${presenter?.consent()}
      ${memory}
      ${this.#sweeps.render("find")}
      ${info.overTime ? nothing : this.#inputControls()}
      ${this.shows("outputs") ? readouts(info.outputs, outcome?.outputs) : nothing}
      ${unknowns(outcome?.assumed ?? [])}
      ${info.overTime ? nothing : this.#assumed()}
      ${alertBox(this.mistakes)}`;
  }

  protected sentence(): Content {
    const [info, views, outcome] = [this.#program.loaded?.info, this.#program.views, this.#outcome];
    if (!info || !views || !outcome) return nothing;
    if (this.#controls.unfinished)
      return "The code will run again once what you typed can be used.";
    const frame = this.timeline.hasFrames ? this.timeline.frame : undefined;
    const { sentence } = this.#program.texts;
    const { presenter, compiled } = this.staging;
    return [
      presenter?.sentence() ??
        (sentence
          ? filledSentence(sentence, info, outcome, frame ?? 1)
          : compiled && this.staging.hasPicture
            ? stageInvitation(info, views, compiled.info)
            : this.steps.isOn
              ? this.steps.sentence(outcome.cycles)
              : plainSentence(info, views, outcome, frame)),
      " ",
      this.shows("outputs") || !compiled ? spokenOutputs(info, outcome) : nothing,
    ];
  }

  protected override controls(): Controls {
    const info = this.#program.loaded?.info;
    const canRepeat = info && !info.inputs.some(isTimed) && !this.settings.period;
    const fix = this.failure instanceof FramestepError ? this.failure.fix : undefined;
    const needsRom =
      this.failure instanceof FramestepError && this.failure.code === "needs-cartridge";
    return {
      ...(!this.#program.views?.pad && { taps: undefined, script: undefined }),
      ...this.staging.presenter?.controls(),
      ...this.steps.controls(),
      debug: needsRom
        ? () => button("Use your ROM", () => void this.panels.open("rom"))
        : fix
          ? () => button("Run it without what is missing", () => this.apply(fix))
          : this.offers("debug")
            ? () => button("Step through the code", () => void this.panels.open("code"))
            : undefined,
      sweep:
        info &&
        this.#program.views &&
        sweepChooser(info, this.#program.views.jobs, (sweep) => this.set({ sweep })),
      workbench: workbenchButton(this),
      period:
        canRepeat && !this.staging.hasPicture
          ? () => button("Find the period", () => void this.#period.begin())
          : undefined,
    };
  }

  protected override shownByDefault(kind: "layers" | "controls", name: string): boolean {
    const { hasPicture, presenter } = this.staging;
    const failed = this.failure !== undefined;
    if (name === "debug") return failed || !this.timeline.hasFrames;
    if (name === "next" && this.steps.isOn) return true;
    // Views leave no room for what the author did not ask for.
    if (this.#memory.hasAny && name === "listing")
      return failed || this.settings.excerpt !== undefined;
    if (this.#memory.hasAny && (name === "inputs" || name === "outputs") && !hasPicture)
      return (this.settings[name] ?? this.settings.variables) !== undefined;
    if (presenter?.hasEvents && (name === "previous" || name === "next")) return true;
    if (hasPicture && name === "listing") return failed || this.settings.excerpt !== undefined;
    if (hasPicture && (name === "inputs" || name === "outputs")) return false;
    return super.shownByDefault(kind, name);
  }

  protected override extras(): Content {
    const { failure } = this;
    const errors = failure instanceof FramestepError ? [failure, ...failure.others] : [];
    const faults = errors.flatMap(({ line }) => line ?? []);
    const excerpt = excerptOf(
      this.engine.source ?? "",
      faults.length > 0 ? undefined : this.#program.excerpt,
    );
    return html`${this.#program.loaded?.info.overTime ? [this.#assumed(), this.#inputControls()] : nothing}
      ${this.#sweeps.render("comparison")}
      ${this.#period.render()}
      ${this.shows("listing") ? listing(excerpt, this.#outcome?.lines ?? [], faults) : nothing}`;
  }

  protected override footnote(): Content {
    return this.#program.loaded
      ? smallPrint(
          this.#program.loaded,
          this.engine.edited,
          this.engine.rom?.label,
          this.staging.hasPicture,
        )
      : nothing;
  }

  #busy(): boolean {
    // A stage shows memory that no output has, so there is no telling that it is at rest.
    if (this.staging.hasPicture || this.#memory.hasAny) return true;
    const outputs = this.#program.loaded?.info.outputs.length ?? 0;
    const firstOutput = this.#program.inputs.length;
    const recent = this.timeline
      .marks(this.timeline.frame - STILL_FRAMES, this.timeline.frame)
      .map((mark) => mark.slice(firstOutput, firstOutput + outputs).join());
    return this.timeline.frame < STILL_FRAMES || new Set(recent).size > 1;
  }

  /** Undefined while there is no result that can be trusted. */
  get #outcome(): RoutineOutcome | undefined {
    if (this.failure !== undefined) return undefined;
    const { built, hasFrames } = this.timeline;
    const hasRun = built && (hasFrames || this.timeline.frame === 1);
    return hasRun ? this.timeline.view : undefined;
  }

  #sweepPlan(): SweepPlan | undefined {
    const { loaded, views, inputs } = this.#program;
    if (!loaded || !views) return undefined;
    const [outcome, live] = [this.settings.find ? this.#outcome : undefined, this.#live];
    const readings = outcome ? presentReadings(loaded.info, outcome) : [];
    const present = readings.filter(({ name }) => live.has(name));
    return {
      jobs: views.jobs,
      spec: loaded.spec,
      runner: loaded.runner,
      inputs: loaded.info.inputs,
      outputs: loaded.info.outputs,
      code: this.engine.code,
      // Those that are no input's are painted bytes.
      values: {
        ...this.#program.inputTexts,
        ...Object.fromEntries(inputs.map(({ name, text }) => [name, text])),
      },
      present: Object.fromEntries(
        present
          .filter(({ name, text }) => !loaded.refusal(name, text))
          .map((it) => [it.name, it.text]),
      ),
      block: (id) => findBlock(this.element, this.settings, id, "compare"),
      onPick: (values) => {
        this.#setInputs(values);
        void this.panels.open("code");
      },
    };
  }

  /** Over time it stands under the controls, which would otherwise move when it appears. */
  #assumed(): Content {
    if (this.staging.hasPicture) return nothing;
    return assumedZero(this.#outcome?.assumedZero ?? [], (place) => this.#makeInput(place));
  }

  #inputControls(): Content {
    if (!this.#program.loaded || !this.shows("inputs")) return nothing;
    const dragged = this.#program.views?.points.flatMap(({ x, y }) => [x.name, y.name]);
    const { loaded, inputs } = this.#program;
    const [outcome, live] = [this.#outcome, this.#live];
    const present = outcome ? presentReadings(loaded.info, outcome) : [];
    const readings = inputs.map((it, at) => (live.has(it.name) && present[at]) || it);
    return this.#controls.render(loaded.info.inputs, readings, new Set(dragged));
  }

  /** The inputs whose controls change the present frame, and not the whole run. */
  get #live(): Set<string> {
    if (!this.#program.loaded?.info.overTime) return new Set();
    const variables = this.#program.loaded?.info.inputs.filter(({ isVariable }) => isVariable);
    const dragged = this.staging.compiled?.info.marks.flatMap(({ drags }) => drags);
    return new Set([...(variables ?? []).map(({ name }) => name), ...(dragged ?? [])]);
  }

  #movePoint(values: InputTexts): void {
    const live = this.#live;
    if (Object.keys(values).some((name) => live.has(name))) this.setNow(values);
    else this.#setInputs(values);
  }

  #setInputs(values: InputTexts, forgetDrafts = true): void {
    if (forgetDrafts) this.#controls.forgetDrafts(Object.keys(values));
    // A whole array replaces those of its elements that were dragged or painted.
    const kept = Object.entries(this.#program.inputTexts).filter(
      ([name]) => !(name.endsWith("]") && Object.hasOwn(values, name.replace(/\[\d+]$/, ""))),
    );
    this.set({ values: { ...Object.fromEntries(kept), ...values } });
  }

  #makeInput({ name, traits }: RoutinePlace): void {
    const { inputs, outputs } = this.#program.loaded?.spec ?? {};
    this.set({
      inputs: [inputs?.trim(), `${name} ${traits}`.trim()].filter(Boolean).join("; "),
      outputs,
    });
  }
}
