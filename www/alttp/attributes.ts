import type { AlttpRoutine } from "#wasm";
import { choice } from "../shared/attributes/kinds.ts";

export const ROUTINE_NAMES: Readonly<Record<AlttpRoutine, string>> = {
  game: "Game's loop",
  tightened: "Tightened loop",
  hardware: "Hardware",
  exact: "Exact geometry",
};

export const routineAttribute = choice(
  "How aims are worked out: the game's loop, either of the article's rewrites, or exact geometry.",
  "game",
  ["game", "tightened", "hardware", "exact"],
);
