import type { BattleBox, BattleBoxesAnswer, BattleBoxesQuery } from "#wasm";
import type { Ink, Pen } from "../../shared/stage/pen.ts";
import { drawImp, drawMember } from "../art/actors.ts";
import { rectOf } from "../compass.ts";

export const NAMES = ["Imp", "Crono"] as const;
export const SIDES = ["bottom", "left", "top", "right"] as const;
/** The screen, with a margin for the parts of a box that fall off it. */
export const WORLD = { x: -32, y: -36, width: 320, height: 312 };

const INKS = ["accent", "game"] as const;

export function drawBoxes(
  pen: Pen,
  bodies: BattleBoxesQuery["bodies"],
  answer: BattleBoxesAnswer,
  edges: boolean,
): void {
  pen.rect({ x: 0, y: 0, width: 256, height: 256 }, { fill: "panel", stroke: "line" });
  pen.label("0, 0", { x: 0, y: 0 }, { color: "muted", align: "left", dy: -10, size: 11 });
  pen.label("255, 255", { x: 256, y: 256 }, { color: "muted", align: "right", dy: 11, size: 11 });
  for (const body of [0, 1] as const) {
    const [box, wanted, ink] = [answer.boxes[body], answer.unclamped[body], INKS[body]];
    if (SIDES.some((side) => box[side] !== wanted[side])) {
      pen.rect(rectOf(wanted), { stroke: "muted", dashed: true, width: 1 });
    }
    pen.rect(rectOf(box), { stroke: ink, fill: ink, tint: 0.18 });
    // A bottom edge that has wrapped lies at the top of the screen.
    if (box.bottom < box.top) {
      pen.rect(rectOf({ ...box, top: box.bottom }), { stroke: ink, width: 2 });
      const middle = { x: (box.left + box.right) / 2, y: box.bottom };
      pen.label("bottom edge", middle, { color: ink, bold: true, dy: 12 });
    }
  }
  const [own, other] = answer.boxes;
  if (answer.touching) {
    const shared = {
      left: Math.max(own.left, other.left),
      top: Math.max(own.top, other.top),
      right: Math.min(own.right, other.right),
      bottom: Math.min(own.bottom, other.bottom),
    };
    pen.rect(rectOf(shared), { stroke: "warning", fill: "warning", tint: 0.4, width: 3 });
  }
  drawImp(pen, { ...bodies[0], facing: 1 });
  drawMember(pen, { ...bodies[1], slot: 0 });
  if (!edges) return;
  labelEdges(pen, own, INKS[0], own.top <= other.top);
  labelEdges(pen, other, INKS[1], own.top > other.top);
}

/** The upper box is labelled above and the lower one below, where there is room. */
function labelEdges(pen: Pen, box: BattleBox, color: Ink, upper: boolean): void {
  const atFoot = box.bottom < box.top || box.bottom > 232;
  const above = box.top > 24 && (upper || atFoot);
  const at = { x: (box.left + box.right) / 2, y: above ? box.top : box.bottom };
  const dy = above ? -24 : 14;
  pen.label(`x ${box.left} to ${box.right}`, at, { color, dy, bold: true });
  pen.label(`y ${box.top} to ${box.bottom}`, at, { color, dy: dy + 14, bold: true });
}
