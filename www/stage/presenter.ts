import { html, nothing } from "lit";
import type { SceneTimeline } from "#wasm";
import { flattened } from "../routine/children.ts";
import type RoutineWidget from "../routine/routine.widget.ts";
import type { Staging } from "../routine/staging.ts";
import type { ChildElement } from "../shared/attributes/children.ts";
import { MAX_FRAMES } from "../shared/timeline/script.ts";
import type { Content } from "../shared/widget/chrome.ts";
import type { Controls } from "../shared/widget/controller.ts";
import { missingSheets, mistakeText } from "./mistakes.ts";
import { type Gesture, Scenery } from "./scenery.ts";
import {
  FARTHEST_SEARCH,
  type Script,
  searching,
  sentenceButton,
  sentenceOf,
} from "./sentences.ts";
import { type StageState, stateOf } from "./state.ts";
import { withTravellingImages } from "./travel.ts";
import { fetchCastAhead } from "./wardrobe.ts";

const MOST_MISTAKES = 8;

/** Shows a routine's stage and sentences, and turns what the reader does there into changes. */
export class Presenter {
  /** Pictures are on their way. */
  loading: Promise<unknown> | undefined;
  readonly scenery: Scenery;
  readonly #host: RoutineWidget;
  readonly #staging: Staging;
  /** The child elements whose images the reader has agreed to fetch. */
  #consented: readonly ChildElement[] | undefined;
  /** The frame from which Next found no sentence. */
  #searchedFrom: number | undefined;

  constructor(host: RoutineWidget, staging: Staging) {
    this.#host = host;
    this.#staging = staging;
    this.scenery = new Scenery(
      {
        perform: (gestures) => this.#perform(gestures),
        onConsent: () => {
          this.#consented = host.settings.children;
          this.prepare();
          host.update();
        },
        update: () => host.update(),
      },
      staging.sheets,
    );
  }

  /** Fetches the pictures that the stage names. */
  prepare(): void {
    const host = this.#host;
    const { compiled } = this.#staging;
    const { children } = host.settings;
    this.#searchedFrom = undefined;
    if (!compiled) {
      fetchCastAhead(flattened(children));
      return;
    }
    const isAuthors =
      !host.store.isFromLink("children") && children === host.store.authored.children;
    const arriving = this.scenery.prepare(
      compiled.info,
      !isAuthors && children !== this.#consented,
    );
    if (!arriving) return;
    const loading = arriving
      .catch((cause) => {
        host.missing = { cause, retry: () => this.prepare() };
      })
      .then(() => {
        if (this.loading === loading) this.loading = undefined;
        host.update();
      });
    this.loading = loading;
  }

  /** `compass` says that another of the widget's pictures has y upwards. */
  picture(compass: boolean): Content {
    const { compiled, view, underlays, trail } = this.#staging;
    if (!compiled || !view) return nothing;
    const { timeline } = this.#host;
    const { frame } = timeline;
    const frames = trail > 0 ? timeline.marks(frame - trail, frame) : [];
    const trails = frames.map((numbers) => numbers.slice(this.#sentenceAt + 1));
    return this.scenery.render({ info: compiled.info, view, frame, trails, compass, underlays });
  }

  /** What goes under the picture, and is no part of what the pad steers. */
  consent(): Content {
    return this.#staging.view ? this.scenery.consent() : nothing;
  }

  /** Nothing, if none of the author's sentences holds. */
  sentence(): Content | undefined {
    const { compiled, view } = this.#staging;
    const { timeline } = this.#host;
    const said = compiled && view && sentenceOf(compiled.info, view, timeline.playing);
    if (this.#searchedFrom !== timeline.frame) return said;
    const isClip = (timeline.clip.to ?? MAX_FRAMES) < timeline.frame + FARTHEST_SEARCH;
    const rest = isClip ? "before the end" : "in the next minute";
    return html`${said} <span class="muted">No other sentence comes ${rest}.</span>`;
  }

  get mistakes(): string[] {
    const { compiled, view } = this.#staging;
    if (!compiled) return [];
    const all = [
      compiled.info.mistakes,
      view?.mistakes ?? [],
      this.scenery.wardrobe.mistakes,
      missingSheets(compiled.info, flattened(this.#host.settings.children)),
    ].flat();
    const texts = all.slice(0, MOST_MISTAKES).map((it) => mistakeText(it, compiled.elements));
    const rest = all.length - texts.length;
    return rest > 0 ? [...texts, `The stage has ${rest} more.`] : texts;
  }

  /** Whether some sentences come and go, so that there are frames to jump to. */
  get hasEvents(): boolean {
    const { timeline } = this.#host;
    const marks = this.#staging.compiled?.info.marks ?? [];
    const isEvent = marks.some(({ kind, conditional }) => kind === "say" && conditional);
    return isEvent && timeline.hasFrames && timeline.clip.captions.length === 0;
  }

  controls(): Controls {
    if (!this.hasEvents) return {};
    return {
      previous: () => sentenceButton(-1, () => this.#jump(-1)),
      next: () => sentenceButton(1, () => this.#jump(1)),
    };
  }

  state(): StageState | undefined {
    const { compiled, view } = this.#staging;
    return compiled && view && stateOf(compiled.info, view);
  }

  /** The child elements as another page must write them. */
  travelling(): { children: ChildElement[]; warnings: string[] } {
    const warnings = new Set<string>();
    const children = withTravellingImages(this.#host.settings.children, warnings);
    return { children, warnings: [...warnings] };
  }

  /** Where the stage's own numbers begin among a frame's: after the inputs, outputs and cycles. */
  get #sentenceAt(): number {
    const { inputs = [], outputs = [] } = this.#staging.compiled?.loaded.info ?? {};
    return inputs.length + outputs.length + 1;
  }

  #perform(gestures: readonly Gesture[]): void {
    const { timeline } = this.#host;
    const stage = this.#staging.compiled?.stage;
    if (!stage || !timeline.built) return;
    const changes = gestures.map(([mark, i, a, b, c = 0]) =>
      stage.gesture(timeline.run.timeline as SceneTimeline, mark, i, a, b, c),
    );
    const change: Record<string, string> = Object.assign({}, ...changes);
    this.#searchedFrom = undefined;
    if (Object.keys(change).length > 0) this.#host.setNow(change);
  }

  #jump(way: -1 | 1): void {
    const { timeline } = this.#host;
    const { run, frame, clip } = timeline;
    const script: Script = {
      find: (from, to) => run.marking(from, to),
      ids: (from, to) => run.marks(from, to).map((numbers) => numbers[this.#sentenceAt] ?? -1),
    };
    const limit = way > 0 ? Math.min(clip.to ?? MAX_FRAMES, frame + FARTHEST_SEARCH) : clip.from;
    const orElse = (): number => {
      if (way > 0) this.#searchedFrom = frame;
      return way > 0 ? frame : limit;
    };
    timeline.goToFound("Looking for the sentence", searching(script, frame, limit, orElse));
  }
}
