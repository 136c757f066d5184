import type { WalkLinkView, WalkRect, WalkTrack } from "#wasm";
import { distance, type Point, plus } from "../../shared/stage/geometry.ts";
import type { Ink, Pen } from "../../shared/stage/pen.ts";
import { MODES } from "./modes.ts";

/** Trails and grids go through the middle of a 16 by 16 picture. */
export const CENTRE = { x: 8, y: 8 };

/** Clips what is drawn next to the cells that can be walked on. */
export function keepToFloor({ context }: Pen, cells: readonly string[]): void {
  context.beginPath();
  for (const [row, characters] of cells.entries()) {
    for (const { index, 0: run } of characters.matchAll(/[.s]+/g)) {
      context.rect(8 * index, 8 * row, 8 * run.length, 8);
    }
  }
  context.clip();
}

export function drawGrid(
  pen: Pen,
  first: number,
  spacing: number,
  stroke: Ink,
  opacity: number,
): void {
  const { width, height } = pen.world;
  pen.shape({ stroke, width: 1, opacity }, (context) => {
    for (let at = first; at < Math.max(width, height); at += spacing) {
      context.moveTo(at, 0);
      context.lineTo(at, height);
      context.moveTo(0, at);
      context.lineTo(width, at);
    }
  });
}

/** The path of Link's centre, thicker where he was being corrected. */
export function drawTrail(pen: Pen, tracks: readonly WalkTrack[], stroke: Ink): void {
  const trace = (onlyCorrected: boolean) => (context: CanvasRenderingContext2D) => {
    let from: Point | undefined;
    for (const { at, path } of tracks) {
      for (const to of path) {
        // After a drag, the frame before ends somewhere else.
        if (from && distance(from, to) < 2 && (to.corrected || !onlyCorrected)) {
          context.moveTo(from.x + CENTRE.x, from.y + CENTRE.y);
          context.lineTo(to.x + CENTRE.x, to.y + CENTRE.y);
        }
        from = to;
      }
      from = at;
    }
  };
  pen.shape({ stroke, width: 2, opacity: 0.55 }, trace(false));
  pen.shape({ stroke, width: 6 }, trace(true));
}

/** A ring round the corner that Link is stuck on. */
export function drawSnag(pen: Pen, { events, probes }: WalkLinkView): void {
  const corner = probes.find(({ solid }) => solid);
  if (!corner || !events.some(({ kind }) => kind === "snagged")) return;
  pen.circle(corner.at, 4.5, { stroke: "warning", width: 2.5, halo: true });
}

export function drawFeet(pen: Pen, { feet, rounding: cut, probes, mode }: WalkLinkView): void {
  const { ink } = MODES[mode];
  const [left, top, right, bottom] = [feet.x, feet.y, feet.x + feet.width, feet.y + feet.height];
  const corners = [
    [left, top + cut],
    [left + cut, top],
    [right - cut, top],
    [right, top + cut],
    [right, bottom - cut],
    [right - cut, bottom],
    [left + cut, bottom],
    [left, bottom - cut],
  ] as const;
  pen.shape({ stroke: ink, fill: ink, tint: 0.2, width: 2, halo: true }, (context) => {
    for (const [x, y] of corners) context.lineTo(x, y);
    context.closePath();
  });
  for (const { at, solid } of probes)
    pen.dot(plus(at, { x: 0.5, y: 0.5 }), 4, solid ? "warning" : "good");
}

/** One outline round all the places where a swing would hit. */
export function drawReach(pen: Pen, { reach, mode, swing }: WalkLinkView): void {
  const { ink } = MODES[mode];
  const trace = (context: CanvasRenderingContext2D): void => {
    for (const { x, y, width, height } of reach) context.rect(x, y, width, height);
  };
  pen.shape({ fill: ink, tint: swing?.canHit ? 0.32 : 0.16 }, trace);
  pen.context.save();
  for (const part of reach) excludeInside(pen, part);
  pen.shape({ stroke: ink, width: 3 }, trace);
  pen.context.restore();
}

function excludeInside({ context, world }: Pen, part: WalkRect): void {
  context.beginPath();
  for (const { x, y, width, height } of [world, part]) context.rect(x, y, width, height);
  context.clip("evenodd");
}
