import type { AlttpDuelEdit, AlttpDuelMark, AlttpDuelSetup, AlttpDuelView, Engine } from "#wasm";
import { button, select, toggle } from "../../shared/controls/controls.ts";
import { stage } from "../../shared/stage/stage.ts";
import { SceneWidget } from "../../shared/timeline/scene-widget.ts";
import type { Content } from "../../shared/widget/chrome.ts";
import type { Controls } from "../../shared/widget/widget.ts";
import { ROUTINE_NAMES } from "../attributes.ts";
import { LINK_CENTRE } from "../scenery.ts";
import { definition } from "./definition.ts";
import { drawDuel, WORLD } from "./draw.ts";
import { narrate } from "./words.ts";

export { definition };

interface Types {
  setup: AlttpDuelSetup;
  edit: AlttpDuelEdit;
  view: AlttpDuelView;
  mark: AlttpDuelMark;
}

const SWORDS = { "1": "First sword", "2": "Any later sword" };

export default class extends SceneWidget<typeof definition.attributes, Types> {
  readonly definition = definition;
  protected readonly scene = "duel";

  protected setup(): AlttpDuelSetup {
    const { seed, link, sword, clones, routine } = this.settings;
    return { seed, link, sword, clones, routine };
  }

  protected override engineThatRan(): Engine {
    return this.view.engine;
  }

  protected narrate(): Content {
    return narrate(this.view, this.frame, this.shows("forecast"));
  }

  protected describeFrame(): object {
    const { tiles: _, ...fight } = this.view;
    return fight;
  }

  protected diagram(): Content {
    const { view, frame } = this;
    const arena = stage({
      label: `Agahnim's arena. He needs ${view.hitsLeft} more hits.`,
      world: WORLD,
      height: 520,
      handles: [
        {
          name: "Link",
          at: view.link.position,
          offset: LINK_CENTRE,
          min: { x: 40, y: 48 },
          max: { x: 200, y: 192 },
          move: (at) => this.edit({ kind: "placeLink", at }),
        },
      ],
      draw: (pen) => drawDuel(pen, view, frame, (layer) => this.shows(layer)),
    });
    return this.steerable(arena, { b: "Sword" });
  }

  protected override controls(): Controls {
    const { clones, sword, routine, seed, show } = this.settings;
    const aided = this.shows("forecast");
    return {
      ...super.controls(),
      aid: () =>
        button(
          "Aid",
          () => this.set({ show: { ...show, forecast: !aided, boxes: !aided } }),
          aided,
        ),
      clones: () => toggle("Clones", clones, (on) => this.restart({ clones: on })),
      sword: () =>
        select("Sword", sword > 1 ? "2" : "1", SWORDS, (it) => this.set({ sword: Number(it) })),
      routine: () => select("Routine", routine, ROUTINE_NAMES, (it) => this.set({ routine: it })),
      again: () => button("New fight", () => this.restart({ seed: (seed + 1) % 2 ** 32 })),
    };
  }
}
