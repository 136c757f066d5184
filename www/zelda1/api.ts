import type { WalkEdit, WalkSetup, WalkView } from "#wasm";
import { openScene, type Scene, type SceneOptions } from "../api/exhibits.ts";
import type { FramestepElement } from "../shared/element/element.ts";

/** Links of both Zelda games in one room, on the same input. */
export function openWalk(
  setup: WalkSetup,
  options?: SceneOptions<WalkEdit>,
): Scene<WalkEdit, WalkView> {
  return openScene("walk", setup, options);
}

export interface WalkState extends Pick<WalkView, "engine" | "links" | "target" | "octorok"> {
  frame: number;
  playing: boolean;
}

declare global {
  interface HTMLElementTagNameMap {
    "framestep-walk": FramestepElement<WalkState>;
  }
}
