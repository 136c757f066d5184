import type { WalkLinkView, WalkTrack, WalkView } from "#wasm";
import { plus } from "../../shared/stage/geometry.ts";
import type { Pen } from "../../shared/stage/pen.ts";
import { drawFoes, drawLink } from "./actors.ts";
import { MODES } from "./modes.ts";
import {
  CENTRE,
  drawFeet,
  drawGrid,
  drawReach,
  drawSnag,
  drawTrail,
  keepToFloor,
} from "./overlays.ts";

const GHOST = 0.65;

export interface Walked {
  readonly link: WalkLinkView;
  /** His recent frames, oldest first. */
  readonly tracks: readonly WalkTrack[];
}

export interface RoomPicture {
  readonly view: WalkView;
  readonly frame: number;
  readonly backdrop: HTMLCanvasElement;
  /** The Link who is drawn solid, with the overlays. */
  readonly own: Walked;
  readonly ghosts: readonly Walked[];
  shows(layer: string): boolean;
}

export function drawRoom(
  pen: Pen,
  { view, frame, backdrop, own, ghosts, shows }: RoomPicture,
): void {
  const everyone = [...ghosts, own];
  // A crowd of ghosts must not add up to a solid Link.
  const faintness = GHOST * Math.min(1, 2 / ghosts.length);
  const links = everyone.map(({ link }) => link);
  pen.sprite(backdrop, { x: 0, y: 0 });
  if (shows("grid")) {
    pen.context.save();
    keepToFloor(pen, view.cells);
    // A Link to the Past has no grid to walk on, only the cells that its walls are made of.
    drawGrid(pen, 8, 8, own.link.subpixels ? "muted" : MODES[own.link.mode].ink, 0.28);
    if (view.octorok) drawGrid(pen, 8, 16, "warning", 0.5);
    pen.context.restore();
  }
  if (shows("reach")) for (const link of links) drawReach(pen, link);
  if (shows("trail"))
    for (const { link, tracks } of everyone) drawTrail(pen, tracks, MODES[link.mode].ink);
  drawFoes(pen, view, links, frame);
  for (const link of links) drawLink(pen, link, view, frame, link === own.link ? 1 : faintness);
  if (shows("trail")) for (const link of links) drawSnag(pen, link);
  if (shows("feet")) drawFeet(pen, own.link);
  if (shows("grid")) pen.dot(plus(own.link.at, CENTRE), 2.5, "text");
  if (!shows("reach")) return;
  for (const { swing, mode } of links) {
    if (swing?.hitbox) pen.rect(swing.hitbox, { stroke: MODES[mode].ink, width: 2, halo: true });
  }
  const exposed = typeof view.octorok?.struck === "number" ? undefined : view.octorok?.at;
  for (const at of [view.target, exposed]) {
    if (at) pen.dot(plus(at, { x: 8.5, y: 8.5 }), 3.5, "text");
  }
}
