import type { AlttpRoutine } from "#wasm";
import type { Role } from "../../../shared/stage/pen.ts";

export const ROUTINE_INKS: Readonly<Record<AlttpRoutine, Role>> = {
  game: "game",
  tightened: "accent",
  hardware: "good",
  exact: "truth",
};
