import type { WalkDirection } from "#wasm";
import { mirrored } from "../../alttp/art/compose.ts";
import type { PixelArt } from "../../shared/stage/pixel-art.ts";

const palette = {
  o: "#2a2238",
  p: "#ffb3c1",
  r: "#ee5d7c",
  R: "#b8365c",
  w: "#ffffff",
  y: "#f2d27a",
  Y: "#cfa24c",
  b: "#9a6236",
  g: "#c9c4d8",
};

const crown = [
  "................",
  ".....oooooo.....",
  "...oorrrrrroo...",
  "..orpprrrrrrRo..",
  ".orpprrrrrrrrRo.",
];

const faces = {
  down: [
    ".orrwwrrrrwwrRo.",
    ".orwwowrrwowwRo.",
    ".orwwowrrwowwRo.",
    ".orrwwrpprwwrRo.",
    ".oRrrrpooprrRRo.",
    "..oRrrpooprRRo..",
    "..oRRrrpprRRRo..",
  ],
  up: [
    ".orrrrrrrRRrrRo.",
    ".orrrrrrrRRrrRo.",
    ".orrRRrrrrrrrRo.",
    ".orrRRrrrrrRrRo.",
    ".oRrrrrrRrrrRRo.",
    "..oRrrrrrrrRRo..",
    "..oRRrrrrrRRRo..",
  ],
  right: [
    ".orrrrrrrwwwrRo.",
    ".orrRrrrwwwowRo.",
    ".orrrrrrwwwowooo",
    ".orRRrrrrwwwrppo",
    ".oRRRrrrrrrrrpoo",
    "..oRrrrrrrrrRppo",
    "..oRRrrrrrRRoooo",
  ],
};

const tentacles = [
  [".orrRrrRRrrRrro.", "orroorroorroorro", "oro.orroorro.oro", ".o...oo..oo...o."],
  ["oorrRrrRRrrRrroo", "orrorrooorrorrro", ".oorro..orrooooo", "...oo....oo....."],
];

const crawling = (face: string[], flip = false): PixelArt[] =>
  tentacles.map((legs) => {
    const rows = [...crown, ...face, ...legs];
    return { palette, rows: flip ? mirrored(rows) : rows };
  });

/** A round octopus, 16 by 16, in two strides. */
export const octopus: Readonly<Record<WalkDirection, readonly PixelArt[]>> = {
  down: crawling(faces.down),
  up: crawling(faces.up),
  right: crawling(faces.right),
  left: crawling(faces.right, true),
};

export const puff: PixelArt = {
  palette,
  rows: [
    "......ooo.......",
    "..oo.owwwo..oo..",
    ".owwowwwwwoowwo.",
    ".owwwwwwwwwwwwo.",
    "..owwwwgwwwwwo..",
    ".oowwwg.gwwwwoo.",
    "owwwwg...gwwwwwo",
    "owwww.....wwwwwo",
    "owwwww...wwwwwgo",
    ".ogwwww.wwwwwgo.",
    "..owwwwwwwwwwo..",
    ".owwwwwwwwwwwwo.",
    ".owgogwwwwgowgo.",
    "..oo.oggggo.oo..",
    "......oooo......",
    "................",
  ],
};

const strawTarget = [
  ".....oooooo.....",
  "...ooyyyyyyoo...",
  "..oyyrrrrrryYo..",
  ".oyrrwwwwwwrrYo.",
  ".oyrwwwwwwwwrYo.",
  "oyrwwwrrrrwwwrYo",
  "oyrwwrrrrrrwwrYo",
  "oyrwwrrrrrrwwrYo",
  "oyrwwrrrrrrwwrYo",
  "oyrwwrrrrrrwwrYo",
  "oyrwwwrrrrwwwrYo",
  ".oYrwwwwwwwwrYo.",
  ".oYrrwwwwwwrrYo.",
  ".oboYrrrrrrYobo.",
  "obboooYYYYooobbo",
  "ooo...oooo...ooo",
];

/** A straw target, and the same as it flashes on a hit. */
export const target = {
  still: { palette, rows: strawTarget },
  struck: { palette: { ...palette, r: "#ffffff", w: "#ffd23f", y: "#ffffff" }, rows: strawTarget },
} satisfies Record<string, PixelArt>;
