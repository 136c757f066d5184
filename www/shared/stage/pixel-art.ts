/** A picture at the console's resolution: one character a pixel, with `.` for transparent. */
export interface PixelArt {
  readonly palette: Readonly<Record<string, string>>;
  readonly rows: readonly string[];
}

const rendered = new WeakMap<PixelArt, HTMLCanvasElement>();

/** The art as an image, made once. */
export function imageOf(art: PixelArt): HTMLCanvasElement {
  const known = rendered.get(art);
  if (known) return known;
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(...art.rows.map((row) => row.length));
  canvas.height = art.rows.length;
  const context = canvas.getContext("2d");
  for (const [y, row] of art.rows.entries()) {
    for (const [x, key] of [...row].entries()) {
      const color = art.palette[key];
      if (!context || !color) continue;
      context.fillStyle = color;
      context.fillRect(x, y, 1, 1);
    }
  }
  rendered.set(art, canvas);
  return canvas;
}
