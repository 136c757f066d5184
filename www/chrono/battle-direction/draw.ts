import type { BattleAim, BattleDirectionAnswer } from "#wasm";
import { distance, type Rect } from "../../shared/stage/geometry.ts";
import type { Ink, Pen } from "../../shared/stage/pen.ts";
import { towards } from "../compass.ts";

const CELL = 8;
const SIDE = 32;
const SHORTEST_ARROW = 40;
/** The least width of a cell, in screen pixels, that its number is legible in. */
const LEGIBLE = 14;

export function drawDirection(
  pen: Pen,
  answer: BattleDirectionAnswer,
  table: boolean,
  python: boolean,
): void {
  const { aim, direction } = answer;
  const { source, target } = aim;
  if (table) drawTable(pen, answer);
  const length = Math.max(distance(source, target), SHORTEST_ARROW);
  const arrow = (heading: number, ink: Ink, name: string): void => {
    pen.arrow(source, towards(source, heading, length), ink, { halo: true });
    const beyond = towards(source, heading, length + 30 * pen.pixel);
    pen.label(name, beyond, { color: ink, bold: true, size: 13, dx: 12 * Math.sign(aim.dx) });
  };
  if (python && answer.python !== aim.direction) arrow(answer.python, "warning", "Python");
  pen.line([source, target], { stroke: "truth", width: 2, halo: true });
  arrow(direction, "game", "game");
  pen.dot(source, 5, "text");
  pen.dot(target, 4, "truth");
  const above = aim.down ? -32 : 32;
  pen.label("source", source, { dy: above, bold: true });
  pen.label("target", target, {
    dy: -above,
    bold: true,
    color: "truth",
  });
}

/** The pixels that a cell covers, in the quadrant that `right` and `down` name. */
function cellRect(
  { source }: BattleAim,
  column: number,
  row: number,
  right: boolean,
  down: boolean,
): Rect {
  const start = (from: number, index: number, forwards: boolean): number =>
    forwards ? from - 0.5 + index * CELL : from + 0.5 - (index + 1) * CELL;
  return {
    x: start(source.x, column, right),
    y: start(source.y, row, down),
    width: CELL,
    height: CELL,
  };
}

/** One table, mirrored four ways round the source. The target's quadrant is the strong one. */
function drawTable(pen: Pen, { aim, table }: BattleDirectionAnswer): void {
  const { context, pixel } = pen;
  context.save();
  context.beginPath();
  context.rect(0, 0, 256, 256);
  context.clip();
  context.font = `${8.5 * pixel}px sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const right of [false, true]) {
    for (const down of [false, true]) {
      const active = right === aim.right && down === aim.down;
      for (const [index, entry] of table.entries()) {
        const { x, y } = cellRect(aim, index % SIDE, Math.floor(index / SIDE), right, down);
        if (x < -CELL || x > 256 || y < -CELL || y > 256) continue;
        context.globalAlpha = (active ? 1 : 0.3) * (0.07 + Math.min(entry, 64) / 170);
        context.fillStyle = pen.color(active ? "accent" : "muted");
        context.fillRect(x + pixel / 2, y + pixel / 2, CELL - pixel, CELL - pixel);
        if (!active || CELL < LEGIBLE * pixel) continue;
        context.globalAlpha = 0.7;
        context.fillStyle = pen.color("text");
        context.fillText(String(entry), x + CELL / 2, y + CELL / 2 + pixel / 2);
      }
    }
  }
  context.restore();
  pen.rect(cellRect(aim, aim.column, aim.row, aim.right, aim.down), { stroke: "game", width: 2 });
}
