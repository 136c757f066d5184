import type { WalkDirection } from "#wasm";
import { mirrored } from "../../alttp/art/compose.ts";
import type { PixelArt } from "../../shared/stage/pixel-art.ts";

/** A tunic's light, middle and dark shades. */
export type Tunic = readonly [string, string, string];

const inks = {
  o: "#2a2238",
  s: "#ffd9b0",
  c: "#f59a86",
  h: "#f5cd62",
  H: "#c9923a",
  b: "#7a4c2c",
  y: "#f7cf5c",
  w: "#ffffff",
  m: "#b4c8e8",
};

/** He fills his 16 pixels from side to side, so that what he catches on can be seen. */
const front = [
  ".....oooooo.....",
  "...oollllttoo...",
  "..olllttttttTo..",
  ".oTTTTTTTTTTTTo.",
  ".ohhhhshhhshhHo.",
  "ooHhsssshssshHoo",
  "osHssossssossHso",
  ".ooscossssocsoo.",
  "...osssssssso...",
  ".oootltttttTooo.",
  "osoltlttttttToso",
  "ossobbbyybbbosso",
  ".ooottttttttooo.",
];

const back = [
  ".....oooooo.....",
  "...oollllttoo...",
  "..olllttttttTo..",
  ".olltttttttttTo.",
  ".olttttttttttTo.",
  "ooTTTTtttTTTTToo",
  "osHhhhhTtThhhHso",
  ".ooHhhhhTThhHoo.",
  "...oHHHHHTHHo...",
  ".oootltttttTooo.",
  "osoltlttttttToso",
  "ossobbbbbbbbosso",
  ".ooottttttttooo.",
];

const side = [
  ".....oooooo.....",
  "..ooolllltto....",
  ".ollllttttttoo..",
  "oyoTTTTTTTTTTTo.",
  ".ooHhhhhshhshho.",
  "..oHhhhssssssoo.",
  "..oHhssHsssosso.",
  "..oHHhsHsscossso",
  "...oHHhssssssoo.",
  "...ooTtttttooo..",
];

const frontLegs = [
  ["..obbbboobbbo...", "..obbbbo.ooo....", "...oooo........."],
  ["...obbboobbbbo..", "....ooo.obbbbo..", ".........oooo..."],
];

const sideBodies = [
  [
    "..oTTtollttto...",
    "..obbbossobyo...",
    "..oTTttootttto..",
    "...oooobbbooo...",
    ".....obbbbbo....",
    ".....ooooooo....",
  ],
  [
    "..oTTttolllooo..",
    "..obbbbbooosso..",
    "..oTTtttttoooo..",
    ".obbboooobbbo...",
    ".obbbo..obbbbo..",
    "..ooo...oooooo..",
  ],
];

const lunges = {
  up: [
    ...back.slice(0, 9),
    "..ootltttttTooo.",
    "...otlttttttToso",
    "...obbbbbbbbosso",
    "..oottttttttooo.",
    ".obbbboooobbbbo.",
    ".obbbbo..obbbbo.",
    "..oooo....oooo..",
  ],
  down: [
    "................",
    ...front.slice(0, 9),
    "..ootltttttTooo.",
    "..oTtlltttttToso",
    "..obbboobbbbosso",
    ".obbbossobbbbbo.",
    ".obbbossoobbbbo.",
    "..ooo.oo..oooo..",
  ],
  right: [
    ...side.slice(0, 8),
    "...oHHhsssssooo.",
    "...ooTtttlllosso",
    "..oTTtttoooooooo",
    "..obbbbbbbyo....",
    ".ooTTttttttto...",
    "obbboooooobbbo..",
    "obbo.....obbbbo.",
    ".oo......oooooo.",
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
