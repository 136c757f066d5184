/** Red, green and blue from 0 to 255, and opacity likewise. */
export type Rgba = readonly [number, number, number, number];

/** Points along viridis, whose lightness rises evenly and so reads the same to colour-blind eyes. */
const VIRIDIS: readonly Rgba[] = [
  [68, 1, 84, 255],
  [71, 45, 123, 255],
  [59, 82, 139, 255],
  [44, 114, 142, 255],
  [33, 145, 140, 255],
  [40, 174, 128, 255],
  [94, 201, 98, 255],
  [173, 220, 48, 255],
  [253, 231, 37, 255],
];

export const CLEAR: Rgba = [0, 0, 0, 0];
/** For a case with no value: a grey that is in no scale. */
export const NO_VALUE: Rgba = [128, 128, 128, 255];

export function blend(from: Rgba, to: Rgba, share: number): Rgba {
  const channel = (index: 0 | 1 | 2 | 3): number => from[index] + (to[index] - from[index]) * share;
  return [channel(0), channel(1), channel(2), channel(3)];
}

/** `share` runs from 0 to 1. */
export function viridis(share: number): Rgba {
  const place = share * (VIRIDIS.length - 1);
  return blend(
    VIRIDIS[Math.floor(place)] ?? NO_VALUE,
    VIRIDIS[Math.ceil(place)] ?? NO_VALUE,
    place % 1,
  );
}

/** An image with one pixel a cell, and row 0 at the bottom as on a graph. */
export function cellImage(
  width: number,
  height: number,
  colorOf: (index: number) => Rgba,
): HTMLCanvasElement {
  const pixels = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      pixels.data.set(colorOf(y * width + x), ((height - 1 - y) * width + x) * 4);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}
