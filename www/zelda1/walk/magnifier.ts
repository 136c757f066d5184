import { clamp, type Point, plus, type Rect } from "../../shared/stage/geometry.ts";
import type { Pen } from "../../shared/stage/pen.ts";
import { MODES } from "./modes.ts";
import type { Walked } from "./room.ts";

const SIZE = 11;
const MARGIN = 1;

/** The pixels round Link's start, sliding along only once he gets to the edge of them. */
export function magnifierWindow({ link: { at, fromStart } }: Walked): Rect {
  const start = plus(at, fromStart, -1);
  const first = (wanted: number, now: number): number =>
    clamp(wanted, now - (SIZE - 1 - MARGIN), now - MARGIN);
  return { x: first(start.x - 7, at.x), y: first(start.y - 8, at.y), width: SIZE, height: SIZE };
}

/** One square a pixel: tinted where Link has been, and solid where a correction took him. */
export function drawMagnifier(pen: Pen, { link, tracks }: Walked): void {
  const { world } = pen;
  const { ink } = MODES[link.mode];
  const square = (at: Point): Rect => ({ ...at, width: 1, height: 1 });
  const middle = (at: Point): Point => plus(at, { x: 0.5, y: 0.5 });
  pen.clear("surface");
  for (let offset = 0; offset < SIZE; offset++) {
    const column = { ...world, x: world.x + offset, width: 1 };
    const row = { ...world, y: world.y + offset, height: 1 };
    for (const [line, place] of [
      [column, column.x],
      [row, row.y],
    ] as const) {
      if (place % 8 === 0 && !link.subpixels) pen.rect(line, { fill: "muted", tint: 0.16 });
      pen.rect(line, { stroke: "line", width: 0.5 });
    }
  }
  for (const pixel of tracks.flatMap(({ path }) => path)) {
    pen.rect(square(pixel), { fill: ink, tint: pixel.corrected ? 0.95 : 0.3 });
  }
  pen.circle(middle(plus(link.at, link.fromStart, -1)), 0.3, { stroke: "text", width: 1.25 });
  pen.rect(square(link.at), { stroke: "text", width: 2 });
}
