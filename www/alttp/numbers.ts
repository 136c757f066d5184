import type { Point } from "../shared/stage/geometry.ts";

/** With separators, a true minus sign, and at most `digits` decimals. */
export function figure(value: number, digits = 0): string {
  const text = (value + 0).toLocaleString("en", { maximumFractionDigits: digits });
  return text.replace("-", "−");
}

export function pair({ x, y }: Point, digits = 0): string {
  return `(${figure(x, digits)},\u00A0${figure(y, digits)})`;
}
