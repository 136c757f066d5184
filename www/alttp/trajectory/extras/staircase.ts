import { html, type TemplateResult } from "lit";
import type { AlttpTrajectoryAnswer } from "#wasm";
import { button, slider } from "../../../shared/controls/controls.ts";
import { Chart } from "../../../shared/stage/chart.ts";
import type { Pen } from "../../../shared/stage/pen.ts";
import { stage } from "../../../shared/stage/stage.ts";
import type { Content } from "../../../shared/widget/chrome.ts";

export interface Watching {
  /** The round to show up to, from 1. By default, the last. */
  readonly round: number | undefined;
  readonly running: boolean;
  choose(round: number): void;
  toggle(): void;
}

/** The loop, round by round: the speed that it has counted, over the total that it counts with. */
export function staircase(answer: AlttpTrajectoryAnswer, watching: Watching): TemplateResult {
  const { length } = answer.rounds;
  if (length === 0) {
    return html`<p class="extra study muted">No loop runs for this shot, so there are no rounds to show.</p>`;
  }
  const round = Math.min(watching.round ?? length, length);
  return html`<div class="extra study">
    ${stage({ label: "The loop's rounds as a staircase", height: 276, draw: (pen) => draw(pen, answer, round) })}
    <div class="row">
      ${button("Watch", watching.toggle, watching.running)}
      ${slider("Round", round, { min: 1, max: length }, watching.choose)}
    </div>
    <p class="working" aria-live=${watching.running ? "off" : "polite"}>${working(answer, round)}</p>
    ${answer.edited || answer.engine === "rom" ? html`<p class="muted">These rounds are the unchanged loop's, from the model.</p>` : ""}
  </div>`;
}

function working({ rounds, ratio }: AlttpTrajectoryAnswer, round: number): Content {
  const { total: before = 0, count: counted = 0 } = rounds[round - 2] ?? {};
  const { sum = 0, kept = 0, total = 0, count = 0, overflow = false } = rounds[round - 1] ?? {};
  return html`${before} + ${ratio.smaller} = ${sum}${
    overflow ? html`, which <b class="warning">overflows to ${kept}</b>` : ""
  }. ${
    count > counted
      ? html`That reaches ${ratio.bigger}, so the speed <b class="game">steps up to ${count}</b> and ${total} is left.`
      : html`That is short of ${ratio.bigger}, so the speed <b class="game">stays at ${count}</b>.`
  }`;
}

function draw(pen: Pen, { rounds, ratio }: AlttpTrajectoryAnswer, upTo: number): void {
  const { length } = rounds;
  const area = { x: 30, width: pen.world.width - 36 };
  const slope = ratio.bigger === 0 ? 1 : ratio.smaller / ratio.bigger;
  const top = Math.max(Math.ceil(length * slope), 1);
  const across = { min: 0, max: length, ticks: [] };
  const stairs = new Chart(
    pen,
    across,
    { min: 0, max: top, ticks: [0, top], title: "The slower axis's speed" },
    { ...area, y: 24, height: 126 },
  );
  const overflows = rounds.some(({ overflow }) => overflow);
  const tallest = Math.max(ratio.bigger, 1, ...rounds.map(({ sum }) => sum));
  const sums = new Chart(
    pen,
    across,
    { min: 0, max: tallest, ticks: [0, ratio.bigger], title: "The running total" },
    { ...area, y: 188, height: 78 },
  );

  pen.line([stairs.at(0, 0), stairs.at(length, length * slope)], { stroke: "truth", dashed: true });
  const steps = rounds.flatMap(({ count }, index) => [
    stairs.at(index + 0.5, rounds[index - 1]?.count ?? 0),
    stairs.at(index + 0.5, count),
  ]);
  const walked = [
    stairs.at(0, 0),
    ...steps.slice(0, 2 * upTo),
    stairs.at(upTo, rounds[upTo - 1]?.count ?? 0),
  ];
  pen.line(steps, { stroke: "game", opacity: 0.35 });
  pen.line(walked, { stroke: "game", width: 2.5 });
  for (const head of walked.slice(-1)) pen.dot(head, 4.5, "game");

  for (const [index, { sum, kept, overflow }] of rounds.entries()) {
    const opacity = index < upTo ? (index === upTo - 1 ? 1 : 0.6) : 0.18;
    const bar = (from: number, to: number, fill: "game" | "warning" | "muted", tint = 1): void => {
      const [corner, bottom] = [sums.at(index + 0.12, to), sums.at(index + 0.88, from)];
      pen.rect(
        { ...corner, width: bottom.x - corner.x, height: bottom.y - corner.y },
        { fill, opacity, tint },
      );
    };
    bar(0, kept, kept >= ratio.bigger ? "game" : "muted");
    if (overflow) bar(kept, sum, "warning", 0.55);
  }
  pen.line([sums.at(0, ratio.bigger), sums.at(length, ratio.bigger)], { stroke: "text", width: 1 });

  const right = { x: pen.world.width, y: 10 };
  pen.label("- - the true slope", right, { color: "truth", align: "right" });
  if (overflows)
    pen.label("■ lost to overflow", right, { color: "warning", align: "right", dy: 164 });
}
