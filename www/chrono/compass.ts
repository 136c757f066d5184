import type { BattleAim, BattleBox } from "#wasm";
import { hex } from "../shared/attributes/text.ts";
import type { Point, Rect } from "../shared/stage/geometry.ts";

const STRAIGHT = ["right", "down", "left", "up"];
const SLANTED = ["down and right", "down and left", "up and left", "up and right"];

/** A direction in words, such as "down and left". */
export function bearing(direction: number): string {
  return (direction % 64 === 0 ? STRAIGHT : SLANTED)[direction >> 6] ?? "";
}

/** Where to draw the end of an arrow along a direction. */
export function towards(from: Point, direction: number, length: number): Point {
  const radians = (direction * Math.PI) / 128;
  return { x: from.x + length * Math.cos(radians), y: from.y + length * Math.sin(radians) };
}

/** "+6", "−4", "0". */
export function signed(value: number, digits = 0): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value < 0 ? "−" : "+") + size;
}

/** The sum that mirrors the table's entry into the target's quadrant, such as "$80 − $2B = $55". */
export function mirroring({ right, down, base, direction }: BattleAim): string {
  if (right && down) return `${hex(base)} as it is`;
  const from = right ? "$100" : "$80";
  return `${from} ${right || down ? "−" : "+"} ${hex(base)} = ${hex(direction)}`;
}

/** The pixels that a box covers, its edges included. One whose bottom has wrapped has no height. */
export function rectOf({ left, top, right, bottom }: BattleBox): Rect {
  return { x: left, y: top, width: right - left + 1, height: Math.max(bottom - top, 0) + 1 };
}
