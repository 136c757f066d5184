import type {
  AlttpAimAnswer,
  AlttpAimQuery,
  AlttpChaseEdit,
  AlttpChaseSetup,
  AlttpChaseView,
  AlttpDuelEdit,
  AlttpDuelSetup,
  AlttpDuelView,
  AlttpLoopAnswer,
  AlttpLoopQuery,
  AlttpPoint,
  AlttpRoutine,
  AlttpTrajectoryAnswer,
  AlttpTrajectoryQuery,
  AlttpVector,
  Engine,
} from "#wasm";
import {
  askFigure,
  type EngineOptions,
  openScene,
  type Scene,
  type SceneOptions,
} from "../api/exhibits.ts";
import type { FramestepElement } from "../shared/element/element.ts";

/** A Link to the Past's whole aiming routine, in any of its three modes. */
export function projectSpeed(aim: AlttpAimQuery, options?: EngineOptions): AlttpAimAnswer {
  return askFigure("project-speed", aim, options);
}

/** The loop inside it, alone. */
export function projectLoop(ratio: AlttpLoopQuery, options?: EngineOptions): AlttpLoopAnswer {
  return askFigure("project-loop", ratio, options);
}

/** All that `<framestep-trajectory>` shows of one shot. */
export function trajectory(
  query: AlttpTrajectoryQuery,
  options?: EngineOptions,
): AlttpTrajectoryAnswer {
  return askFigure("trajectory", query, options);
}

/** The second fight with Agahnim. */
export function openDuel(
  setup: AlttpDuelSetup = {},
  options?: SceneOptions<AlttpDuelEdit>,
): Scene<AlttpDuelEdit, AlttpDuelView> {
  return openScene("duel", setup, options);
}

/** The red spear guard chasing Link. */
export function openChase(
  setup: AlttpChaseSetup = {},
  options?: SceneOptions<AlttpChaseEdit>,
): Scene<AlttpChaseEdit, AlttpChaseView> {
  return openScene("chase", setup, options);
}

export interface TrajectoryState {
  source: AlttpPoint;
  target: AlttpPoint;
  speed: number;
  routine: AlttpRoutine;
  bare: boolean;
  /** Signed sixteenths of a pixel a frame. */
  velocity: AlttpVector;
  trueVelocity: AlttpVector;
  /** Percent. */
  speedError: number;
  /** Degrees. */
  angleError: number;
  cycles: number | undefined;
  engine: Engine;
}

interface Playback {
  frame: number;
  playing: boolean;
}

export type DuelState = Playback & Omit<AlttpDuelView, "tiles">;
export type ChaseState = Playback & AlttpChaseView;

declare global {
  interface HTMLElementTagNameMap {
    "framestep-trajectory": FramestepElement<TrajectoryState>;
    "framestep-duel": FramestepElement<DuelState>;
    "framestep-chase": FramestepElement<ChaseState>;
  }
}
