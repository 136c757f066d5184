import type { BattleBlocker, BattleMover } from "#wasm";
import type { BattlePreset } from "../presets.ts";

const PARTY_NAMES = ["Crono", "Marle", "Lucca"];

export function nameOf(slot: number): string {
  return PARTY_NAMES[slot] ?? `Imp ${slot - PARTY_NAMES.length}`;
}

/** The name as it stands in mid-sentence. */
export function mention(slot: number): string {
  return nameOf(slot).replace("Imp", "imp");
}

export function blockerName(blocker: BattleBlocker): string {
  if (blocker.kind === "battler") return `${mention(blocker.slot)}’s box`;
  return blocker.kind === "wall" ? "a wall" : "an obstacle";
}

export const MOVER_NAMES: Readonly<Record<BattleMover, string>> = {
  approach: "approach",
  idle: "idle",
  charge: "charge",
  axis: "axis",
  keepRange: "keep-range",
  orbit: "orbit",
  loop: "loop",
  fixedDirection: "fixed-direction",
  toCentre: "to-centre",
};

/** Each preset's title, and what to watch for. */
export const PRESET_TEXTS: Readonly<Record<BattlePreset, readonly [string, string]>> = {
  "truce-canyon": ["Truce Canyon", "Each imp decides on one step when its timer runs out."],
  approach: ["Approach", "The imps come within 32, 64 and 4 pixels; imp 3 only turns to look."],
  idle: ["Idle", "The imp arrives, is told to idle, and wakes when Crono moves."],
  charge: ["Charge", "The imps run straight at Crono, and stop at whatever they meet."],
  axis: ["Axis", "Each imp slides along one axis until it shares a band with Crono."],
  "keep-range": ["Keep range", "The imps make for a ring round Crono, from inside or outside."],
  orbit: ["Orbit", "The imps walk to a ring round Crono, and then circle him."],
  loop: ["Loop", "Each imp chases a point that races round an ellipse."],
  "fixed-direction": ["Fixed direction", "Eight moves, eight directions, until something blocks."],
  "to-centre": ["To centre", "The imps head for the middle of the screen, through anything."],
  crowd: ["A crowd", "Eight imps each pick the nearest of three, and get in each other’s way."],
  "open-field": ["Open field", "Each imp decides on one step when its timer runs out."],
};
