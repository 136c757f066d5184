import type { FramestepElement } from "../../shared/element/element.ts";
import type { Point } from "../../shared/stage/geometry.ts";
import type { TrajectoryState } from "../api.ts";

type Trajectory = FramestepElement<Partial<TrajectoryState>>;

/** What the map takes from the trajectory widget that it is linked to. */
export interface Followed extends Pick<TrajectoryState, "speed" | "routine" | "bare"> {
  /** Undefined if a distance is off the map. */
  readonly point: Point | undefined;
  readonly code: string | undefined;
}

export function findTrajectory(from: Element, id: string): Trajectory | undefined {
  const root = from.getRootNode();
  const found = (root instanceof ShadowRoot ? root : document).getElementById(id);
  return found?.localName === "framestep-trajectory" ? (found as Trajectory) : undefined;
}

export function follow(trajectory: Trajectory): Followed | undefined {
  const { source, target, speed = 0, routine = "game", bare = false } = trajectory.state ?? {};
  if (!source || !target) return undefined;
  const point = { x: Math.abs(target.x - source.x), y: Math.abs(target.y - source.y) };
  const { code } = trajectory.toMarkup().attributes;
  return {
    speed,
    routine,
    bare,
    code,
    point: Math.max(point.x, point.y) > 255 ? undefined : point,
  };
}

/** Puts Link at `distances` from Agahnim, on the sides that he is on already where there is room. */
export function aimAt(trajectory: Trajectory, distances: Point): void {
  const { source, target } = trajectory.state;
  if (!source || !target) return;
  const place = (axis: "x" | "y"): number => {
    const [before, after] = [source[axis] - distances[axis], source[axis] + distances[axis]];
    return (target[axis] < source[axis] && before >= 0) || after > 0xffff ? before : after;
  };
  void trajectory.adjust({ target: `${place("x")},${place("y")}` });
}
