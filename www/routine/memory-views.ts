import type { RoutineViews, StageElement, ViewsInfo } from "#wasm";
import type { Presenter } from "../memory/index.ts";
import type { Need } from "../runtime/wasm.ts";
import { VIEW_TAGS } from "../shared/element/child-tags.ts";
import type { Controller } from "../shared/widget/controller.ts";
import { LazyController } from "../shared/widget/lazy.ts";
import { flattened } from "./children.ts";
import type { Loaded } from "./loaded.ts";
import type { RoutineProgram } from "./program.ts";
import type RoutineWidget from "./routine.widget.ts";

/** A profile shows this many frames before the present one. */
export const PAST_FRAMES = 100;

export interface CompiledViews {
  readonly views: RoutineViews;
  readonly info: ViewsInfo;
  readonly elements: readonly StageElement[];
  readonly loaded: Loaded;
}

/** A routine's views of memory: compiles them, and downloads what shows them if there are any. */
export class MemoryViews implements Controller {
  presenter: Presenter | undefined;
  readonly #host: RoutineWidget;
  readonly #program: RoutineProgram;
  readonly #part: LazyController<typeof import("../memory/index.ts")>;
  #compiled: CompiledViews | undefined;

  constructor(host: RoutineWidget, program: RoutineProgram) {
    this.#host = host;
    this.#program = program;
    host.addController(this);
    this.#part = new LazyController(
      host,
      () => this.hasAny,
      () => import("../memory/index.ts"),
      () => this.#present(),
    );
  }

  /** It is known before anything has run. */
  get hasAny(): boolean {
    return this.#elements.length > 0;
  }

  get needs(): Need | undefined {
    return this.hasAny ? "tools" : undefined;
  }

  /** How many frames before the present one are drawn. */
  get past(): number {
    return this.#elements.some(({ tag }) => tag === "framestep-profile") ? PAST_FRAMES : 0;
  }

  hostBuild(): void {
    const [{ loaded }, elements, before] = [this.#program, this.#elements, this.#compiled];
    if (loaded === before?.loaded && JSON.stringify(elements) === JSON.stringify(before?.elements))
      return;
    this.hostRelease();
    if (!loaded || elements.length === 0) return;
    // A run that began without views has kept nothing for them.
    if (!before) this.#host.timeline.hostRelease();
    const views = new this.#host.wasm.RoutineViews(loaded.runner, elements);
    this.#compiled = { views, info: views.info(), elements, loaded };
    this.#present();
  }

  hostRelease(): void {
    this.presenter?.free();
    this.#compiled?.views.free();
    this.presenter = this.#compiled = undefined;
  }

  state(): object {
    const views = this.presenter?.state();
    return views ? { views } : {};
  }

  #present(): void {
    const { module } = this.#part;
    if (module && this.#compiled) this.presenter = new module.Presenter(this.#host, this.#compiled);
  }

  get #elements(): StageElement[] {
    return flattened(this.#host.settings.children)
      .filter(({ tag }) => VIEW_TAGS.includes(tag))
      .map(({ tag, attributes }) => ({ tag, attributes, text: "" }));
  }
}
