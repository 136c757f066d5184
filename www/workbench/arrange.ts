// Adding, choosing, moving and styling marks on the figure's own stage.

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { StageFigure, StageMark, StageMistake } from "#wasm";
import { iconButton } from "../shared/controls/controls.ts";
import { VIEW_TAGS } from "../shared/element/child-tags.ts";
import type { Point, Rect } from "../shared/stage/geometry.ts";
import { properties } from "../shared/stage/properties.ts";
import type { Content } from "../shared/widget/chrome.ts";
import { STAGE_ELEMENTS } from "../stage/elements.ts";
import css from "./arrange.css?inline";
import type { Bench } from "./bench.ts";
import {
  describe,
  elementsOf,
  type Placed,
  stageOf,
  titleOf,
  withAttributes,
  withElement,
  withMark,
  without,
} from "./elements.ts";
import { segments } from "./fields.ts";
import { glyphs } from "./icons.ts";
import { lookPicker, swatches } from "./inspector.ts";
import { MARKS, type MarkKind, move, newMark, resize } from "./placing.ts";
import { Values } from "./values.ts";
import { type Changes, difference, type Work } from "./work.ts";

/** One copy of a mark, and the room that it takes on the stage. */
interface Outline {
  readonly placed: Placed;
  readonly figure: StageFigure;
  readonly box: Rect;
  /** Where its size can be dragged. */
  readonly grip?: Point;
}

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const MOST_OUTLINES = 300;
/** In screen pixels, before a press becomes a drag. */
const SLOP = 4;

export class Arranger {
  /** Whether a press on the stage chooses marks, where otherwise it would play the figure. */
  isOn = false;
  /** The index of the element whose settings are on show. */
  chosen: number | undefined;
  readonly #bench: Bench;
  #drag: { outline: Outline; from: Point; work: Work; isResizing: boolean; by?: Point } | undefined;
  /** The stage's units for each pixel of the screen. */
  #unit = 1;

  constructor(bench: Bench) {
    this.#bench = bench;
    bench.adopt(css);
  }

  reset(): void {
    [this.isOn, this.chosen, this.#drag] = [false, undefined, undefined];
  }

  choose(index: number | undefined): void {
    this.chosen = index;
    const tag = elementsOf(this.#bench.work)[index ?? -1]?.element.tag;
    if (tag && tag in STAGE_ELEMENTS && tag !== "framestep-say") this.#turn(true);
    this.#bench.update();
  }

  mistakesOf(index: number): StageMistake[] {
    const own = this.#staged().findIndex((it) => it.index === index);
    const mistakes = this.#bench.preview.widget?.staging.compiled?.info.mistakes ?? [];
    return mistakes.filter(({ element }) => element === own);
  }

  toolbar(): TemplateResult {
    const hasStage = stageOf(this.#bench.work) !== undefined;
    const mode = this.isOn ? "Arrange" : "Try";
    return html`${hasStage ? segments("Mode", ["Try", "Arrange"], mode, (it) => this.#turn(it === "Arrange")) : nothing}
      <div class="marks" role="group" aria-label="Add to the figure"><span class="muted">Add</span>${MARKS.map(
        (kind) =>
          iconButton(`Add ${/^a/.test(kind) ? "an" : "a"} ${kind}`, glyphs[kind], () =>
            this.#add(kind),
          ),
      )}</div>`;
  }

  /** Lies over the stage. `frame` is the element that it is positioned in. */
  overlay(frame: Element | null): Content {
    const { widget } = this.#bench.preview;
    const stage = widget?.root.querySelector(".scenery > .stage")?.getBoundingClientRect();
    const [size, view] = [widget?.staging.compiled?.info.size, widget?.staging.view];
    if (!this.isOn || !frame || !stage || !size || !view) return nothing;
    const origin = frame.getBoundingClientRect();
    this.#unit = size[0] / stage.width;
    const px = (units: number): string => `${units / this.#unit}px`;
    const at = ({ x, y }: Point) => ({ left: px(x - view.camera[0]), top: px(y - view.camera[1]) });
    const outlines = this.#outlines(view.figures);
    const chosen = outlines.find(({ placed }) => placed.index === this.chosen);
    const button = (outline: Outline): TemplateResult => {
      const { placed, box } = outline;
      const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      // A small mark can be reached on top of a large one.
      const layer = Math.max(1, 999 - Math.round(Math.hypot(box.width, box.height)));
      return html`<button type="button" class="outline" aria-label="Arrange ${titleOf(placed.element)}" aria-pressed=${placed.index === this.chosen}
        ${properties({ ...at(centre), width: px(box.width), height: px(box.height), "z-index": layer })}
        @pointerdown=${(event: PointerEvent) => this.#press(event, outline, false)} @click=${() => this.#pick(placed.index)}
        @keydown=${(event: KeyboardEvent) => this.#key(event, outline)}></button>`;
    };
    const place = {
      left: `${stage.x - origin.x}px`,
      top: `${stage.y - origin.y}px`,
      width: `${stage.width}px`,
      height: `${stage.height}px`,
    };
    const isLow = chosen && chosen.box.y + chosen.box.height / 2 - view.camera[1] > size[1] / 2;
    return html`<div class="overlay" ${properties(place)} @pointermove=${this.#onMove} @pointerup=${this.#onLift} @pointercancel=${this.#onLift}>
      <button type="button" class="ground" aria-label="Arrange the stage" @click=${() => this.#pick(stageOf(this.#bench.work)?.index)}></button>
      ${repeat(outlines, ({ placed, figure }) => `${placed.index} ${figure.i}`, button)}
      ${chosen?.grip ? html`<span class="grip" ${properties(at(chosen.grip))} @pointerdown=${(event: PointerEvent) => this.#press(event, chosen, true)}></span>` : nothing}
      ${chosen && !this.#drag?.by ? html`<div class="styles" ?data-above=${isLow}>${this.#styles(chosen.placed)}</div>` : nothing}
    </div>`;
  }

  /** The elements as the stage numbers them. */
  #staged(): Placed[] {
    return elementsOf(this.#bench.work).filter(({ element }) => !VIEW_TAGS.includes(element.tag));
  }

  #turn(on: boolean): void {
    this.isOn = on;
    if (on) this.#bench.preview.widget?.timeline.pause();
    this.#bench.update();
  }

  #pick(index: number | undefined): void {
    this.choose(index);
    this.#bench.show("stage");
  }

  #add(kind: MarkKind): void {
    const { work, preview, findings } = this.#bench;
    const { compiled, view } = preview.widget?.staging ?? {};
    const [width, height] = compiled?.info.size ?? [256, 224];
    const [x, y] = view?.camera ?? [0, 0];
    const centre = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    const { element } = elementsOf(work)[this.chosen ?? -1] ?? {};
    const on = element?.tag === "framestep-actor" ? element.attributes : undefined;
    const array = findings.rows.find(({ place }) => place.traits.startsWith("bytes"));
    const mark = newMark(kind, centre, on, array?.declared[0] ?? array?.place.name ?? "$0400");
    const [changes, index] = kind === "sentence" ? withElement(work, mark) : withMark(work, mark);
    this.#bench.change(changes);
    this.#pick(index);
  }

  #outlines(figures: readonly StageFigure[]): Outline[] {
    const marks = this.#bench.preview.widget?.staging.compiled?.info.marks ?? [];
    const staged = this.#staged();
    return figures.slice(0, MOST_OUTLINES).flatMap((figure) => {
      const mark = marks[figure.mark];
      const placed = mark && staged[mark.element];
      return placed ? { placed, figure, ...this.#measure(mark, figure) } : [];
    });
  }

  #measure(mark: StageMark, figure: StageFigure): Pick<Outline, "box" | "grip"> {
    const { x, y, scale = 1, extent, words, cells } = figure;
    const around = (width: number, height: number): Rect => ({
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
    });
    const to = (dx: number, dy: number): Pick<Outline, "box" | "grip"> => ({
      box: {
        x: x + Math.min(dx, 0),
        y: y + Math.min(dy, 0),
        width: Math.abs(dx),
        height: Math.abs(dy),
      },
      grip: { x: x + dx, y: y + dy },
    });
    if (mark.kind === "box") return to(...extent);
    if (mark.kind === "arrow") return to(extent[0] * scale, extent[1] * scale);
    if (mark.kind === "circle")
      return { box: around(2 * extent[0], 2 * extent[0]), grip: { x: x + extent[0], y } };
    if (cells) {
      const [across, down] = mark.cell ?? [16, 16];
      return {
        box: {
          x,
          y,
          width: cells.columns * across,
          height: (cells.values.length / cells.columns) * down,
        },
      };
    }
    if (mark.kind === "label") {
      const width = (words.reduce((sum, { text }) => sum + text.length, 0) * 8 + 8) * this.#unit;
      return { box: { ...around(width, 20 * this.#unit), x: x - width * mark.anchor[2] } };
    }
    const wardrobe = this.#bench.preview.widget?.staging.presenter?.scenery.wardrobe;
    return { box: wardrobe?.spriteOf({ ...mark, ...figure }, "light", 0) ?? around(0, 0) };
  }

  #styles({ element, index }: Placed): Content {
    const bench = this.#bench;
    const set = (changes: Changes): void =>
      bench.change(withAttributes(bench.work, index, changes));
    const { look, color, src } = element.attributes;
    const colors = describe(element.tag)?.attributes.color?.choices ?? [];
    return [
      element.tag === "framestep-actor"
        ? lookPicker(src ? "" : look, set)
        : swatches(colors, color, set),
      iconButton("Remove this mark", glyphs.remove, () => this.#remove(index)),
    ];
  }

  #remove(index: number): void {
    this.#bench.change(without(this.#bench.work, index));
    this.choose(undefined);
  }

  #press(event: PointerEvent, outline: Outline, isResizing: boolean): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#drag = {
      outline,
      from: { x: event.clientX, y: event.clientY },
      work: this.#bench.work,
      isResizing,
    };
    this.choose(outline.placed.index);
  }

  readonly #onMove = ({ clientX, clientY }: PointerEvent): void => {
    const drag = this.#drag;
    if (!drag) return;
    const [dx, dy] = [clientX - drag.from.x, clientY - drag.from.y];
    if (!drag.by && Math.hypot(dx, dy) < SLOP) return;
    const { figure, placed } = drag.outline;
    const unit =
      this.#unit /
      (drag.isResizing && placed.element.tag === "framestep-arrow" ? figure.scale || 1 : 1);
    const by = { x: Math.round(dx * unit), y: Math.round(dy * unit) };
    if (by.x === drag.by?.x && by.y === drag.by.y) return;
    drag.by = by;
    this.#apply(drag.work, drag.outline, by, drag.isResizing);
  };

  readonly #onLift = (): void => {
    this.#drag = undefined;
    this.#bench.update();
  };

  #key(event: KeyboardEvent, outline: Outline): void {
    const arrow = ARROWS[event.key];
    if (event.key === "Delete" || event.key === "Backspace") this.#remove(outline.placed.index);
    if (!arrow) return;
    event.preventDefault();
    const stride = event.shiftKey ? 8 : 1;
    this.#apply(this.#bench.work, outline, { x: arrow.x * stride, y: arrow.y * stride }, false);
  }

  /** `work` is the figure as it was when the mark was at `outline`. */
  #apply(work: Work, { placed, figure }: Outline, by: Point, isResizing: boolean): void {
    const bench = this.#bench;
    const values = new Values(bench);
    values.work = work;
    if (isResizing) resize(values, placed, by);
    else move(values, placed, figure, by);
    bench.change(difference(bench.work, values.work), `arrange ${placed.index}`);
    bench.refresh();
  }
}
