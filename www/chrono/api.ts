import type {
  BattleBoxesAnswer,
  BattleBoxesQuery,
  BattleDirectionAnswer,
  BattleDirectionQuery,
  BattleEdit,
  BattleSetup,
  BattleStepAnswer,
  BattleStepQuery,
  BattleView,
} from "#wasm";
import {
  askFigure,
  type EngineOptions,
  openScene,
  type Scene,
  type SceneOptions,
} from "../api/exhibits.ts";
import type { FramestepElement } from "../shared/element/element.ts";
import { battlePresets } from "./presets.ts";

export type { BattlePreset } from "./presets.ts";
export type {
  BattleBoxesAnswer,
  BattleBoxesQuery,
  BattleDirectionAnswer,
  BattleDirectionQuery,
  BattleEdit,
  BattleSetup,
  BattleStepAnswer,
  BattleStepQuery,
  BattleView,
};
export { battlePresets };

/** A Chrono Trigger battle at frame 0. By default, Truce Canyon. */
export function openBattle(
  setup: BattleSetup = battlePresets["truce-canyon"],
  options?: SceneOptions<BattleEdit>,
): Scene<BattleEdit, BattleView> {
  return openScene("battle", setup, options);
}

/** The direction that an enemy at `source` takes towards `target`. */
export function battleDirection(
  query: BattleDirectionQuery,
  options?: EngineOptions,
): BattleDirectionAnswer {
  return askFigure("battle-direction", query, options);
}

/** How far a step in a direction goes, across and down. */
export function battleStep(query: BattleStepQuery, options?: EngineOptions): BattleStepAnswer {
  return askFigure("battle-step", query, options);
}

/** Two battlers' boxes, and whether they collide. */
export function battleBoxes(query: BattleBoxesQuery, options?: EngineOptions): BattleBoxesAnswer {
  return askFigure("battle-boxes", query, options);
}

export type BattleState = BattleView & { playing: boolean };
export type BattleDirectionState = BattleDirectionQuery & Omit<BattleDirectionAnswer, "table">;
export type BattleStepState = Omit<BattleStepAnswer, "outline">;
export type BattleBoxesState = BattleBoxesQuery & BattleBoxesAnswer;

declare global {
  interface HTMLElementTagNameMap {
    "framestep-battle": FramestepElement<BattleState>;
    "framestep-battle-direction": FramestepElement<BattleDirectionState>;
    "framestep-battle-step": FramestepElement<BattleStepState>;
    "framestep-battle-boxes": FramestepElement<BattleBoxesState>;
  }
}
