import type { StageInfo, StageMark, StageMistake } from "#wasm";
import { shorten } from "../shared/attributes/attribute.ts";
import type { ChildElement } from "../shared/attributes/children.ts";
import { listOf } from "../shared/attributes/text.ts";
import type { Pen } from "../shared/stage/pen.ts";
import { imageOf } from "../shared/stage/pixel-art.ts";
import { BACKDROPS, LOOKS } from "./cast/index.ts";
import type { Backdrop, Look } from "./cast/look.ts";
import type { Sprite } from "./draw.ts";
import { cut, loadImage, otherSiteOf } from "./images.ts";
import { isInk, type Shape } from "./shape.ts";

/** The pictures that the widget makes from memory, by the names that `src="#name"` gives. */
export type Sheets = ReadonlyMap<string, HTMLCanvasElement>;

type Scheme = "light" | "dark";

/** What a map's cells look like if nothing says otherwise. */
export const PLAIN_CELL = "block";
const PLACEHOLDER = 16;
const AT_REST = { heading: 1, left: false, moving: false, fall: 0 };

/** Whether a `backdrop` is the address of an image. */
export function isAddress(backdrop: string): boolean {
  return /[./:]/.test(backdrop) && !isInk(backdrop);
}

/** Starts on the files that these elements seem to name, while the wasm that reads them is on its way. */
export function fetchCastAhead(elements: readonly ChildElement[]): void {
  for (const { tag, attributes } of elements) {
    const { backdrop = "", look, legend = tag === "framestep-map" ? PLAIN_CELL : "" } = attributes;
    const looks = [look ?? "", ...legend.split(/\W+/)].map((name) => LOOKS.get(name));
    // The wardrobe asks again, and reports a failure.
    for (const load of [BACKDROPS.get(backdrop), ...looks]) load?.().catch(() => {});
  }
}

/** The pictures that a stage names: loads them, picks among them, and says which are missing. */
export class Wardrobe {
  /** Grows whenever a picture arrives. */
  revision = 0;
  readonly looks = new Map<string, Look>();
  readonly #backdrops = new Map<string, Backdrop>();
  /** A string is why there is no image. */
  readonly #images = new Map<string, HTMLCanvasElement | string>();
  readonly #pieces = new WeakMap<HTMLCanvasElement, Map<string, HTMLCanvasElement>>();
  readonly #sheets: Sheets;
  readonly #asked = new Map<string, Promise<unknown>>();
  #info: StageInfo | undefined;
  /** Its author is whoever sent a link, who may not have the reader's browser call other sites. */
  #wary = false;

  constructor(sheets: Sheets) {
    this.#sheets = sheets;
  }

  /** Fetches what `info` names and is not here yet. Nothing is returned if all of it was asked for. */
  load(info: StageInfo, wary: boolean): Promise<unknown> | undefined {
    [this.#info, this.#wary] = [info, wary];
    const before = this.#asked.size;
    const ask = <T>(into: Map<string, T>, key: string, load?: () => Promise<T>): void => {
      const id = `${into === this.#images}${key}`;
      if (!load || this.#asked.has(id)) return;
      const arriving = load().then((value) => {
        into.set(key, value);
        this.revision += 1;
      });
      this.#asked.set(id, arriving);
      // So that Try again asks again.
      arriving.catch(() => this.#asked.delete(id));
    };
    ask(this.#backdrops, info.backdrop, BACKDROPS.get(info.backdrop));
    for (const name of info.marks.flatMap(looksOf)) ask(this.looks, name, LOOKS.get(name));
    for (const { src } of this.#sources)
      if (!this.#isHeld(src)) ask(this.#images, src, () => loadImage(src));
    return this.#asked.size > before ? Promise.all(this.#asked.values()) : undefined;
  }

  /** The sites whose images wait for the reader's consent. */
  get heldSites(): string[] {
    const held = this.#sources.filter(({ src }) => this.#isHeld(src));
    return [...new Set(held.flatMap(({ src }) => otherSiteOf(src) ?? []))];
  }

  get mistakes(): StageMistake[] {
    if (!this.#info) return [];
    const { backdrop, element, marks } = this.#info;
    const found: StageMistake[] = [];
    const refuse = (element: number, attribute: string, why: string): void =>
      void found.push({ element, attribute, why });
    const cast = (name: string): string =>
      `there is no look "${shorten(name)}". Use ${listOf([...LOOKS.keys()])}.`;
    if (backdrop && !BACKDROPS.has(backdrop) && !isInk(backdrop) && !isAddress(backdrop)) {
      const known = listOf([...BACKDROPS.keys(), "a colour", "the address of an image"]);
      refuse(element, "backdrop", `there is no such backdrop. Use ${known}.`);
    }
    for (const { element, color, look, legend, src } of marks) {
      if (color && !isInk(color))
        refuse(element, "color", "use game, truth, accent, warning, good or a CSS colour.");
      if (look && !LOOKS.has(look)) refuse(element, "look", cast(look));
      const stranger = legend.find(
        ({ look }) => !(LOOKS.has(look) || isInk(look) || look === "none" || (src && isTile(look))),
      );
      if (stranger) refuse(element, "legend", cast(stranger.look));
    }
    for (const { element, attribute, src } of this.#sources) {
      const image = this.#images.get(src);
      if (typeof image === "string") refuse(element, attribute, image);
    }
    return found;
  }

  /** Whether marks take the bright colours, as on a game's picture. */
  get isPicture(): boolean {
    const backdrop = this.#info?.backdrop ?? "";
    return this.#backdrops.get(backdrop)?.picture ?? Boolean(this.image(backdrop));
  }

  /** The colour beside a stage that is narrower than its widget. */
  get surround(): string {
    const backdrop = this.#info?.backdrop ?? "";
    return this.#backdrops.get(backdrop)?.surround ?? "var(--panel)";
  }

  drawBackdrop(pen: Pen): void {
    const { backdrop = "", scrolls } = this.#info ?? {};
    const { context, world } = pen;
    pen.clear(isInk(backdrop) ? backdrop : "panel");
    this.#backdrops.get(backdrop)?.draw(pen);
    const image = this.image(backdrop);
    if (image && scrolls) pen.tile(image);
    else if (image) context.drawImage(image, 0, 0, world.width, world.height);
  }

  /** The picture at `index` in a sheet. It is `null` on its way, and nothing if it will not come. */
  piece(
    src: string,
    cell: readonly [number, number] | undefined,
    index: number | undefined,
  ): HTMLCanvasElement | null | undefined {
    const sheet = this.image(src);
    if (!sheet) return this.#asked.has(`true${src}`) && !this.#images.has(src) ? null : undefined;
    if (!cell && index === undefined) return sheet;
    const side = Math.min(sheet.width, sheet.height);
    const width = Math.min(Math.round(cell?.[0] ?? side), sheet.width);
    const height = Math.min(Math.round(cell?.[1] ?? side), sheet.height);
    const columns = Math.floor(sheet.width / width);
    const at = wrap(index ?? 0, columns * Math.floor(sheet.height / height));
    const key = `${width} ${height} ${at}`;
    const pieces = this.#pieces.get(sheet) ?? new Map<string, HTMLCanvasElement>();
    const piece =
      pieces.get(key) ??
      cut(sheet, (at % columns) * width, Math.floor(at / columns) * height, width, height);
    this.#pieces.set(sheet, pieces.set(key, piece));
    return piece;
  }

  spriteOf(shape: Shape, scheme: Scheme, frame: number): Sprite | null | undefined {
    const { look: name = "", src, cell, anchor = [0, 0, 0.5, 0.5], motion = AT_REST } = shape;
    if (!name && !src) return undefined;
    const look = src ? undefined : this.looks.get(name);
    const acted = shape.pose === undefined ? look?.act?.({ ...motion, frame }) : undefined;
    const pose = shape.pose ?? acted?.pose;
    const image = src ? this.piece(src, cell, pose) : look && poseOf(look, pose ?? 0, scheme);
    if (image === null || (!src && !look && LOOKS.has(name))) return null;
    const scale = Math.abs(shape.scale ?? 1) || 1;
    const width = (image?.width ?? cell?.[0] ?? PLACEHOLDER) * scale;
    const height = (image?.height ?? cell?.[1] ?? PLACEHOLDER) * scale;
    return {
      image,
      x: shape.x - anchor[0] * scale - anchor[2] * width,
      y: shape.y - anchor[1] * scale - anchor[3] * height,
      width,
      height,
      flip: shape.flip ?? acted?.flip ?? false,
      shadow: look?.shadow ?? false,
    };
  }

  get #sources(): { element: number; attribute: string; src: string }[] {
    const { backdrop = "", element = 0, marks = [] } = this.#info ?? {};
    return [
      ...(isAddress(backdrop) ? [{ element, attribute: "backdrop", src: backdrop }] : []),
      ...marks.flatMap(({ element, src }) =>
        src && !isSheet(src) ? { element, attribute: "src", src } : [],
      ),
    ];
  }

  #isHeld(src: string): boolean {
    return this.#wary && otherSiteOf(src) !== undefined && !this.#asked.has(`true${src}`);
  }

  image(src: string): HTMLCanvasElement | undefined {
    if (isSheet(src)) return this.#sheets.get(src.slice(1));
    const image = this.#images.get(src);
    return typeof image === "string" ? undefined : image;
  }
}

/** Whether `src` names a `framestep-tiles`, and no file. */
export function isSheet(src: string): boolean {
  return src.startsWith("#");
}

export function isTile(look: string): boolean {
  return /^(\d+|\$[\da-f]+)$/i.test(look);
}

export function poseOf(look: Look, pose: number, scheme: Scheme): HTMLCanvasElement | undefined {
  const poses = (scheme === "dark" && look.dark) || look.poses;
  const art = poses[wrap(pose, poses.length)];
  return art && imageOf(art);
}

function looksOf({ kind, look, legend }: StageMark): string[] {
  return kind === "map" && legend.length === 0
    ? [PLAIN_CELL]
    : [look, ...legend.map((it) => it.look)];
}

function wrap(index: number, length: number): number {
  return ((Math.floor(index || 0) % length) + length) % length;
}
