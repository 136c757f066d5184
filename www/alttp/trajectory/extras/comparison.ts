import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { AlttpRoutine, AlttpTrajectoryAnswer } from "#wasm";
import { figure } from "../../../shared/attributes/text.ts";
import { ROUTINE_NAMES } from "../../attributes.ts";
import { pair } from "../../numbers.ts";
import { ROUTINE_INKS } from "./inks.ts";

/** Every routine's answer to the same shot. */
export function comparison(
  { others, outcome }: AlttpTrajectoryAnswer,
  choose: (routine: AlttpRoutine) => void,
): TemplateResult {
  return html`<div class="extra study"><table aria-label="The routines side by side">
    <thead><tr>${["Routine", "Velocity", "Speed error", "Angle error", "Bare cycles"].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${others.map(
      ({ routine, velocity, accuracy, loopCost }) => html`<tr>
        <th scope="row" class=${ROUTINE_INKS[routine]}><label><input type="radio" name="routine"
          .checked=${live(routine === outcome.routine)} @change=${() => choose(routine)}>${ROUTINE_NAMES[routine]}</label></th>
        <td>${pair(velocity)}</td>
        <td>${figure(accuracy.speedError, 1)}%</td>
        <td>${figure(accuracy.angleError, 1)}°</td>
        <td>${loopCost ? figure(loopCost.cycles) : "–"}</td>
      </tr>`,
    )}</tbody>
  </table></div>`;
}
