import { html, nothing, type TemplateResult } from "lit";
import type { WalkEdit, WalkMode } from "#wasm";
import { distance, type Point, plus } from "../../shared/stage/geometry.ts";
import type { Handle } from "../../shared/stage/handles.ts";
import { properties } from "../../shared/stage/properties.ts";
import { stage } from "../../shared/stage/stage.ts";
import { drawMagnifier, magnifierWindow } from "./magnifier.ts";
import { MODES } from "./modes.ts";
import { CENTRE } from "./overlays.ts";
import { drawRoom, type RoomPicture, type Walked } from "./room.ts";
import { numbers, offsetWords } from "./words.ts";

const TALLEST_ROOM = 340;

/** `own` is the selected Link, and `everyone` includes him. */
export interface Scene extends Omit<RoomPicture, "ghosts"> {
  readonly everyone: readonly Walked[];
  /** How many Links the sentence tells of. */
  readonly told: number;
  select(mode: WalkMode): void;
  edit(edit: WalkEdit): void;
}

/** A room for each Link in `columns`, or with none given, one room for them all. */
export function rooms(scene: Scene, columns?: number): TemplateResult {
  const groups = columns ? scene.everyone.map((one) => [one]) : [scene.everyone];
  return html`<div class="rooms" data-told=${scene.told} ${properties({ "--columns": columns ?? 1 })}>
    ${groups.map((group) => room(scene, group, group.length > 1 || (columns ?? 1) > 2))}
  </div>`;
}

function room(scene: Scene, group: readonly Walked[], crowded: boolean): TemplateResult {
  const { backdrop, shows } = scene;
  const own = group.includes(scene.own) ? scene.own : (group[0] ?? scene.own);
  const ghosts = group.filter((one) => one !== own);
  const names = group.map(({ link }) => MODES[link.mode].name).join("; ");
  const picture = stage({
    label: `${names}. Link is at ${own.link.at.x}, ${own.link.at.y}, facing ${own.link.facing}.`,
    world: { x: 0, y: 0, width: backdrop.width, height: backdrop.height },
    height: TALLEST_ROOM,
    handles: handles(scene, own),
    draw: (pen) => drawRoom(pen, { ...scene, own, ghosts }),
    ...(scene.everyone.length > 1 && {
      onTap: (at: Point) => scene.select(nearest(group, at, own)),
    }),
  });
  const key = ({ link: { mode } }: Walked): TemplateResult => {
    const { name, short, ink } = MODES[mode];
    return html`<b class=${ink} ?data-selected=${mode === scene.own.link.mode}
      @click=${() => scene.select(mode)}>${crowded ? short : name}</b>`;
  };
  // The magnifiers are labelled, so under them a crowd needs no second key.
  const keyed = shows("magnifier") && group.length > 2 ? [own] : group;
  return html`<figure>${picture}<figcaption>${keyed.map(key)}</figcaption>
    ${
      shows("numbers")
        ? html`<p class="numbers">${numbers(own.link).map(([name, value]) => html`<span>${name} <b>${value}</b></span>`)}</p>`
        : nothing
    }</figure>`;
}

/** The ghost who was tapped, even from behind the solid Link. A tap on the floor changes nothing. */
function nearest(group: readonly Walked[], at: Point, own: Walked): WalkMode {
  const away = ({ link }: Walked): number => distance(plus(link.at, CENTRE), at);
  const [first = own] = group
    .filter((one) => one !== own && away(one) < 12)
    .toSorted((a, b) => away(a) - away(b));
  return first.link.mode;
}

function handles({ view, backdrop, shows, edit }: Scene, { link }: Walked): Handle[] {
  const handle = (name: string, at: Point, kind: WalkEdit["kind"]): Handle => ({
    name,
    at,
    offset: CENTRE,
    min: { x: 0, y: 0 },
    max: { x: backdrop.width - 16, y: backdrop.height - 16 },
    move: (to) => edit({ kind, at: to }),
  });
  return [
    ...(shows("handle") ? [handle("Link", link.at, "placeLink")] : []),
    ...(view.target ? [handle("Target", view.target, "placeTarget")] : []),
  ];
}

export function magnifiers({ everyone, own, select }: Scene): TemplateResult {
  const figure = (one: Walked): TemplateResult => {
    const { mode, fromStart } = one.link;
    const { name, short, ink } = MODES[mode];
    const picture = stage({
      label: `${name}, pixel by pixel: ${offsetWords(fromStart) || "no distance"} from the start.`,
      world: magnifierWindow(one),
      draw: (pen) => drawMagnifier(pen, one),
      onTap: () => select(mode),
    });
    return html`<figure ?data-selected=${one === own && everyone.length > 1}>${picture}
      <figcaption><span>${`${fromStart.x}, ${fromStart.y}`.replaceAll("-", "−")}</span><b class=${ink}>${short}</b></figcaption>
    </figure>`;
  };
  return html`<div class="magnifiers" ?data-many=${everyone.length > 3}>${everyone.map(figure)}</div>`;
}
