import type { WalkLinkView, WalkView } from "#wasm";
import { sword as arcOf, SWORD_OFFSET } from "../../alttp/art/sword.ts";
import { swordsman as laterSwordsman } from "../../alttp/art/swordsman.ts";
import { plus } from "../../shared/stage/geometry.ts";
import type { Pen } from "../../shared/stage/pen.ts";
import type { PixelArt } from "../../shared/stage/pixel-art.ts";
import { octopus, puff, target } from "../art/monsters.ts";
import { swords, swordsman } from "../art/swordsman.ts";
import { MODES, TUNICS } from "./modes.ts";

const DIRECTION_BITS = 15;
const LUNGE = 2;
/** A Link to the Past's swordsman is 24 pixels tall. */
const HEAD = { x: 0, y: -8 };
const PUFF_FRAMES = 24;

const dyed = new Map<PixelArt, Record<string, PixelArt>>();

function inTunic(art: PixelArt, ink: keyof typeof TUNICS): PixelArt {
  const [l, g, G] = TUNICS[ink];
  const copies = dyed.get(art) ?? {};
  dyed.set(art, copies);
  copies[ink] ??= { rows: art.rows, palette: { ...art.palette, l, g, G } };
  return copies[ink];
}

export function drawLink(
  pen: Pen,
  link: WalkLinkView,
  view: WalkView,
  frame: number,
  opacity: number,
): void {
  const { at, facing, swing } = link;
  const { ink } = MODES[link.mode];
  const walked = view.pad & DIRECTION_BITS && !swing ? frame : 0;
  if (link.subpixels) {
    const position = plus(at, HEAD);
    if (swing)
      pen.sprite(arcOf(facing, swing.step ?? 0), plus(position, SWORD_OFFSET), { opacity });
    pen.sprite(inTunic(laterSwordsman(facing, walked), ink), position, { opacity });
  } else {
    if (swing?.blade) pen.sprite(swords[facing], swing.blade, { opacity });
    const pose = swing ? LUNGE : Math.floor(walked / 6) % 2;
    pen.sprite(swordsman(facing, pose, TUNICS[ink]), at, { opacity });
  }
}

/** The target flashes for a hit by one of `links`. */
export function drawFoes(
  pen: Pen,
  view: WalkView,
  links: readonly WalkLinkView[],
  frame: number,
): void {
  const struck = links.some(({ swing }) => swing?.landed);
  if (view.target) pen.sprite(struck ? target.struck : target.still, view.target);
  if (!view.octorok) return;
  const { at, facing, struck: since } = view.octorok;
  const art = octopus[facing][Math.floor(frame / 10) % 2];
  if (typeof since === "number")
    pen.sprite(puff, at, { opacity: Math.max(0, 1 - since / PUFF_FRAMES) });
  else if (art) pen.sprite(art, at);
}
