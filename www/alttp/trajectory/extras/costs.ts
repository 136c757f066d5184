import { html, type TemplateResult } from "lit";
import type { AlttpCostChart } from "#wasm";
import { figure } from "../../../shared/attributes/text.ts";
import { slider } from "../../../shared/controls/controls.ts";
import { Chart } from "../../../shared/stage/chart.ts";
import type { Pen } from "../../../shared/stage/pen.ts";
import { properties } from "../../../shared/stage/properties.ts";
import { stage } from "../../../shared/stage/stage.ts";
import { ROUTINE_NAMES } from "../../attributes.ts";
import { ROUTINE_INKS } from "./inks.ts";

/** Cycles against speed, and the share of a frame that `calls` calls take at this speed. */
export function costs(
  chart: AlttpCostChart,
  speed: number,
  calls: number,
  setCalls: (calls: number) => void,
): TemplateResult {
  const breakEven = chart.breakEven
    ? `The hardware is ahead from speed ${chart.breakEven}`
    : "The hardware is never ahead";
  return html`<div class="extra study">
    ${stage({ label: `Cycles against speed. ${breakEven}.`, height: 230, draw: (pen) => draw(pen, chart, speed) })}
    <div class="row">${slider("Calls in a frame", calls, { min: 1, max: Math.max(calls, 64) }, setCalls)}</div>
    <table aria-label="What the calls cost">
      <thead><tr><th scope="col">At speed ${speed}</th><th scope="col">Master clocks</th>
        <th scope="col" colspan="2">Share of a frame</th></tr></thead>
      <tbody>${chart.curves.map(
        ({ routine, masterClocks, frameShare }) => html`<tr>
          <th scope="row" class=${ROUTINE_INKS[routine]}>${ROUTINE_NAMES[routine]}</th>
          <td>${figure(masterClocks)}</td>
          <td class="share"><div class="bar ${ROUTINE_INKS[routine]}" ${properties({ "--share": `${frameShare}%` })}></div></td>
          <td>${figure(frameShare, 1)}%</td>
        </tr>`,
      )}</tbody>
    </table>
  </div>`;
}

function draw(pen: Pen, { curves, breakEven }: AlttpCostChart, speed: number): void {
  const speeds = curves[0]?.cycles.length ?? 1;
  const most = Math.max(1, ...curves.flatMap(({ cycles }) => cycles));
  const area = { x: 40, y: 26, width: pen.world.width - 50, height: 180 };
  const chart = new Chart(
    pen,
    { min: 0, max: speeds, ticks: [0, 1, 2, 3, 4].map((quarter) => (speeds * quarter) / 4) },
    { min: 0, max: most, title: "Cycles of each bare routine, by speed" },
    area,
  );
  pen.line([chart.at(speed, 0), chart.at(speed, most)], {
    stroke: "muted",
    width: 1,
    dashed: true,
  });

  for (const { routine, cycles } of curves) {
    pen.line(
      cycles.map((cost, index) => chart.at(index + 1, cost)),
      { stroke: ROUTINE_INKS[routine], width: 2.5 },
    );
  }
  if (breakEven) {
    const crossing = chart.at(breakEven, curves[2]?.cycles[breakEven - 1] ?? 0);
    const top = { x: crossing.x, y: area.y + 18 };
    pen.line([crossing, top], { stroke: "text", width: 1 });
    pen.dot(crossing, 3.5, "text");
    pen.label(`break-even: ${breakEven}`, top, { align: "left", dx: -3, dy: -9 });
  }
  for (const { routine, cycles } of curves) {
    const cost = cycles[speed - 1];
    if (cost === undefined) continue;
    const color = ROUTINE_INKS[routine];
    pen.dot(chart.at(speed, cost), 4.5, color);
    // Near speed 0 the three meet, and their labels would too.
    if (speed >= speeds / 6)
      pen.label(figure(cost), chart.at(speed, cost), {
        color,
        bold: true,
        align: "right",
        dx: -6,
        dy: -10,
      });
  }
}
