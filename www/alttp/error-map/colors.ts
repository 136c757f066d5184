import { blend, CLEAR, cellImage, NO_VALUE, type Rgba } from "../../sweep/colors.ts";
import type { Legend } from "../../sweep/heat-map.ts";
import type { SweepTable } from "../../sweep/table.ts";

export type Graph = "speed" | "angle" | "both";
type Scheme = "light" | "dark";
export type ErrorTable = SweepTable<undefined>;

export const SIDE = 256;
/** The numbers of a case, in the crate's order. */
export const COLUMNS = { speed: 0, degrees: 1, angle: 2, x: 3, y: 4 } as const;

/** Purple against orange, a pair that stays apart in every common colour blindness. */
const HUES: Readonly<Record<Scheme, Record<"speed" | "angle", Rgba>>> = {
  light: { speed: [62, 30, 160, 255], angle: [196, 78, 0, 255] },
  dark: { speed: [196, 178, 255, 255], angle: [255, 169, 70, 255] },
};

/** The percentages at which each colour is full. They are fixed so that maps can be compared. */
const FULL = { speed: 42, angle: 100 };

function faded([red, green, blue]: Rgba, share: number): Rgba {
  return [red, green, blue, 255 * Math.min(share, 1)];
}

export function errorImage(table: ErrorTable, graph: Graph, scheme: Scheme): HTMLCanvasElement {
  const share = (index: number, kind: "speed" | "angle"): number =>
    graph === kind || graph === "both"
      ? Math.min(Math.abs(table.value(index, COLUMNS[kind])) / FULL[kind], 1)
      : 0;
  return cellImage(SIDE, SIDE, (index) => {
    const [speed, angle] = [share(index, "speed"), share(index, "angle")];
    if (Number.isNaN(speed + angle)) return table.has(index) ? NO_VALUE : CLEAR;
    return faded(
      blend(HUES[scheme].speed, HUES[scheme].angle, angle / (speed + angle || 1)),
      speed + angle,
    );
  });
}

export function errorLegends(graph: Graph, scheme: Scheme): Legend[] {
  return (["speed", "angle"] as const)
    .filter((kind) => graph === kind || graph === "both")
    .map((kind) => ({
      name: graph === "both" ? kind : `${kind} error`,
      least: "0",
      most: `${FULL[kind]}%${kind === "angle" ? "+" : ""}`,
      colorAt: (share) => faded(HUES[scheme][kind], share),
    }));
}
