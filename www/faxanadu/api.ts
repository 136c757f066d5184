import type { Engine, SpriteEdit, SpriteScript, SpriteSetup, SpriteView } from "#wasm";
import { openScene, type Scene, type SceneOptions } from "../api/exhibits.ts";
import { fullWasm } from "../runtime/wasm.ts";
import type { FramestepElement } from "../shared/element/element.ts";

export type {
  SpriteEdit,
  SpriteEvent,
  SpriteScript,
  SpriteSetup,
  SpriteState,
  SpriteStep,
  SpriteView,
} from "#wasm";

/** The `state` of `<framestep-sprite>`. */
export interface SpriteElementState
  extends Pick<SpriteView, "sprite" | "shots" | "player" | "steps"> {
  readonly frame: number;
  readonly playing: boolean;
  readonly engine: Engine;
  /** While stepping by rule, which of `steps` has just run. */
  readonly rule: number | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "framestep-sprite": FramestepElement<SpriteElementState>;
  }
}

/** Starts one Faxanadu sprite in a room: by default, monster $2A. */
export function openSprite(
  setup: SpriteSetup = {},
  options?: SceneOptions<SpriteEdit>,
): Scene<SpriteEdit, SpriteView> {
  return openScene("sprite", setup, options);
}

/** Turns bScript text or hex bytes into a script at `origin`, by default $BDB5. */
export function assembleBscript(text: string, origin?: number): SpriteScript {
  return fullWasm().assembleBscript(text, origin);
}

/** The bScript text of bytes that lie at `origin`, by default $BDB5. */
export function disassembleBscript(bytes: Uint8Array | readonly number[], origin?: number): string {
  return fullWasm().disassembleBscript(bytes, origin);
}
