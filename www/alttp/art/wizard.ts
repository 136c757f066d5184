import type { PixelArt } from "../../shared/stage/pixel-art.ts";
import { symmetric } from "./compose.ts";

const palette = {
  o: "#2a2238",
  l: "#b08ae8",
  p: "#8257c8",
  P: "#573a94",
  y: "#f7cf5c",
  Y: "#c58a34",
  d: "#1c1630",
  e: "#8ff5ff",
  w: "#f4f1fa",
  W: "#bdb6d4",
  s: "#a9d6c8",
};

const hat = [
  "..............ooo.......",
  "............oolpPo......",
  "...........olppPoyo.....",
  "..........olppPo.o......",
  ".........olpppPo........",
  ".........olpyppPo.......",
  "........olpyyypPo.......",
  "........olppyppPPo......",
  "...ooo.oyyyyyyyYYo.ooo..",
  "..olllooYYYYYYYYYoopPPo.",
  "...opplllppppppppppPPo..",
  "....ooPPPPPPPPPPPPPoo...",
];

const resting = symmetric([
  "......oodddd",
  "......oWdeed",
  ".....ooWdddw",
  "....olpoWwww",
  "...olppowwWd",
  "...olppoWwww",
  "..olppPPowww",
  "..olppPPoWww",
  "..oyyyyoPoWw",
  "...ossopPPow",
  "...ossoppPyo",
  "....oolppPyY",
  "....olpppPyY",
  "...olppppPyY",
  "...oyyyyyyyY",
  "....oooooooo",
]);

const casting = symmetric([
  ".oo...oodddd",
  "osso..oWdeed",
  "osso.ooWdddw",
  "oyyyolpoWwww",
  "olpplppowwWd",
  "olpppppoWwww",
  ".olpppPPowww",
  ".oPpPoPPoWww",
  "..oPoolpPoWw",
  "...o.olpPPow",
  ".....olppPyo",
  "....olpppPyY",
  "....olpppPyY",
  "...olppppPyY",
  "...oyyyyyyyY",
  "....oooooooo",
]);

/** Where the wizard's picture starts, from a sprite's position. */
export const WIZARD_OFFSET = { x: -4, y: -12 };

export const wizard: Record<"resting" | "casting", PixelArt> = {
  resting: { palette, rows: [...hat, ...resting] },
  casting: { palette, rows: [...hat, ...casting] },
};
