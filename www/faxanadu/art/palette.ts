import type { PixelArt } from "../../shared/stage/pixel-art.ts";

/** Capitals are the shades. */
const palette = {
  k: "#15101f",
  s: "#f5c096",
  S: "#cf8a62",
  w: "#faf5e8",
  W: "#bdb8c9",
  g: "#7c7893",
  y: "#f7cd4f",
  Y: "#bd8429",
  r: "#dc4a3d",
  R: "#92283a",
  b: "#5794e6",
  B: "#3352a3",
  l: "#d3ee8a",
  e: "#74c653",
  E: "#37813f",
  n: "#a86d3e",
  N: "#653d26",
  o: "#b8f5dc",
  m: "#3fc4b0",
  M: "#217a80",
  p: "#a56fdb",
  P: "#643c96",
  c: "#9bf0f5",
  "1": "#211f33",
  "2": "#29273e",
  "3": "#302e48",
  "4": "#3b3441",
  "5": "#62586a",
  "6": "#7d7281",
  "7": "#a0949d",
};

/** A picture, from rows separated by blanks. Everyone faces right. */
export function drawing(rows: string): PixelArt {
  return { palette, rows: rows.trim().split(/\s+/) };
}
