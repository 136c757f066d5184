import type { SpriteState } from "#wasm";
import type { PixelArt } from "../../shared/stage/pixel-art.ts";
import * as monsters from "../art/monsters.ts";
import * as people from "../art/people.ts";
import { HOP } from "./rows.ts";

const { hopperCrouching, hopperJumping, hopperLeaping } = monsters;

/** The pose for each look. As in the game, it goes by the phase. */
const LOOKS = {
  hopper: ({ phase }) =>
    [hopperCrouching, hopperJumping, hopperCrouching, hopperLeaping][(phase - 1) % 4] ??
    hopperCrouching,
  // The exception, for scripts whose phases are not known.
  monster: ({ subRule }) => (subRule === HOP ? hopperJumping : hopperCrouching),
  king: ({ phase }) => (phase === 2 ? people.kingStanding : people.kingSitting),
  "old-man": () => people.oldMan,
  townsperson: () => people.townsperson,
  serpent: () => monsters.serpentBase,
  bat: ({ phase }, frame) =>
    phase === 9 ? monsters.batAsleep : frame % 16 < 8 ? monsters.batWingsUp : monsters.batWingsDown,
  caster: ({ phase }) => (phase === 2 ? monsters.casterCasting : monsters.caster),
} satisfies Record<string, (sprite: SpriteState, frame: number) => PixelArt>;

export type LookName = keyof typeof LOOKS;
export const LOOK_NAMES = Object.keys(LOOKS) as LookName[];

const BY_ENTITY: Readonly<Record<number, LookName>> = {
  18: "serpent",
  42: "hopper",
  58: "king",
  59: "old-man",
};

/** Our drawing that best stands for one of the cartridge's sprites. */
export function lookOfEntity(entity: number, { height }: SpriteState): LookName {
  return BY_ENTITY[entity] ?? (height === 16 ? "bat" : "monster");
}

export function poseOf(look: LookName, sprite: SpriteState, frame: number): PixelArt {
  return LOOKS[look](sprite, frame);
}

/** Whether the drawing turns with the sprite. Someone at a table keeps facing it. */
export function turns(look: LookName): boolean {
  return look !== "townsperson";
}
