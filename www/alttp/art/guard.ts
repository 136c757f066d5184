import type { PixelArt } from "../../shared/stage/pixel-art.ts";
import { mirrored } from "./compose.ts";

const palette = {
  o: "#2a2238",
  l: "#ff8f78",
  r: "#e0443c",
  R: "#9c2838",
  y: "#f7cf5c",
  d: "#1c1630",
  w: "#f4f1fa",
  m: "#b4bccf",
  M: "#747c99",
  b: "#9a6236",
};

const body = [
  "....................o...",
  "........oooo.......owo..",
  ".......owwwyo......owo..",
  "......owwooyyo....owwmo.",
  ".......oooollooo..owmMo.",
  "........ollrrrrRo..oMo..",
  ".......olrrrrrrRRo.oyo..",
  "......olrrrrrrrrRRoobo..",
  "......orryyyyyyyyRoobo..",
  "......orRddddyddddoobo..",
  "......orRddwdydwddoobo..",
  "......orrRdddydddRoobo..",
  ".......oRrrrRyRrRo.obo..",
  "...oooooooRRRRRooooobo..",
  "..oyyyyyyolrrrrRolrobo..",
  "..oymwmmyorryrrRorRmmmo.",
  "..oymrrMyoryyyrRooommMo.",
  "..oymrrMyorryrRRo..obo..",
  "..oymmMMyoMMMMMMo..obo..",
  "...oyMMyolrrRrrRRo.obo..",
  "....oyyooRRRoRRRRo.obo..",
];

const strides = [
  [
    ".....oo.omMo.omMo..ooo..",
    "........orRo.orrRo......",
    ".......orrrRo.oooo......",
    ".......oooooo...........",
  ],
  [
    ".....oo.omMo.omMo..ooo..",
    ".......orrRo.orRo.......",
    ".......oooo..orrrRo.....",
    ".............oooooo.....",
  ],
];

const right = strides.map((legs) => [...body, ...legs]);
const painted = (rows: string[]): PixelArt => ({ palette, rows });
const frames = { right: right.map(painted), left: right.map(mirrored).map(painted) };

/** Where the guard's picture starts, from a sprite's position. */
export const GUARD_OFFSET = { x: -4, y: -9 };

/** The red spear guard, who is always running. */
export function guard(facing: keyof typeof frames, frame: number): PixelArt {
  return frames[facing][(frame >> 3) & 1] as PixelArt;
}
