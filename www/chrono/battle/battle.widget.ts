import { nothing } from "lit";
import type {
  BattleEdit,
  BattleEnemyView,
  BattleMark,
  BattleSetup,
  BattleView,
  Engine,
} from "#wasm";
import { select } from "../../shared/controls/controls.ts";
import type { Point } from "../../shared/stage/geometry.ts";
import type { Handle } from "../../shared/stage/handles.ts";
import { stage } from "../../shared/stage/stage.ts";
import { SceneWidget } from "../../shared/timeline/scene-widget.ts";
import type { Content } from "../../shared/widget/chrome.ts";
import type { PanelEntry } from "../../shared/widget/panel.ts";
import type { Change, Controls } from "../../shared/widget/widget.ts";
import type { BattlePreset } from "../presets.ts";
import { definition, recast, setupOf, UNCHANGED } from "./definition.ts";
import { drawBattle } from "./draw.ts";
import { MOVER_NAMES, nameOf, PRESET_TEXTS } from "./names.ts";
import { decisionSentence, frameSentence } from "./words.ts";

export { definition };

const SCREEN = { x: 0, y: 0, width: 256, height: 224 };
const TRAIL_FRAMES = 600;
/** Above this pace, what lasts a single frame would only flicker. */
const READABLE_PACE = 0.25;

interface Types {
  setup: BattleSetup;
  edit: BattleEdit;
  view: BattleView;
  mark: BattleMark;
}

export default class BattleWidget extends SceneWidget<typeof definition.attributes, Types> {
  readonly definition = definition;
  /** While the builder has a brush in hand, strokes on the picture go to it. */
  paint: ((at: Point, first: boolean) => void) | undefined;
  protected readonly scene = "battle";
  #analysis: typeof import("./analysis.ts") | undefined;

  get selected(): BattleEnemyView | undefined {
    const { enemies } = this.view;
    return enemies.find(({ index }) => index === this.settings.selected) ?? enemies[0];
  }

  select(index: number): void {
    if (index !== this.settings.selected) this.set({ selected: index });
  }

  override async settled(): Promise<void> {
    await super.settled();
    await this.#loadAnalysis();
    await super.settled();
  }

  protected setup(): BattleSetup {
    return setupOf(this.settings);
  }

  protected override build(change: Change): void {
    super.build(change);
    void this.#loadAnalysis();
  }

  protected override span(): number {
    return 300;
  }

  protected override shownByDefault(kind: "layers" | "controls", name: string): boolean {
    const showsOffMover = !["truce-canyon", "crowd", "open-field"].includes(this.settings.preset);
    return (
      (kind === "layers" && name === "trails" && showsOffMover) || super.shownByDefault(kind, name)
    );
  }

  protected override engineThatRan(): Engine {
    return this.view.engine;
  }

  protected override footnote(): Content {
    const { missingMove, enemies } = this.view;
    const mover = enemies.find(({ move }) => move === missingMove)?.mover;
    if (!mover) return super.footnote();
    return `Engine: Rust model; no assembly for ${MOVER_NAMES[mover]}`;
  }

  protected describeFrame(): object {
    return this.view;
  }

  protected narrate(): Content {
    const { view, selected, settings } = this;
    if (view.frame === 0 && selected) {
      const [, lead] = PRESET_TEXTS[recast(settings) ? "open-field" : settings.preset];
      return `${lead} Press play, or drag anyone.`;
    }
    if (!this.#racing || !selected) return frameSentence(view, selected);
    return (
      decisionSentence(view, selected) ?? "The timers are counting down to the first decisions."
    );
  }

  protected diagram(): Content {
    const { view, selected, frame } = this;
    const past = this.shows("trails") ? this.marks(frame - TRAIL_FRAMES, frame) : [];
    const shows = (layer: string): boolean => this.shows(layer);
    return stage({
      label: "A battlefield in a canyon, seen from above",
      world: SCREEN,
      height: 448,
      picture: true,
      handles: [...view.party, ...view.enemies].map((battler) => this.#handle(battler)),
      onPaint: this.paint,
      draw: (pen) => drawBattle(pen, { view, selected, past, racing: this.#racing, shows }),
    });
  }

  protected override extras(): Content {
    return this.#analysis?.render(this) ?? nothing;
  }

  protected override controls(): Controls {
    const titles = Object.entries(PRESET_TEXTS).map(([name, [title]]) => [name, title]);
    const options = Object.fromEntries(titles) as Record<BattlePreset, string>;
    return {
      ...super.controls(),
      preset: () =>
        select("Battle", this.settings.preset, options, (preset) =>
          this.restart({ ...UNCHANGED, preset }),
        ),
    };
  }

  protected override panels(): PanelEntry[] {
    const open = async () => (await import("./builder.ts")).open(this);
    return [{ name: "build", label: "Build a battle", open }, ...super.panels()];
  }

  get #racing(): boolean {
    return this.playing && this.clock.pace > READABLE_PACE;
  }

  #handle({ slot, x, y, index }: Point & { slot: number; index?: number }): Handle {
    return {
      name: nameOf(slot),
      at: { x, y },
      // One who has walked off the foot of the screen can still be pulled back.
      offset: { x: 0, y: Math.min(-6, SCREEN.height - y - 6) },
      min: { x: 0, y: 0 },
      max: { x: 255, y: Math.max(y, SCREEN.height - 1) },
      selected: index !== undefined && index === this.selected?.index,
      select: () => index !== undefined && this.select(index),
      move: (to) => this.edit({ kind: "place", slot, ...to }),
    };
  }

  async #loadAnalysis(): Promise<void> {
    if (this.#analysis || !this.built || !(this.shows("strip") || this.shows("decision"))) return;
    try {
      this.#analysis = await import("./analysis.ts");
      this.adopt(this.#analysis.styles);
    } catch (error) {
      this.failure = error;
    }
    this.update();
  }
}
