import type { Point } from "../../shared/stage/geometry.ts";
import type { PixelArt } from "../../shared/stage/pixel-art.ts";
import { archedWindow, spring, tableAndStool, throne } from "../art/scenery.ts";
import type { LookName } from "./looks.ts";

/** Scenery that no sprite can touch, with its top left corner. */
export interface Prop extends Point {
  readonly art: PixelArt;
}

/** How a preset is shown. Its script and its room are in the crate. */
interface Preset {
  readonly title: string;
  readonly look: LookName;
  /** What to try, said on frame 0. */
  readonly opening: string;
  readonly props?: readonly Prop[];
}

const windows = (...columns: number[]): Prop[] =>
  columns.map((x) => ({ art: archedWindow, x, y: 64 }));

export const PRESETS = {
  hopper: {
    title: "Monster $2A",
    look: "hopper",
    opening:
      "These seven rules are all that this monster knows. Press Play, and watch the pointer.",
    props: windows(136, 200),
  },
  king: {
    title: "The king",
    look: "king",
    opening: "Press Play, then drag the player towards the king and away again.",
    props: [...windows(40, 216), { art: throne, x: 124, y: 143 }],
  },
  "old-man": {
    title: "The old man",
    look: "old-man",
    opening: "Press Play, and watch his phase climb. Drag the player past him, and he turns.",
    props: [{ art: spring, x: 92, y: 163 }],
  },
  "four-parts": {
    title: "Monster $12",
    look: "serpent",
    opening: "Press Play to see it sway. If the player stays close, it ends up striking for ever.",
    props: windows(216),
  },
  table: {
    title: "A seat at the table",
    look: "townsperson",
    opening: "The room can only place him on the grid, which misses the stool. Step once.",
    props: [...windows(56, 184), { art: tableAndStool, x: 152, y: 158 }],
  },
  "set-phase": {
    title: "Setting the phase",
    look: "bat",
    opening: "Press Play. This bat's phase goes 1, 2, and then straight to 9, in which it sleeps.",
  },
  "y-check": {
    title: "The Y check",
    look: "bat",
    opening: "Press Play. The bat attacks when it is level with the player, however far away.",
  },
  flyer: {
    title: "A flyer",
    look: "bat",
    opening: "Press Play, and drag the player about. The bat aims just once before each swoop.",
  },
  caster: {
    title: "A caster",
    look: "caster",
    opening: "Press Play. Each shot is a new sprite, in the highest free one of the eight slots.",
    props: windows(136, 200),
  },
} as const satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export function presetNamed(name: PresetName): Preset {
  return PRESETS[name];
}
