import { html } from "lit";
import type { AlttpChaseView, AlttpPlan } from "#wasm";
import { figure } from "../../shared/attributes/text.ts";
import type { Content } from "../../shared/widget/chrome.ts";
import { pair } from "../numbers.ts";

const OPENINGS: Readonly<Record<AlttpPlan, string>> = {
  diagonal: "Press Play and Link runs away on a diagonal. Can the guard catch him?",
  straight: "Press Play and Link runs away along an axis. Can the guard catch him?",
  strike: "Press Play and Link stands his ground. The same routine aims the guard's recoil.",
  free: "Steer Link away from the guard, or turn and use the sword.",
};

export function narrate(view: AlttpChaseView, frame: number, exact: boolean): Content {
  const { link, linkSpeed, guardSpeed, guardVelocity } = view;
  const ink = exact ? "truth" : "game";
  const guards = html`<b class=${ink}>${figure(guardSpeed, 3)}</b>`;
  const links = html`<b class="good">${figure(linkSpeed, 3)}</b>`;
  if (frame === 0) return OPENINGS[view.plan];
  if (view.reeling) {
    return html`The sword aims the guard at Link and reverses it: he reels at
      <b class=${ink}>${pair(guardVelocity)}</b>, then stands still.`;
  }
  if (link.safe > 0) {
    return html`<b class="warning">Caught</b>${link.timesHit === 1 ? ` on frame ${view.caughtOn}` : " again"}.
      The guard runs at ${guards} pixels a frame, and his touch throws Link.`;
  }
  if (view.folded) {
    return html`The guard is ${figure(view.gap)} pixels behind. Past 128 his distances fold, and he may aim askew.`;
  }
  if (linkSpeed === 0) return html`The guard closes in at ${guards} pixels a frame.`;
  return html`${exact ? "With exact geometry the" : "The"} guard runs at ${guards} pixels a frame and Link at ${links}:
    ${guardSpeed > linkSpeed ? "the guard is faster" : "Link is faster"}. The gap is ${figure(view.gap)} pixels.`;
}
