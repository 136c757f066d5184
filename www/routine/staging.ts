import type { RoutineStage, SceneTimeline, StageElement, StageInfo, StageView } from "#wasm";
import { VIEW_TAGS } from "../shared/element/child-tags.ts";
import type { Pen } from "../shared/stage/pen.ts";
import type { Controller } from "../shared/widget/controller.ts";
import { LazyController } from "../shared/widget/lazy.ts";
import type { Presenter } from "../stage/index.ts";
import { flattened } from "./children.ts";
import type { Loaded } from "./loaded.ts";
import type { RoutineProgram } from "./program.ts";
import type RoutineWidget from "./routine.widget.ts";

interface Compiled {
  readonly stage: RoutineStage;
  readonly info: StageInfo;
  readonly elements: readonly StageElement[];
  readonly loaded: Loaded;
  readonly key: string;
}

/** A routine's stage and sentences: compiles them, and downloads what shows them if there are any. */
export class Staging implements Controller {
  compiled: Compiled | undefined;
  /** Each draws on the stage, over the backdrop and the maps and under the other marks. */
  readonly underlays = new Set<(pen: Pen) => void>();
  /** Pictures made from memory, for `src="#name"`. Give a name a new canvas when its pixels change. */
  readonly sheets = new Map<string, HTMLCanvasElement>();
  presenter: Presenter | undefined;
  readonly #host: RoutineWidget;
  readonly #program: RoutineProgram;
  #read: { children: object; elements: StageElement[] } | undefined;
  #seen: { outcome: object; view: StageView | undefined } | undefined;

  constructor(host: RoutineWidget, program: RoutineProgram) {
    this.#host = host;
    this.#program = program;
    host.addController(this);
    const part = new LazyController(
      host,
      () => this.#elements.length > 0,
      () => import("../stage/index.ts"),
      () => {
        if (part.module) this.presenter = new part.module.Presenter(host, this);
        this.presenter?.prepare();
      },
    );
  }

  /** Whether there is a picture, and not only sentences. It is known before anything has run. */
  get hasPicture(): boolean {
    return this.#elements.some(({ tag }) => tag !== "framestep-say");
  }

  /** The marks of the frame on show. After a failure it is the frame before, so a drag can go back. */
  get view(): StageView | undefined {
    const { timeline } = this.#host;
    if (!this.compiled || !timeline.built) return undefined;
    if (this.#seen?.outcome !== timeline.view)
      this.#seen = {
        outcome: timeline.view,
        view: this.compiled.stage.view(timeline.run.timeline as SceneTimeline),
      };
    return this.#seen.view;
  }

  /** How many frames before the present one have a trail. */
  get trail(): number {
    return Math.max(0, ...(this.compiled?.info.marks.map(({ trail }) => trail) ?? []));
  }

  get loading(): Promise<unknown> | undefined {
    return this.presenter?.loading;
  }

  hostBuild(): void {
    const { loaded } = this.#program;
    const elements = this.#elements;
    const key = JSON.stringify(elements);
    if (loaded !== this.compiled?.loaded || key !== this.compiled?.key) {
      // A run counts the labels that its own stage names.
      if (this.compiled || elements.length > 0) this.#host.timeline.hostRelease();
      this.hostRelease();
      if (loaded && elements.length > 0) {
        const stage = new this.#host.wasm.RoutineStage(loaded.runner, elements);
        this.compiled = { stage, info: stage.info(), elements, loaded, key };
      }
    }
    this.presenter?.prepare();
  }

  hostRelease(): void {
    this.compiled?.stage.free();
    this.compiled = this.#seen = undefined;
  }

  shareWarnings(): string[] {
    return this.presenter?.travelling().warnings ?? [];
  }

  state(): object {
    const state = this.#host.failure === undefined && this.presenter?.state();
    return state ? { stage: state } : {};
  }

  get #elements(): StageElement[] {
    const { children } = this.#host.settings;
    if (this.#read?.children !== children) {
      const own = flattened(children).filter(({ tag }) => !VIEW_TAGS.includes(tag));
      const elements = own.map(({ tag, attributes, text = "" }) => ({ tag, attributes, text }));
      this.#read = { children, elements };
    }
    return this.#read.elements;
  }
}
