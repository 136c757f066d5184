import type { PixelArt } from "../../shared/stage/pixel-art.ts";
import { mirrored } from "./compose.ts";

const palette = {
  o: "#2a2238",
  l: "#8fdc7a",
  g: "#4fb05a",
  G: "#2f7d48",
  h: "#f0bb50",
  H: "#b9772f",
  s: "#ffd9b0",
  S: "#eaa07e",
  r: "#ea5a45",
  R: "#a8323a",
  b: "#9a6236",
  B: "#63402c",
  w: "#f3ecda",
};

const front = [
  "................",
  "......oooo......",
  "....oolllgoo....",
  "...ollggggggo...",
  "..olgggggggGGo..",
  "..oggGGGGGGgGo..",
  ".ogGhhhhhhhhGGo.",
  ".oGhhhhHhhhhhGo.",
  ".oGhHssssHhHhGo.",
  ".oGHsossssosHGo.",
  ".oGHsossssosHGo.",
  "..oGSssssssSGo..",
  "...oosssSssoo...",
  "...orrrrrrrRo...",
  "..oggRRrrRRgGo..",
  ".olgogggrRgoGGo.",
  ".ossoggggRGosso.",
  ".ossoBBhhBBosso.",
  "..ooggggggGGoo..",
  "...oGGGGGGGGo...",
];

const back = [
  "................",
  "......oooo......",
  "....oolllgoo....",
  "...ollggggggo...",
  "..ollggggggGGo..",
  "..olggggggggGo..",
  ".oggggggggggGGo.",
  ".ogggGggggGgGGo.",
  ".oGgggGllGggGGo.",
  ".oGGggGlgGgGGGo.",
  ".ohGGgGggGGGGho.",
  "..ohHGoggoGHho..",
  "...ooHoGGoHoo...",
  "...orrroorrRo...",
  "..oggRRRRRRgGo..",
  ".olgogggggGoGGo.",
  ".ossogggggGosso.",
  ".ossoBBBBBBosso.",
  "..ooggggggGGoo..",
  "...oGGGGGGGGo...",
];

const side = [
  "................",
  "......oooo......",
  "....oolllgoo....",
  "..oollggggggo...",
  ".ollggggggGGGo..",
  "olggggggGGhhhho.",
  "ogGGgggGhhhhhhho",
  "oGooGggGhhHhHho.",
  ".o.oGggGhHsssso.",
  "...oGgGHhssosso.",
  "...oGGGHSssossso",
  "....oGGHSssssso.",
  "..oo.ooossssSo..",
  ".orrorrrrrrRo...",
  "..oRRoRRRRgo....",
  "...ooGolgoggo...",
  "....oGossoggo...",
  "....oBossoBho...",
  "....oggoogggo...",
  "....oGGGGGGGo...",
];

const frontLegs = {
  stand: ["....owwoowwo....", "....obboobbo....", "...obbBooBbbo...", "...ooooooooo...."],
  stride: ["....owwoobbo....", "....obbooBBo....", "...obbBo.oo.....", "...ooooo........"],
};

const sideLegs = {
  stand: [".....owwwwo.....", ".....obbbbo.....", ".....oBbbbbo....", ".....ooooooo...."],
  stride: ["...obwwoowwoo...", "..obbbo..obbbo..", "..oBbo...oBbbo..", "...oo.....ooo..."],
  pass: ["....oowwwwo.....", "...obbobbbo.....", "...oBboBbbbo....", "....oooooooo...."],
};

function cycle(body: string[], stand: string[], one: string[], other: string[]): string[][] {
  // He dips a pixel on each stride.
  const dipped = [body[0] ?? "", ...body.slice(0, -1)];
  return [
    [...body, ...stand],
    [...dipped, ...one],
    [...body, ...stand],
    [...dipped, ...other],
  ];
}

const facingFront = (body: string[]) =>
  cycle(body, frontLegs.stand, frontLegs.stride, mirrored(frontLegs.stride));
const facingRight = cycle(side, sideLegs.stand, sideLegs.stride, sideLegs.pass);
const painted = (frames: string[][]) => frames.map((rows): PixelArt => ({ palette, rows }));

const frames = {
  up: painted(facingFront(back)),
  down: painted(facingFront(front)),
  left: painted(facingRight.map(mirrored)),
  right: painted(facingRight),
};

/**
 * The swordsman, 16 by 24, to be drawn at Link's position. `walked` is how many frames he has
 * been walking for; at 0 he stands.
 */
export function swordsman(facing: keyof typeof frames, walked = 0): PixelArt {
  return frames[facing][Math.ceil(walked / 5) % 4] as PixelArt;
}
