import { html, nothing } from "lit";
import type {
  AlttpChaseEdit,
  AlttpChaseMark,
  AlttpChaseSetup,
  AlttpChaseView,
  Engine,
} from "#wasm";
import { button, select } from "../../shared/controls/controls.ts";
import { clamp, plus } from "../../shared/stage/geometry.ts";
import type { Handle } from "../../shared/stage/handles.ts";
import { stage } from "../../shared/stage/stage.ts";
import { SceneWidget } from "../../shared/timeline/scene-widget.ts";
import type { Content } from "../../shared/widget/chrome.ts";
import type { Controls } from "../../shared/widget/widget.ts";
import { ROUTINE_NAMES } from "../attributes.ts";
import { definition } from "./definition.ts";
import { cameraOn, drawChase, drawGaps, GUARD_CENTRE, guardRange } from "./draw.ts";
import { narrate } from "./words.ts";

export { definition };

interface Types {
  setup: AlttpChaseSetup;
  edit: AlttpChaseEdit;
  view: AlttpChaseView;
  mark: AlttpChaseMark;
}

const PLANS = { diagonal: "Diagonal", straight: "Straight", strike: "Strike", free: "Free" };
/** Long enough for the guard to win on a diagonal, and to fall well behind along an axis. */
const RACE_FRAMES = 200;
const TRAIL_FRAMES = 96;

export default class extends SceneWidget<typeof definition.attributes, Types> {
  readonly definition = definition;
  protected readonly scene = "chase";

  protected setup(): AlttpChaseSetup {
    const { plan, routine, gap } = this.settings;
    return { plan, routine, gap };
  }

  protected override engineThatRan(): Engine {
    return this.view.engine;
  }

  protected override span(): number {
    return RACE_FRAMES;
  }

  protected override ending(): number {
    if (this.view.plan === "free") return super.ending();
    const caught = this.marks(0, RACE_FRAMES).findIndex(({ event }) => event === "caught");
    return caught < 0 ? RACE_FRAMES : caught;
  }

  protected narrate(): Content {
    return narrate(this.view, this.frame, this.settings.routine === "exact");
  }

  protected describeFrame(): object {
    return this.view;
  }

  protected diagram(): Content {
    const { view, frame } = this;
    const world = cameraOn(view.link.position);
    const from = Math.max(frame - TRAIL_FRAMES, 0);
    const trail = this.shows("trail")
      ? this.marks(from, frame).filter((_, i) => (from + i) % 4 === 0)
      : [];
    const { min, max } = guardRange(world);
    // A guard who is out of sight is drawn, and can be picked up, at the edge.
    const shown = { x: clamp(view.guard.x, min.x, max.x), y: clamp(view.guard.y, min.y, max.y) };
    const guard: Handle = {
      name: "Guard",
      at: view.guard,
      offset: plus(GUARD_CENTRE, plus(shown, view.guard, -1)),
      min,
      max,
      move: ({ x, y }) => this.edit({ kind: "placeGuard", at: { x: x & 0xffff, y: y & 0xffff } }),
    };
    const ink = this.settings.routine === "exact" ? "truth" : "game";
    const field = stage({
      label: `A guard ${Math.round(view.gap)} pixels from Link`,
      world,
      handles: [guard],
      draw: (pen) => drawChase(pen, { view, frame, trail, shown, ink }, (it) => this.shows(it)),
    });
    return this.steerable(field, { b: "Sword" });
  }

  protected override extras(): Content {
    if (!this.shows("gap")) return nothing;
    const marks = this.marks(Math.max(this.frame - RACE_FRAMES, 0), this.frame);
    const ink = this.settings.routine === "exact" ? "truth" : "game";
    return html`<div class="extra">${stage({
      label: "The gap between the guard and Link, frame by frame",
      height: 96,
      draw: (pen) => drawGaps(pen, marks, RACE_FRAMES, ink),
    })}</div>`;
  }

  protected override controls(): Controls {
    const { plan, routine } = this.settings;
    const exact = routine === "exact";
    return {
      ...super.controls(),
      plan: () => select("Link", plan, PLANS, (it) => this.restart({ plan: it })),
      exact: () => button("Exact", () => this.set({ routine: exact ? "game" : "exact" }), exact),
      routine: () => select("Routine", routine, ROUTINE_NAMES, (it) => this.set({ routine: it })),
    };
  }
}
