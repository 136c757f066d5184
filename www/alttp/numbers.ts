import { figure } from "../shared/attributes/text.ts";
import type { Point } from "../shared/stage/geometry.ts";

export function pair({ x, y }: Point, digits = 0): string {
  return `(${figure(x, digits)},\u00A0${figure(y, digits)})`;
}
