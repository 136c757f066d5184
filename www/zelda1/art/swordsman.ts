import type { WalkDirection } from "#wasm";
import { mirrored } from "../../alttp/art/compose.ts";
import type { PixelArt } from "../../shared/stage/pixel-art.ts";

/** A tunic's light, middle and dark shades. */
export type Tunic = readonly [string, string, string];

const inks = {
  o: "#2a2238",
  s: "#ffd9b0",
  c: "#f59a86",
  h: "#8a4f2a",
  b: "#63402c",
  y: "#f7cf5c",
  w: "#ffffff",
  m: "#b4c8e8",
};

const front = [
  ".....oooooo..ww.",
  "....olllttto.wo.",
  "...olltttttToo..",
  "..oTTTTTTTTTTo..",
  "..ohhhshhsshho..",
  "..ohssssssssho..",
  "..ossossssosso..",
  "..oscossssocso..",
  "...osssssssso...",
  "..ootltttttToo..",
  ".osotltttttToso.",
  ".osobbbyybbboso.",
  "..ootttttttToo..",
];

const back = [
  ".ww..oooooo.....",
  ".ow.olllttto....",
  "..oolltttttTo...",
  "..oltttttttTTo..",
  "..oTTTTTTTTTTo..",
  "..ohhhhhhhhhho..",
  "..oshhhhhhhhso..",
  "..oshhhhhhhhso..",
  "...ohhsshhhho...",
  "..ootltttttToo..",
  ".osotltttttToso.",
  ".osobbbbbbbboso.",
  "..ootttttttToo..",
];

const side = [
  ".ww..oooooo.....",
  ".ow.olllttto....",
  "..oolltttttto...",
  "..oTTTTTTTTTTTo.",
  "..ohhhhhshhsoo..",
  "..ohhhhssssso...",
  "..ohhsssssosso..",
  "..ohhsssscosso..",
  "...ohhsssssso...",
  "....oTttttto....",
];

const frontLegs = [
  ["...obbboobbbo...", "...obbbo.ooo....", "....ooo........."],
  ["...obbboobbbo...", "....ooo.obbbo...", ".........ooo...."],
];

const sideBodies = [
  [
    "...oTtolltto....",
    "...obbossobo....",
    "...oTttootto....",
    "....oobbboo.....",
    ".....obbbbo.....",
    ".....oooooo.....",
  ],
  [
    "...oTttolltoo...",
    "...obbbbossso...",
    "...oTttttooo....",
    "..obboooobbo....",
    "..obbo..obbbo...",
    "...oo...ooooo...",
  ],
];

const lunges = {
  up: [
    ...back.slice(0, 9),
    "..ootltttttToo..",
    "...otltttttToso.",
    "...obbbbbbbboso.",
    "..oottttttttoo..",
    "..obbboooobbbo..",
    "..obbbo..obbbo..",
    "...ooo....ooo...",
  ],
  down: [
    "................",
    ...front.slice(0, 10),
    "..ootltttttToso.",
    "...obbboobbboso.",
    "..obbbossobbbo..",
    "..obbbossobbbo..",
    "...ooo.oo.ooo...",
  ],
  right: [
    ...side.slice(0, 8),
    "...ohhssssssooo.",
    "....oTttllllsso.",
    "...oTtttoooooo..",
    "...obbbbbybo....",
    "..oTtttttttto...",
    ".obbboooobbbo...",
    ".obbo....obbbo..",
    "..oo.....ooooo..",
  ],
};

function facingEachWay(up: string[], down: string[], right: string[]) {
  return { up, down, right, left: mirrored(right) };
}

const poses = [
  ...frontLegs.map((legs, beat) =>
    facingEachWay([...back, ...legs], [...front, ...legs], [...side, ...(sideBodies[beat] ?? [])]),
  ),
  facingEachWay(lunges.up, lunges.down, lunges.right),
];

const painted = new Map<string, PixelArt>();

/** The 8-bit swordsman, 16 by 16. Poses 0 and 1 are his two strides, and 2 is his lunge. */
export function swordsman(facing: WalkDirection, pose: number, [l, t, T]: Tunic): PixelArt {
  const key = `${facing}${pose}${t}`;
  const art = painted.get(key) ?? {
    palette: { ...inks, l, t, T },
    rows: poses[pose]?.[facing] ?? [],
  };
  painted.set(key, art);
  return art;
}

/** Pointing right, along the line 6 pixels down that the game takes for the sword's centre. */
const blade = [
  "................",
  "................",
  "....o...........",
  "...oyo..........",
  "ooooyoooooooooo.",
  "obbbywwwwwwwwwwo",
  "obbbymmmmmmmmmmo",
  "ooooyoooooooooo.",
  "...oyo..........",
  "....o...........",
  ...Array<string>(6).fill("................"),
];
const pointingDown = blade.map((_, x) => blade.map((row) => row[x]).join(""));

export const swords: Readonly<Record<WalkDirection, PixelArt>> = {
  right: { palette: inks, rows: blade },
  left: { palette: inks, rows: mirrored(blade) },
  down: { palette: inks, rows: pointingDown },
  up: { palette: inks, rows: pointingDown.toReversed() },
};
