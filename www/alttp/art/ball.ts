import type { PixelArt } from "../../shared/stage/pixel-art.ts";
import { symmetric } from "./compose.ts";

const quarters = [
  ["........", ".......c", "......aa", "....aabb", "...abbbc", "...abccw", "..abbcww", ".cabcwww"],
  ["........", "........", "..c...aa", "....aabb", "...abbcc", "...abcww", "..abcwww", "..abcwww"],
];

/** Two frames of a twinkling ball, 16 by 16, from its rim colour to its glow. */
export function energyBall(rim: string, body: string, glow: string): [PixelArt, PixelArt] {
  const palette = { a: rim, b: body, c: glow, w: "#ffffff" };
  return quarters.map((quarter) => {
    const top = symmetric(quarter);
    return { palette, rows: [...top, ...[...top].reverse()] };
  }) as PixelArt[] as [PixelArt, PixelArt];
}

export const plainBall = energyBall("#b8430f", "#f58a2a", "#ffd98a");
export const blueBall = energyBall("#2447b8", "#4c8cf5", "#b5e0ff");
