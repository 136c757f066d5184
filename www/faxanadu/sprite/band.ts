import { html, type TemplateResult } from "lit";
import type { SpriteMark, SpriteView } from "#wasm";
import type { Pen } from "../../shared/stage/pen.ts";
import { stage } from "../../shared/stage/stage.ts";
import { phaseName, rowAt } from "./rows.ts";

/** The frames that the band spans: a little more than the hopper's cycle. */
export const BAND_FRAMES = 120;
const HEIGHT = 34;
const MARGIN = 4;

export interface Band {
  readonly view: SpriteView;
  readonly frame: number;
  /** The frame of the first of `marks`. */
  readonly from: number;
  readonly marks: readonly SpriteMark[];
  seek(frame: number): void;
}

interface Stretch {
  readonly mark: SpriteMark;
  readonly first: number;
  frames: number;
}

function stretchesOf(marks: readonly SpriteMark[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [first, mark] of marks.entries()) {
    const last = stretches.at(-1);
    if (!mark.present) break;
    if (last?.mark.phase === mark.phase && last.mark.running === mark.running) last.frames += 1;
    else stretches.push({ mark, first, frames: 1 });
  }
  return stretches;
}

function draw(pen: Pen, { view, frame, from, marks }: Band): void {
  const perFrame = pen.world.width / BAND_FRAMES;
  const now = (frame - from + 1) * perFrame;
  // The pen's labels have an outline, which is for pictures.
  const { context } = pen;
  context.font = `12px ${getComputedStyle(context.canvas).fontFamily}`;
  context.textBaseline = "middle";
  context.fillStyle = pen.color("text");
  for (const { mark, first, frames } of stretchesOf(marks)) {
    const [x, full] = [first * perFrame, frames * perFrame];
    const box = { x, y: MARGIN, width: full - 1, height: HEIGHT - 2 * MARGIN };
    const opacity = mark.phase % 2 === 0 ? 0.2 : 0.1;
    pen.rect(box, { fill: "game", opacity });
    if (x < now)
      pen.rect({ ...box, width: Math.min(box.width, now - x) }, { fill: "game", opacity });
    const texts = [`${mark.phase} ${phaseName(rowAt(view, mark.running))}`, String(mark.phase)];
    const text = texts.find((it) => context.measureText(it).width + 4 < full);
    if (text)
      context.fillText(
        text,
        x + Math.min(6, (full - context.measureText(text).width) / 2),
        HEIGHT / 2,
      );
  }
  const x = Math.max(now, 1);
  pen.line(
    [
      { x, y: 1 },
      { x, y: HEIGHT - 1 },
    ],
    { stroke: "accent", width: 2 },
  );
}

/** The phases of the frames just past and to come. A tap goes to that frame. */
export function phaseBand(band: Band): TemplateResult {
  const { from, seek } = band;
  return html`<div class="band extra" part="phases">${stage({
    label: `The phases of frames ${from} to ${from + BAND_FRAMES - 1}`,
    height: HEIGHT,
    draw: (pen) => draw(pen, band),
    onTap: ({ x }, { width }) => seek(from + Math.floor((x / width) * BAND_FRAMES)),
  })}</div>`;
}
