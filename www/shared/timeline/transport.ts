import { nothing, type TemplateResult } from "lit";
import { readAttribute } from "../attributes/attribute.ts";
import {
  button,
  iconButton,
  playButton,
  scrubber,
  select,
  textField,
  toggle,
} from "../controls/controls.ts";
import { icons } from "../controls/icons.ts";
import type { AnyValues } from "../widget/settings.ts";
import type { Controls } from "../widget/widget.ts";
import { script, writeScript } from "./script.ts";

interface Playable {
  readonly frame: number;
  readonly lastFrame: number;
  readonly playing: boolean;
  offers(control: string): boolean;
  step(frames: number): void;
  seek(frame: number): void;
  play(): void;
  pause(): void;
}

interface TransportOptions {
  readonly from: number;
  readonly to: number | undefined;
  /** The frames that have captions. */
  readonly stops: readonly number[];
  readonly pace: number;
  readonly taps: boolean;
  pads(): Uint8Array;
}

const PACES = [0.1, 0.25, 0.5, 1, 2, 4];

/** The templates of `timelineControls` and `padControls`. */
export function transport(
  scene: Playable,
  { from, to, stops, pace, taps, pads }: TransportOptions,
  set: (values: AnyValues) => void,
): Controls {
  const { frame, playing } = scene;
  const previous = (): void => scene.seek(stops.findLast((stop) => stop < frame) ?? from);
  const next = (): void => scene.seek(stops.find((stop) => stop > frame) ?? to ?? frame + 1);
  const wanted = (name: string): boolean => stops.length > 0 || scene.offers(name);
  const typeScript = (text: string): string | undefined => {
    const { value, problem } = readAttribute("input", script, text);
    if (!problem) set({ input: value, frame: value?.length });
    return problem;
  };
  return {
    back: () => iconButton("Step back", icons.back, () => scene.step(-1)),
    previous: wanted("previous")
      ? () => iconButton("Previous", icons.previous, previous)
      : undefined,
    play: () => playButton(playing, () => (playing ? scene.pause() : scene.play())),
    step: () => iconButton("Step", icons.step, () => scene.step(1)),
    scrub: () => scrubber("Frame", frame, from, scene.lastFrame, (chosen) => scene.seek(chosen)),
    next: wanted("next") ? () => button("Next", next) : undefined,
    pace: () => paceChooser(pace, (chosen) => set({ pace: chosen })),
    taps: () => toggle("One frame a press", taps, (on) => set({ taps: on })),
    script: () =>
      playing ? nothing : textField("Scripted input", writeScript(pads()), typeScript),
  };
}

function paceChooser(pace: number, onChange: (pace: number) => void): TemplateResult {
  // An object would list keys that are whole numbers first, so these are not.
  const key = (value: number): string => `${value}x`;
  const options = [...new Set([...PACES, pace])]
    .sort((one, other) => one - other)
    .map((value) => [key(value), value === 1 ? "Console speed" : `${value}× speed`]);
  return select("Pace", key(pace), Object.fromEntries(options), (chosen) =>
    onChange(Number.parseFloat(chosen)),
  );
}
