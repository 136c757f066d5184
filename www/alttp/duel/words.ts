import { html } from "lit";
import type { AlttpDuelEvent, AlttpDuelView } from "#wasm";
import { count } from "../../shared/attributes/text.ts";
import type { Content } from "../../shared/widget/chrome.ts";
import { pair } from "../numbers.ts";

function outcome(
  { what, ball, velocity }: AlttpDuelEvent,
  view: AlttpDuelView,
): Content | undefined {
  switch (what) {
    case "reflect":
      return html`<b class="good">Reflected</b> at ${pair(velocity)}: straight away from Link, whichever way he faces.`;
    case "hitAgahnim":
      return html`<b class="good">A hit.</b> Agahnim can take ${view.hitsLeft} more.`;
    case "hitLink":
      return html`<b class="warning">Link is hurt</b> by ${ball ? "a ball" : "touching Agahnim"}, and thrown back.`;
    case "burst":
      return "A blue ball cannot be reflected: it bursts into six shots.";
    default:
      return undefined;
  }
}

export function narrate(view: AlttpDuelView, frame: number, aided: boolean): Content {
  const { link, balls, wizards, events } = view;
  if (frame === 0) {
    return "Press Play, then walk or drag Link. Swing at a ball to send it back at the solid Agahnim.";
  }
  if (view.health === 0) {
    return html`<b class="good">Agahnim is beaten.</b> Link was hurt ${count(link.timesHit, "time")}. The menu has a new fight.`;
  }
  const news = events.map((event) => outcome(event, view)).findLast(Boolean);
  const threat = balls.find(({ kind }) => kind === "plain");
  const justHappened = events.some((event) => event.age < 20 && outcome(event, view));
  if (aided && threat?.forecast && !justHappened) {
    const { hits, velocity } = threat.forecast;
    return html`Reflected right now, the nearest ball would leave at ${pair(velocity)} and
      ${hits ? html`<b class="good">hit Agahnim</b>` : html`<b>miss</b>`}.`;
  }
  if (news) return news;
  if (balls.some(({ homing }) => homing)) {
    return "A blue ball aims at Link afresh on each of its first 31 frames.";
  }
  if (threat) {
    return html`The nearest ball flies at <b class="game">${pair(threat.velocity)}</b>, on an aim taken 16 frames before it left.`;
  }
  const doing = new Set(wizards.map(({ activity }) => activity));
  if (doing.has("committed")) {
    return html`<b class="game">The aim is fixed</b> 16 frames before the ball leaves, so it goes where Link was.`;
  }
  if (doing.has("aiming"))
    return "Agahnim takes aim. A ball will bounce directly away from Link, so line up the two.";
  return wizards.length > 1
    ? "Agahnim and his see-through clones glide from spot to spot. Only he can be hurt."
    : "Agahnim glides from spot to spot, and can be hurt only while he attacks.";
}
