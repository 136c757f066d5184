import { figure } from "../../../shared/attributes/text.ts";
import type { Point, Rect } from "../../../shared/stage/geometry.ts";
import type { Pen } from "../../../shared/stage/pen.ts";

/** Turns a chart's values into screen pixels. */
export type Plot = (x: number, y: number) => Point;

/** Draws a chart's grid from (0, 0) to `most`, with a line and a number at each of `levels`. */
export function plot(
  pen: Pen,
  area: Rect,
  most: Point,
  title: string,
  levels: readonly number[],
): Plot {
  const at: Plot = (x, y) => ({
    x: area.x + (x / most.x) * area.width,
    y: area.y + (1 - y / most.y) * area.height,
  });
  for (const level of levels) {
    pen.line([at(0, level), at(most.x, level)], { stroke: "line", width: 1 });
    pen.label(figure(level), at(0, level), { color: "muted", align: "right", dx: -5, size: 11 });
  }
  pen.label(title, { x: 0, y: area.y - 14 }, { color: "muted", align: "left" });
  return at;
}
