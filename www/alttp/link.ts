import type { AlttpLinkView } from "#wasm";
import { plus } from "../shared/stage/geometry.ts";
import type { Pen } from "../shared/stage/pen.ts";
import { SWORD_OFFSET, sword } from "./art/sword.ts";
import { swordsman } from "./art/swordsman.ts";
import { drawShadow } from "./scenery.ts";

export function drawLink(pen: Pen, link: AlttpLinkView): void {
  const { position, facing, walked, swingStep, safe } = link;
  drawShadow(pen, position, 23);
  if (swingStep !== undefined) pen.sprite(sword(facing, swingStep), plus(position, SWORD_OFFSET));
  pen.sprite(swordsman(facing, walked), position, { opacity: safe & 16 ? 0.55 : 1 });
}

export function drawLinkBoxes(pen: Pen, link: AlttpLinkView): void {
  pen.rect(link.body, { stroke: "warning", halo: true });
  if (link.sword) pen.rect(link.sword, { stroke: "good", fill: "good", tint: 0.3, halo: true });
}
