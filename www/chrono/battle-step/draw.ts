import type { BattleStepAnswer } from "#wasm";
import { hex } from "../../shared/attributes/text.ts";
import type { Point, Rect } from "../../shared/stage/geometry.ts";
import type { Pen } from "../../shared/stage/pen.ts";
import { bearing, towards } from "../compass.ts";

/** The stage's units to one of the console's pixels. */
const UNIT = 10;
const DIAL = 104;
const ORIGIN = { x: 0, y: 0 };

export const WORLD = { x: -124, y: -124, width: 248, height: 248 };

export function dialAt(direction: number): Point {
  const { x, y } = towards(ORIGIN, direction, DIAL);
  return { x: Math.round(x) + 0, y: Math.round(y) + 0 };
}

function middle(x: number, y: number): Point {
  return { x: x * UNIT, y: y * UNIT };
}

function square(x: number, y: number): Rect {
  return { ...middle(x - 0.5, y - 0.5), width: UNIT, height: UNIT };
}

export function drawStep(pen: Pen, answer: BattleStepAnswer, everyDirection: boolean): void {
  const { direction, scale, outline, x, y } = answer;
  pen.shape({ stroke: "line", width: 1, opacity: 0.7 }, (context) => {
    for (let row = -8; row <= 8; row++) {
      for (let column = -8; column <= 8; column++) {
        const cell = square(column, row);
        if (Math.hypot(column, row) < 9.5) context.rect(cell.x, cell.y, UNIT, UNIT);
      }
    }
  });
  if (everyDirection) {
    pen.shape({ fill: "game", opacity: 0.22 }, (context) => {
      for (const end of outline) {
        const cell = square(end.x, end.y);
        context.rect(cell.x, cell.y, UNIT, UNIT);
      }
    });
  }
  pen.circle(ORIGIN, scale * UNIT, { stroke: "truth" });
  const dial = towards(ORIGIN, direction, DIAL);
  pen.line([ORIGIN, dial], { stroke: "muted", dashed: true, width: 1 });
  pen.rect(square(x.pixels, y.pixels), { fill: "game", opacity: 0.6 });
  pen.arrow(ORIGIN, middle(x.pixels, y.pixels), "game", { halo: true });
  pen.dot(middle(x.unrounded, y.unrounded), 4.5, "truth");
  pen.dot(ORIGIN, 4, "text");
  for (const axis of everyDirection ? [0, 64, 128, 192] : []) {
    const { x: across = 0, y: down = 0 } = outline[axis] ?? {};
    const inside = towards(ORIGIN, axis, 5.2 * UNIT);
    const text = `${Math.abs(across + down)} ${bearing(axis)}`;
    pen.label(text, inside, { color: "game", bold: true, size: 13, dy: axis % 128 ? 0 : -14 });
  }
  pen.circle(dial, 17 * pen.pixel, { fill: "surface", stroke: "accent", width: 2.5 });
  pen.label(hex(direction), dial, { color: "text", bold: true });
}
