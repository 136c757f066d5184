import type { Point } from "../../shared/stage/geometry.ts";
import type { Pen } from "../../shared/stage/pen.ts";
import type { PixelArt } from "../../shared/stage/pixel-art.ts";
import { IMP } from "./imp.ts";
import { PARTY } from "./party.ts";

/** How far below a battler's point its soles are drawn. */
const SOLES = 4;
/** An imp's height off the ground at each eighth of a step. */
const HOP = [0, 1, 3, 4, 4, 4, 3, 1];

function stand(pen: Pen, art: PixelArt, at: Point, middle: number, lift = 0, opacity = 1): void {
  pen.shape({ fill: "#14281a", opacity: 0.3 * opacity }, (context) =>
    context.ellipse(at.x, at.y + SOLES - 1, 7, 2.5, 0, 0, 2 * Math.PI),
  );
  pen.sprite(art, { x: at.x - middle, y: at.y + SOLES - lift - art.rows.length }, { opacity });
}

export function drawImp(
  pen: Pen,
  imp: Point & { facing: number; progress?: number; moving?: boolean; solid?: boolean },
): void {
  const poses = IMP[imp.facing] ?? IMP[1];
  const lift = imp.moving ? (HOP[imp.progress ?? 0] ?? 0) : 0;
  const opacity = imp.solid === false ? 0.6 : 1;
  stand(pen, lift > 1 ? poses.hopping : poses.standing, imp, 8, lift, opacity);
}

export function drawMember(pen: Pen, member: Point & { slot: number; knockedOut?: boolean }): void {
  const art = PARTY[member.slot] ?? PARTY[0];
  stand(pen, art, member, 9, 0, member.knockedOut ? 0.45 : 1);
}
