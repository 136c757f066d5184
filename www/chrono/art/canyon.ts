import type { PixelArt } from "../../shared/stage/pixel-art.ts";

export const GROUND = {
  grass: "#4f8c4a",
  worn: "#5d934c",
  shade: "#3f7643",
  forest: "#1c3a2c",
  rim: "#a97f52",
  edge: "#4a3226",
};

const grass = { g: "#437d44", l: "#6ba558" };

export const TUFTS: readonly PixelArt[] = [
  { palette: grass, rows: ["g...g", "g.g.g", ".ggg."] },
  { palette: grass, rows: ["l..", "l.l", ".l."] },
  { palette: grass, rows: ["..g.", "g.g.", ".g.g"] },
  { palette: grass, rows: ["ll...", "...ll"] },
];

export const TREETOP: PixelArt = {
  palette: { k: GROUND.forest, d: "#244d35", m: "#2e6140", l: "#42804b" },
  rows: [
    ".....kkkkk......",
    "...kkllllmkk....",
    "..klllmlmmmmkk..",
    ".kllmmmmmllmmdk.",
    ".klmmmmmllmmmdk.",
    "klmmllmmmmmmdddk",
    "kmmllmmmdmmmmddk",
    "kmmmmmmddmlmmddk",
    "kdmmmdmmmmmmdddk",
    "kdmmddmmmmddmddk",
    ".kdddmmdmddddkk.",
    ".kkddddddddddk..",
    "...kdddkkdddk...",
    "....kkk..kkk....",
  ],
};

/** Tiles from side to side. */
export const CLIFF: PixelArt = {
  palette: {
    g: GROUND.forest,
    v: "#2e6140",
    l: "#cfa66f",
    m: "#a97f52",
    d: "#7f5a3c",
    k: GROUND.edge,
  },
  rows: [
    "gggggggggggggggg",
    "gvggggvvggggvggg",
    "vkvggvkkvvgvkvvv",
    "klkvvkllkkvkdkkk",
    "llmkkdllmmkdkllm",
    "lmmmdklmmmmdklmm",
    "lmmmdklmmmddklmm",
    "mmmddklmmmdklmmm",
    "dmmdklmmmmdklmmd",
    "kdddkmmmmddkmddk",
    "lkkkddmmdddkdkkl",
    "mllmkkddddkkkllm",
    "mmmmdkkkkkllkmmm",
    "mmmddkllmklmdkmm",
    "ddddkdmmddkddkdd",
    "kkkkkkkkkkkkkkkk",
  ],
};

export const ROCK: PixelArt = {
  palette: {
    k: "#3d3a4a",
    w: "#e6e2dc",
    l: "#bfbab8",
    m: "#98939b",
    d: "#716d7e",
    g: GROUND.shade,
  },
  rows: [
    "................",
    ".....kkkkk......",
    "...kkwwwllkk....",
    "..kwwwllllmmk...",
    ".kwwllllllmmmk..",
    ".kwlllllmlmmdk..",
    "kwlllllmdmmmddk.",
    "klllllmdlmmmddk.",
    "klllmmmdmmmkkkk.",
    "klmmmmmmmmkwllmk",
    "kmmmmmmmmkwllmdk",
    "kdmmmmmddklmmmdk",
    "kddddddddkmmdddk",
    "gkddddddddkdddkg",
    "ggkkkkkkkkkkkkgg",
    "..gggggggggggg..",
  ],
};

export const FLOWERS: PixelArt = {
  palette: {
    k: "#1c3a2c",
    v: "#2e6b3f",
    l: "#62ad55",
    p: "#ff8fb8",
    w: "#fff6fa",
    y: "#ffd23e",
    g: GROUND.shade,
  },
  rows: [
    "....p...........",
    "...pypkkkk.w....",
    "..kkplllvvwyw...",
    ".kllvvllvvvwkk..",
    ".klvvvvvpvvvlvk.",
    "kvvwvvvpypvvvvk.",
    "klwywvlvpvvlpvvk",
    "klvwvllvvvvpypvk",
    "kvvvvvvvwvvvpvvk",
    "kvlpvvvwywvvvvvk",
    "kvpypvlvwvvlwvvk",
    "kvvpvvvvvvvwywk.",
    ".kvvvkvvvkvvwvk.",
    "gkkvvvkvvvkvvkkg",
    "gggkkkkkkkkkkggg",
    "..gggggggggggg..",
  ],
};
