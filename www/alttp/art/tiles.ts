import type { PixelArt } from "../../shared/stage/pixel-art.ts";

const flagstone = [
  "hhhhhhhhhhhhhhhj",
  "hffffffffffffffj",
  "hffffffffffffffj",
  "hffffffffffsfffj",
  "hffffffffffffffj",
  "hffffffffffffffj",
  "hffffffffffffffj",
  "hffffffffffffffj",
  "hffffffffffffffj",
  "hffffffffffffffj",
  "hffffffffffffffj",
  "hffsfffffffffffj",
  "hfffsffffffffffj",
  "hffffffffffffffj",
  "hffffffffffffffj",
  "jjjjjjjjjjjjjjjj",
];

const brick = [
  "hhhhhhhj",
  "fffffffj",
  "ffffffsj",
  "jjjjjjjj",
  "hhhjhhhh",
  "fffjffff",
  "ffsjffff",
  "jjjjjjjj",
];

function stone(rows: string[], f: string, h: string, s: string, j: string): PixelArt {
  return { rows, palette: { f, h, s, j } };
}

/** A floor of 16 by 16 and a wall of 8 by 8. The floor is faint, so that arrows stand out on it. */
export const tiles = {
  light: {
    floor: stone(flagstone, "#f1ebdf", "#f6f1e8", "#e7dfd0", "#e4dbca"),
    wall: stone(brick, "#a49bb4", "#b9b1c6", "#948aa7", "#7d7392"),
  },
  dark: {
    floor: stone(flagstone, "#333247", "#37364d", "#2e2d41", "#2b2a3d"),
    wall: stone(brick, "#575274", "#666187", "#4c4767", "#232134"),
  },
};
