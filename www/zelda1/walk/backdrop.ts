import type { WalkView } from "#wasm";
import { imageOf } from "../../shared/stage/pixel-art.ts";
import { terrain } from "../art/terrain.ts";

/** A room's picture at the console's resolution, painted again only when the room changes. */
export class Backdrop {
  readonly #canvas = document.createElement("canvas");
  #painted = "";

  of({ cells, area }: WalkView, theme: "light" | "dark"): HTMLCanvasElement {
    const key = [area, theme, ...cells].join();
    if (key === this.#painted) return this.#canvas;
    this.#painted = key;
    Object.assign(this.#canvas, { width: 8 * (cells[0]?.length ?? 0), height: 8 * cells.length });
    const context = this.#canvas.getContext("2d");
    const { ground, pieces } = terrain(area, theme);
    for (const [row, characters] of cells.entries()) {
      for (const [column, character] of [...characters].entries()) {
        const piece = pieces[character];
        const tileRows = cells.slice(row & ~1, (row & ~1) + 2);
        const whole = tileRows.map((text) => text.slice(column & ~1, (column & ~1) + 2)).join("");
        const art = (whole === character.repeat(4) && piece?.tile) || piece?.cell;
        for (const image of (art ? [ground, art] : [ground]).map(imageOf)) {
          const [x, y] = [8 * column, 8 * row];
          context?.drawImage(image, x % image.width, y % image.height, 8, 8, x, y, 8, 8);
        }
      }
    }
    return this.#canvas;
  }
}
