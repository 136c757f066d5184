import { html } from "lit";
import type { SpriteEvent, SpriteStep } from "#wasm";
import { count, hex, listOf } from "../../shared/attributes/text.ts";
import type { Content } from "../../shared/widget/chrome.ts";
import type { Moment } from "./listing.ts";
import { HOP, phaseName, rowAt } from "./rows.ts";

type Event<Kind> = Extract<SpriteEvent, { kind: Kind }>;

const X_POSITIONS = 0xba;
const MOST_CLAUSES = 4;

function action({ action, shot }: Event<"acted">, { sprite }: SpriteStep): string {
  const side = sprite.facesRight ? "right" : "left";
  const way = sprite.headsDown ? "down" : "up";
  const cast =
    shot === undefined ? "finds no free slot for a shot" : `casts a shot into slot ${shot}`;
  return (
    [
      "faces the player",
      `turns ${side}`,
      `aims ${way} at the player`,
      `turns ${way}wards`,
      `picks ${side} at random`,
      `picks ${way} at random`,
      "aims upwards",
    ][action] ?? cast
  );
}

function phase({ view, running, sprite }: Moment): string {
  const name = phaseName(rowAt(view, running));
  return `phase ${sprite.phase}${name && ` (${name})`}`;
}

/** What a rule did, to follow "The script" or "Rule $02". */
function clause(step: SpriteStep, moment: Moment): string {
  const { event, sprite } = step;
  switch (event.kind) {
    case "started":
      return `starts ${phase(moment)}${sprite.duration > 0 ? ` for ${count(sprite.duration, "frame")}` : ""}`;
    case "jumped": {
      const label = rowAt(moment.view, event.target)?.labels[0] ?? hex(event.target, 4);
      return `goes to ${label} (phase ${event.restarted ? "reset" : "kept"})`;
    }
    case "acted":
      return action(event, step);
    case "tested": {
      const where = event.axis === "x" ? "away" : "off its level";
      const verdict = `${event.near ? "" : "not "}under ${event.limit}`;
      return `finds the player ${count(event.distance, "pixel")} ${where}, ${verdict}`;
    }
    case "skipped":
      return "skips its test, as no sub-rule is running";
    case "cutShort":
      return "cuts the sub-rule short";
    case "added": {
      const address = hex(event.address);
      return event.address === X_POSITIONS + sprite.slot
        ? `adds ${event.value} to x (${address} is now ${event.sum})`
        : `adds ${event.value} to ${address} (now ${event.sum})`;
    }
    case "setPhase":
      return `sets the phase to ${sprite.phase}`;
    case "ended":
      return "is at its end, so the sub-rule goes on for ever";
    default:
      return "waits for the sub-rule to finish";
  }
}

/** What the sub-rule did, to follow "It". */
function motion({ dx, dy, contact }: Event<"ran">, { sprite }: SpriteStep): string {
  if (!sprite.present) return contact.fell ? "falls out of the room" : "is removed";
  const moves = [
    dx !== 0 && `${Math.abs(dx)} ${dx > 0 ? "right" : "left"}`,
    dy !== 0 && `${Math.abs(dy)} ${dy > 0 ? "down" : "up"}`,
  ].filter((move) => move !== false);
  const deeds = [
    moves.length > 0 &&
      `moves ${moves.join(", ").replace(/\d+/, (n) => count(Number(n), "pixel"))}`,
    contact.wall && "meets a wall",
    contact.ceiling && "bumps its head",
    contact.floor && "lands",
  ].filter((deed) => deed !== false);
  return listOf(deeds, "and") || (sprite.parts ? "moves only its upper parts" : "stays put");
}

function outlook({ steps, sprite }: Moment): Content {
  const event = steps.findLast((step) => step.event.kind !== "ran")?.event;
  if (!sprite.present) return "";
  if (sprite.finished) return "That finishes the sub-rule, so the script goes on next frame.";
  if (event?.kind !== "waited") return "";
  const until =
    sprite.duration > 0
      ? count(sprite.duration, "more frame")
      : sprite.subRule === HOP
        ? "for it to land"
        : "with no time limit";
  return html`The next rule <b class="accent">waits</b> ${until}.`;
}

function branch(step: SpriteStep | undefined): string {
  if (step?.event.kind !== "tested") return "";
  return step.event.target === step.address ? " It will ask again." : " The pointer branches.";
}

/** A whole frame. */
export function narrateFrame(moment: Moment): Content {
  const { steps, view } = moment;
  const last = steps.at(-1);
  if (last?.event.kind !== "ran") return "The sprite is gone, and its slot is free.";
  const rules = steps.slice(0, -1).filter((step) => step.event.kind !== "waited");
  const clauses = rules.slice(-MOST_CLAUSES).map((step) => clause(step, moment));
  if (rules.length > MOST_CLAUSES) clauses[0] = `runs ${rules.length - MOST_CLAUSES + 1} rules`;
  const moved = motion(last.event, last);
  const caveat = view.differs ? html` <b class="warning">The unchanged game would differ.</b>` : "";
  if (clauses.length === 0)
    return html`In <b class="game">${phase(moment)}</b> it ${moved}. ${outlook(moment)}${caveat}`;
  const movement = moved === "stays put" ? "" : ` The sprite ${moved}.`;
  return html`The script ${listOf(clauses, "and")}.${branch(rules.at(-1))}${movement}${caveat}`;
}

/** The last of the moment's steps alone. */
export function narrateStep(moment: Moment): Content {
  const step = moment.steps.at(-1);
  if (!step) return narrateFrame(moment);
  const { event, sprite } = step;
  if (event.kind === "ran") {
    const end = sprite.finished ? "It has finished." : "That is the end of this frame.";
    return html`<b class="game">Sub-rule ${hex(sprite.subRule)}</b> runs once: the sprite ${motion(event, step)}. ${end}`;
  }
  const row = rowAt(moment.view, step.address);
  const byte = row?.bytes[step.address - row.address] ?? 0;
  const stops = moment.view.steps[moment.steps.length]?.event.kind === "ran";
  return html`<b class="accent">${byte === 0xff ? "The script" : `Rule ${hex(byte)}`}</b>
    ${clause(step, moment)}. ${stops ? "No more rules run on this frame." : "The next rule runs at once."}`;
}
