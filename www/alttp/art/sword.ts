import type { PixelArt } from "../../shared/stage/pixel-art.ts";

const SIZE = 64;
const palette = { o: "#2a2238", w: "#ffffff", m: "#b4c8e8", y: "#f7cf5c", t: "#8fc4f088" };

/** Where the sword's picture starts, from Link's position. */
export const SWORD_OFFSET = { x: -24, y: -16 };

/** Degrees from straight ahead, at each step of the swing. */
const SWEEP = [-80, -65, -45, -25, -12, 0, 30, 50, 65];

/** For each facing: straight ahead in degrees, which way the blade turns, and the hand's y. */
const GRIP = {
  up: [-90, -1, 28],
  down: [90, -1, 32],
  left: [180, -1, 30],
  right: [0, 1, 30],
} as const;

function ink(along: number, across: number): string {
  const width = Math.min(2.1, 22 - along);
  if (along >= 8 && along < 10 && Math.abs(across) < 3) return "y";
  if (along >= 10 && Math.abs(across) < width - 1) return across < 0 ? "m" : "w";
  if (along >= 7 && Math.abs(across) < (along < 11 ? 4 : width)) return "o";
  const reach = Math.hypot(along, across);
  const behind = -across / along;
  const inWake = along > 0 && behind > 0 && reach < 21 && reach > 14 + behind * 9;
  return inWake ? "t" : ".";
}

const drawn = new Map<string, PixelArt>();

/** The blade and its wake at one step (0 to 8) of a swing. Draw it before the swordsman. */
export function sword(facing: keyof typeof GRIP, step: number): PixelArt {
  const [ahead, turn, handY] = GRIP[facing];
  const angle = ((ahead + turn * (SWEEP[step] ?? 0)) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const row = (y: number) =>
    Array.from({ length: SIZE }, (_, column) => {
      const x = column + 0.5 - SIZE / 2;
      return ink(x * cos + y * sin, turn * (y * cos - x * sin));
    }).join("");
  const art = drawn.get(facing + step) ?? {
    palette,
    rows: Array.from({ length: SIZE }, (_, y) => row(y + 0.5 - handY)),
  };
  drawn.set(facing + step, art);
  return art;
}
