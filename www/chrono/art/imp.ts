import type { PixelArt } from "../../shared/stage/pixel-art.ts";

const palette = {
  k: "#1b1d3a",
  b: "#4f93ec",
  l: "#9ccdff",
  d: "#3263c0",
  p: "#f59fb4",
  w: "#ffffff",
  m: "#7a1f3d",
  h: "#fff1c2",
  t: "#f7c548",
  u: "#c4842b",
};

const front = [
  ".......kk.......",
  "......khhk......",
  "....kkkhhkkk....",
  "k..kllbbbbbbk..k",
  "kkkllbbbbbbbbkkk",
  "kpklbbbbbbbbbkpk",
  "kpbbwwwbbwwwbbpk",
  ".kbbwwkbbkwwbbk.",
  "..kbwwkbbkwwbk..",
  "..kdbbbbbbbbdk..",
  "...kdbwmmwbdk...",
  "....kkddddkk....",
  "...kbkttttkbk...",
  "...kbkttttkbk...",
  "....kkuuuukk....",
];

const back = [
  ".......kk.......",
  "......khhk......",
  "....kkkhhkkk....",
  "k..kllbbbbbbk..k",
  "kkkllbbbbbbbbkkk",
  "kbklbbbbbbbbbkbk",
  "kdbbbbbbbbbbbbdk",
  ".kdbbbbbbbbbbdk.",
  "..kbbbbbbbbbbk..",
  "..kdbbbbbbbbdk..",
  "...kddbbbbddk...",
  "....kkddddkk....",
  "...kbkttttkbk...",
  "...kbktkktkbk...",
  "....kkubbukk....",
];

const right = [
  ".........kk.....",
  "........khhk....",
  ".....kkkhhkk....",
  ".k..kllbbbbbk...",
  ".kkkllbbbbbbbk..",
  ".kpkkbbbbbbbbbk.",
  ".kppbbbbbbwwwbk.",
  "..kppbbbbbwwkbk.",
  "...kdbbbbbwwkbbk",
  "...kdbbbbbbbbbk.",
  "....kddbbbmwmk..",
  ".k...kkddddkk...",
  "kbk..kttbbtk....",
  ".kbkkkttbbtk....",
  "..kbbkuuuuuk....",
];

const left = right.map((row) => [...row].reverse().join(""));
const standing = ["....kbbkkbbk....", "....kkk..kkk...."];
const hopping = ["...kbbkkkkbbk...", "...kkk....kkk..."];

function poses(body: readonly string[]): { standing: PixelArt; hopping: PixelArt } {
  return {
    standing: { palette, rows: [...body, ...standing] },
    hopping: { palette, rows: [...body, ...hopping] },
  };
}

/** In the order of the game's facings: up, down, left, right. */
export const IMP = [poses(back), poses(front), poses(left), poses(right)] as const;
