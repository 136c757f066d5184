import { html } from "lit";
import { figure } from "../../shared/attributes/text.ts";
import type { Point } from "../../shared/stage/geometry.ts";
import type { Content } from "../../shared/widget/chrome.ts";
import { pair } from "../numbers.ts";
import { COLUMNS, type ErrorTable, type Graph, SIDE } from "./colors.ts";

export function readout(table: ErrorTable, at: Point | undefined): Content {
  const index = at ? at.y * SIDE + at.x : -1;
  if (!at || !table.has(index))
    return "Tap any point: each is a shot at a target that far away. A stronger colour is a worse shot.";
  const read = (column: keyof typeof COLUMNS): number => table.value(index, COLUMNS[column]);
  const speed = read("speed");
  if (Number.isNaN(speed)) return `The shot at ${pair(at)} could not run.`;
  return html`${pair(at)} gives ${pair({ x: read("x"), y: read("y") })}:
    <b class="accent">${figure(Math.abs(speed), 1)}% too ${speed < 0 ? "slow" : "fast"}</b>,
    <b class="game">${figure(read("degrees"), 2)}° off</b> (${figure(read("angle"), 1)}% of the angle).`;
}

export function summary(table: ErrorTable, graph: Graph, speed: number): string {
  const of = (name: string, column: number, unit: string): string => {
    const found = table.summary(column);
    if (!found) return `no ${name}`;
    const worst = Math.abs(table.value(found.worst, column));
    return `${name} ${figure(worst, 1)}${unit} (${figure(found.meanSize, 1)}${unit})`;
  };
  const parts = [
    ...(graph === "angle" ? [] : [of("speed", COLUMNS.speed, "%")]),
    ...(graph === "speed" ? [] : [of("angle", COLUMNS.degrees, "°")]),
  ];
  return `Worst (and mean) error at speed ${speed}: ${parts.join(", ")}.`;
}
