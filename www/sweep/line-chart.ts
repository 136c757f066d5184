import type { TemplateResult } from "lit";
import { figure } from "../shared/attributes/text.ts";
import { clamp, type Point, type Rect } from "../shared/stage/geometry.ts";
import type { Pen } from "../shared/stage/pen.ts";
import { stage } from "../shared/stage/stage.ts";
import { type MapAxis, ticks } from "./heat-map.ts";

export interface LineChartOptions {
  readonly x: MapAxis;
  readonly name: string;
  readonly length: number;
  /** NaN leaves a gap. */
  value(index: number): number;
  readonly range: { readonly min: number; readonly max: number };
  readonly marker: number | undefined;
  onPick(index: number): void;
  onHover(index: number | undefined): void;
}

const HEIGHT = 240;
/** With no more cases than this, each gets a dot. */
const MOST_DOTS = 64;

function areaIn({ width }: Rect): Rect {
  return { x: 52, y: 28, width: width - 68, height: HEIGHT - 68 };
}

/** Round values that span `min` to `max`. */
export function levels(min: number, max: number): number[] {
  const rough = (max - min || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(min / step);
  const length = clamp(Math.ceil(max / step) - first + 1, 2, 8);
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/** One value for each case along an axis. */
export function lineChart(options: LineChartOptions): TemplateResult {
  const { x, name, length, onPick, onHover } = options;
  const indexAt = (at: Point, world: Rect): number => {
    const area = areaIn(world);
    return clamp(Math.round(((at.x - area.x) / area.width) * (length - 1)), 0, length - 1);
  };
  return stage({
    label: `A chart of ${name} against ${x.name}.`,
    height: HEIGHT,
    onTap: (at, world) => onPick(indexAt(at, world)),
    onHover: (at, world) => onHover(at && indexAt(at, world)),
    draw: (pen) => draw(pen, options),
  });
}

function draw(pen: Pen, { x, name, length, value, range, marker }: LineChartOptions): void {
  const area = areaIn(pen.world);
  const lines = levels(range.min, range.max);
  const [low = 0, high = 1] = [lines[0], lines.at(-1)];
  const place = (index: number, level: number): Point => ({
    x: area.x + (index / Math.max(length - 1, 1)) * area.width,
    y: area.y + ((high - level) / (high - low)) * area.height,
  });
  for (const level of lines) {
    pen.line([place(0, level), { ...place(0, level), x: area.x + area.width }], {
      stroke: "line",
      width: 1,
    });
    pen.label(figure(level, 3), place(0, level), {
      color: "muted",
      size: 11,
      align: "right",
      dx: -6,
    });
  }
  for (const index of ticks(0, length))
    pen.label(x.text(index), place(index, low), { color: "muted", size: 11, dy: 13 });
  pen.label(x.name, place((length - 1) / 2, low), { dy: 29 });
  pen.label(name, { x: 0, y: 10 }, { align: "left" });
  pen.shape({ stroke: "game", width: 2 }, (context) => {
    for (let index = 0; index < length; index++) {
      const at = place(index, value(index));
      context[Number.isFinite(value(index - 1)) ? "lineTo" : "moveTo"](at.x, at.y);
    }
  });
  for (let index = 0; length <= MOST_DOTS && index < length; index++)
    pen.dot(place(index, value(index)), 3, "game");
  if (marker === undefined) return;
  pen.line([place(marker, low), place(marker, high)], { stroke: "accent", width: 1, dashed: true });
  pen.dot(place(marker, value(marker)), 5, "accent");
}
