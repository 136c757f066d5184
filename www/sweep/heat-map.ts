import type { TemplateResult } from "lit";
import { clamp, type Point, type Rect } from "../shared/stage/geometry.ts";
import type { Pen } from "../shared/stage/pen.ts";
import { stage } from "../shared/stage/stage.ts";
import { cellImage, type Rgba } from "./colors.ts";

export interface MapAxis {
  readonly name: string;
  /** The value of a column or row, as text. */
  text(index: number): string;
}

export interface Legend {
  readonly name: string;
  readonly least: string;
  readonly most: string;
  /** `share` runs from 0 to 1. */
  colorAt(share: number): Rgba;
}

export interface HeatMapOptions {
  readonly label: string;
  readonly x: MapAxis;
  readonly y: MapAxis;
  /** A `cellImage`, for the theme in use. */
  image(scheme: "light" | "dark"): HTMLCanvasElement;
  legends(scheme: "light" | "dark"): readonly Legend[];
  /** The cells in view. */
  readonly window: Rect;
  /** A cell with a handle on it. */
  readonly marker?: Point | undefined;
  /** Draws over the cells. `place` gives the middle of a cell. */
  overlay?(pen: Pen, place: (cell: Point) => Point): void;
  onPick(cell: Point): void;
  onHover(cell: Point | undefined): void;
}

const WORLD: Rect = { x: 0, y: 0, width: 340, height: 372 };
const PLOT: Rect = { x: 48, y: 10, width: 280, height: 280 };
const LEGEND_TOP = 344;
const LEGEND_GAP = 20;
const TICKS = 4;

/** Cells in colour, with axes and a legend. */
export function heatMap(options: HeatMapOptions): TemplateResult {
  const { window, marker, label, onPick, onHover } = options;
  const scale = { x: PLOT.width / window.width, y: -PLOT.height / window.height };
  const offset = {
    x: PLOT.x + (0.5 - window.x) * scale.x,
    y: PLOT.y + PLOT.height + (0.5 - window.y) * scale.y,
  };
  const place = ({ x, y }: Point): Point => ({
    x: x * scale.x + offset.x,
    y: y * scale.y + offset.y,
  });
  const max = { x: window.x + window.width - 1, y: window.y + window.height - 1 };
  const cellAt = (at: Point | undefined): Point | undefined => {
    if (!at) return undefined;
    const [x, y] = [
      Math.round((at.x - offset.x) / scale.x) + 0,
      Math.round((at.y - offset.y) / scale.y) + 0,
    ];
    return x === clamp(x, window.x, max.x) && y === clamp(y, window.y, max.y)
      ? { x, y }
      : undefined;
  };
  return stage({
    label,
    world: WORLD,
    height: 520,
    handles: marker
      ? [{ name: "Marker", at: marker, scale, offset, min: window, max, move: onPick }]
      : [],
    onHover: (at) => onHover(cellAt(at)),
    onTap(at) {
      const cell = cellAt(at);
      if (cell) onPick(cell);
    },
    draw(pen) {
      drawCells(pen, options, place);
      drawAxes(pen, options, place);
      drawLegends(pen, options.legends(pen.scheme));
      if (marker)
        pen.circle(place(marker), Math.max(scale.x * 0.75, 4 * pen.pixel), {
          stroke: "text",
          width: 2,
          halo: true,
        });
    },
  });
}

function drawCells(
  pen: Pen,
  { image, window, overlay }: HeatMapOptions,
  place: (cell: Point) => Point,
): void {
  const { context } = pen;
  const cells = image(pen.scheme);
  const top = cells.height - window.y - window.height;
  context.save();
  context.beginPath();
  context.rect(PLOT.x, PLOT.y, PLOT.width, PLOT.height);
  context.clip();
  context.drawImage(
    cells,
    window.x,
    top,
    window.width,
    window.height,
    PLOT.x,
    PLOT.y,
    PLOT.width,
    PLOT.height,
  );
  overlay?.(pen, place);
  context.restore();
  pen.rect(PLOT, { stroke: "line", width: 1 });
}

/** Evenly spaced indices, the first and last among them. */
export function ticks(first: number, length: number): number[] {
  const all = Array.from(
    { length: TICKS + 1 },
    (_, tick) => first + Math.min(Math.floor((tick * length) / TICKS), length - 1),
  );
  return [...new Set(all)];
}

function drawAxes(pen: Pen, { x, y, window }: HeatMapOptions, place: (cell: Point) => Point): void {
  const bottom = PLOT.y + PLOT.height;
  const style = { color: "muted", size: 11 } as const;
  for (const column of ticks(window.x, window.width)) {
    const at = { x: place({ x: column, y: 0 }).x, y: bottom };
    pen.line([at, { ...at, y: bottom + 3 }], { stroke: "muted", width: 1 });
    pen.label(x.text(column), at, { ...style, dy: 13 });
  }
  for (const row of ticks(window.y, window.height)) {
    const at = { x: PLOT.x, y: place({ x: 0, y: row }).y };
    pen.line([at, { ...at, x: PLOT.x - 3 }], { stroke: "muted", width: 1 });
    pen.label(y.text(row), at, { ...style, align: "right", dx: -5 });
  }
  pen.label(x.name, { x: PLOT.x + PLOT.width / 2, y: bottom }, { dy: 28 });
  pen.label(y.name, { x: 0, y: PLOT.y + PLOT.height / 2 }, { upright: true, dx: 8 });
}

function drawLegends(pen: Pen, legends: readonly Legend[]): void {
  const width = (PLOT.width - LEGEND_GAP * (legends.length - 1)) / legends.length;
  for (const [index, { name, least, most, colorAt }] of legends.entries()) {
    const bar = { x: PLOT.x + index * (width + LEGEND_GAP), y: LEGEND_TOP, width, height: 8 };
    pen.context.drawImage(
      cellImage(64, 1, (step) => colorAt(step / 63)),
      bar.x,
      bar.y,
      bar.width,
      bar.height,
    );
    pen.rect(bar, { stroke: "line", width: 1 });
    const below = { y: bar.y + bar.height };
    pen.label(name, { x: bar.x + width / 2, ...below }, { size: 11, dy: 10 });
    pen.label(least, { x: bar.x, ...below }, { color: "muted", size: 11, align: "left", dy: 10 });
    pen.label(
      most,
      { x: bar.x + width, ...below },
      { color: "muted", size: 11, align: "right", dy: 10 },
    );
  }
}
