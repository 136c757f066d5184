import type { PixelArt } from "../../shared/stage/pixel-art.ts";

export const GROUND = {
  grass: "#7cb35f",
  shade: "#669b52",
  plateau: "#41704a",
  rim: "#c9a06a",
  edge: "#5a3d2b",
};

const grass = { g: "#6aa154", l: "#92c46f" };

export const TUFTS: readonly PixelArt[] = [
  { palette: grass, rows: ["g...g", "g.g.g", ".ggg."] },
  { palette: grass, rows: ["l..", "l.l", ".l."] },
  { palette: grass, rows: ["..g.", "g.g.", ".g.g"] },
  { palette: grass, rows: ["ll...", "...ll"] },
];

export const SCRUB: PixelArt = {
  palette: { d: "#335c3f", l: "#548653" },
  rows: ["..lll...", ".l...l..", "l..ll.l.", "d.l..l.d", ".dd..dd.", "...dd..."],
};

/** Tiles from side to side. */
export const CLIFF: PixelArt = {
  palette: {
    g: GROUND.plateau,
    v: "#2f5439",
    l: "#dcb57c",
    m: "#bf9060",
    d: "#936844",
    k: "#5a3d2b",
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
    k: "#2c5234",
    v: "#3f8446",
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
