import { html, nothing } from "lit";
import type {
  Engine,
  WalkEdit,
  WalkLinkView,
  WalkMode,
  WalkSetup,
  WalkTrack,
  WalkView,
} from "#wasm";
import { select, toggle } from "../../shared/controls/controls.ts";
import { SceneWidget } from "../../shared/timeline/scene-widget.ts";
import type { Content } from "../../shared/widget/chrome.ts";
import { resolveTheme } from "../../shared/widget/styles.ts";
import type { Controls } from "../../shared/widget/widget.ts";
import type { WalkState } from "../api.ts";
import { Backdrop } from "./backdrop.ts";
import { definition } from "./definition.ts";
import { magnifiers, rooms, type Scene } from "./figures.ts";
import { MODE_NAMES, MODES } from "./modes.ts";
import { PRESETS, type Preset, type PresetName } from "./presets.ts";
import type { Walked } from "./room.ts";
import { account } from "./words.ts";

export { definition };

const TRAIL_FRAMES = 150;
/** Below this width, and with more Links than this, rooms side by side would be too small. */
const NARROW = 480;
const MOST_SIDE_BY_SIDE = 3;
const OWN_ROOM_PROMPT = "Steer Link with the arrow keys or the pad.";

interface Types {
  setup: WalkSetup;
  edit: WalkEdit;
  view: WalkView;
  mark: WalkTrack[];
}

export default class Walk extends SceneWidget<typeof definition.attributes, Types> {
  readonly definition = definition;
  protected readonly scene = "walk";
  readonly #backdrop = new Backdrop();
  #narrow: boolean | undefined;
  readonly #observer = new ResizeObserver(() => {
    const before = this.#narrow;
    this.#narrow = this.#measure();
    // Changing the height inside the observer's own callback would be reported as a loop.
    if (this.#narrow !== before) requestAnimationFrame(() => this.update());
  });

  override connect(): void {
    super.connect();
    this.#observer.observe(this.element);
  }

  override disconnect(): void {
    this.#observer.disconnect();
    super.disconnect();
  }

  protected setup(): WalkSetup {
    const { room, unit, area, start, facing, fraction, target, octorok, sword, seed } =
      this.settings;
    const given = Object.entries({
      unit,
      area,
      start,
      facing,
      fraction,
      target,
      octorok,
      sword,
      seed,
    });
    return {
      ...(room === undefined ? this.#preset.scene : { room }),
      ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
      modes: [...(this.settings.modes ?? this.#preset.modes)],
    };
  }

  protected override defaultInput(): string {
    return this.settings.room === undefined ? this.#preset.input : "";
  }

  protected override defaultPace(): number {
    return this.#preset.pace ?? 1;
  }

  protected override defaultTaps(): boolean {
    return this.#preset.taps ?? false;
  }

  protected override span(): number {
    return this.view.octorok ? super.span() : 1;
  }

  /** One frame with nothing held ends a hold, so that the next press is a new one. */
  protected override busy(): boolean {
    const { pad, octorok, links } = this.view;
    return pad !== 0 || !!octorok || links.some(({ swing }) => swing);
  }

  protected override engineThatRan(): Engine {
    return this.view.engine;
  }

  protected override shownByDefault(kind: "layers" | "controls", name: string): boolean {
    if (kind === "layers" && this.#preset.layers?.includes(name)) return true;
    if (kind === "controls" && this.#preset.taps && ["taps", "scrub"].includes(name))
      return name === "taps";
    return super.shownByDefault(kind, name);
  }

  protected describeFrame(): Omit<WalkState, "frame" | "playing"> {
    const { engine, links, target, octorok } = this.view;
    return { engine, links, target, octorok };
  }

  protected diagram(): Content {
    const { view, frame } = this;
    const everyone = this.#walked();
    const own = everyone.find(({ link }) => link === this.#selected);
    if (!own) return nothing;
    const scene: Scene = {
      view,
      frame,
      everyone,
      own,
      told: this.#told(everyone).length,
      backdrop: this.#backdrop.of(view, resolveTheme(this.settings.theme)),
      shows: (layer) => this.shows(layer),
      select: (selected) => selected !== own.link.mode && this.set({ selected }),
      edit: (edit) => this.edit(edit),
    };
    const pictures: Content = [
      rooms(scene, this.#columns()),
      this.shows("magnifier") ? magnifiers(scene) : nothing,
    ];
    return this.steerable(pictures, { a: "Sword" });
  }

  protected narrate(): Content {
    const { view } = this;
    if (this.frame === 0 && this.run.timeline.edits().length === 0) {
      return this.settings.room === undefined ? this.#preset.prompt : OWN_ROOM_PROMPT;
    }
    const line = ({ link, tracks }: Walked): Content => {
      const trail = this.shows("trail") ? tracks.flatMap(({ path }) => path) : [];
      const helped = trail.filter(({ corrected }) => corrected).length;
      const { short, ink } = MODES[link.mode];
      const name = view.links.length > 1 ? html`<b class=${ink}>${short}:</b> ` : nothing;
      return html`<span class="account">${name}${account(link, view, helped)} </span>`;
    };
    return this.#told(this.#walked()).map(line);
  }

  protected override controls(): Controls {
    const { preset, area, layout, room } = this.settings;
    const modes = this.view.links.map(({ mode }) => mode);
    const named = <T extends string>(keys: readonly T[], label: (key: T) => string) =>
      Object.fromEntries(keys.map((key) => [key, label(key)])) as Record<T, string>;
    const presets = named(Object.keys(PRESETS) as PresetName[], (name) => PRESETS[name].label);
    const layouts = {
      auto: "To fit",
      "side-by-side": "Side by side",
      ghosts: "Ghosts in one room",
    };
    return {
      ...super.controls(),
      ...(room === undefined && {
        preset: () => select("Room", preset, presets, (chosen) => this.#choosePreset(chosen)),
      }),
      area: () =>
        select("Area", area, { overworld: "Outdoors", dungeon: "Dungeon" }, (area) =>
          this.set({ area }),
        ),
      ...(modes.length > 1 && {
        layout: () => select("Layout", layout, layouts, (layout) => this.set({ layout })),
        selected: () =>
          select(
            "Follow",
            this.#selected?.mode ?? "zelda",
            named(modes, (mode) => MODES[mode].name),
            (selected) => this.set({ selected }),
          ),
      }),
      modes: () => html`<fieldset class="layers modes"><legend>Links</legend>
        ${MODE_NAMES.map((mode) => toggle(MODES[mode].name, modes.includes(mode), (on) => this.#switchMode(modes, mode, on)))}
      </fieldset>`,
    };
  }

  get #preset(): Preset {
    return PRESETS[this.settings.preset];
  }

  get #selected(): WalkLinkView | undefined {
    const { links } = this.view;
    return links.find(({ mode }) => mode === this.settings.selected) ?? links[0];
  }

  #walked(): Walked[] {
    const marks = this.marks(Math.max(0, this.frame - TRAIL_FRAMES), this.frame);
    return this.view.links.map((link, index) => ({
      link,
      tracks: marks.flatMap((mark) => mark[index] ?? []),
    }));
  }

  /** The sentence tells of every Link if there is room, and otherwise of the selected one. */
  #told(everyone: Walked[]): Walked[] {
    const fit = everyone.length <= (this.#isNarrow ? 2 : MOST_SIDE_BY_SIDE);
    return everyone.filter(({ link }) => fit || link === this.#selected);
  }

  get #isNarrow(): boolean {
    this.#narrow ??= this.#measure();
    return this.#narrow;
  }

  #measure(): boolean {
    return this.element.getBoundingClientRect().width < NARROW;
  }

  /** How many rooms stand in a row, or nothing for ghosts. */
  #columns(): number | undefined {
    const { length } = this.view.links;
    const { layout } = this.settings;
    const ghosts =
      layout === "auto" ? this.#isNarrow || length > MOST_SIDE_BY_SIDE : layout === "ghosts";
    return ghosts
      ? undefined
      : Math.min(length, this.#isNarrow || length === 4 ? 2 : MOST_SIDE_BY_SIDE);
  }

  #choosePreset(preset: PresetName): void {
    const presets = [
      "modes",
      "selected",
      "unit",
      "start",
      "facing",
      "target",
      "octorok",
      "pace",
      "taps",
      "to",
    ];
    this.restart({
      ...Object.fromEntries(presets.map((name) => [name, undefined])),
      captions: [],
      from: 0,
      preset,
    });
  }

  /** The last Link cannot be switched off. */
  #switchMode(modes: readonly WalkMode[], mode: WalkMode, on: boolean): void {
    const others = modes.filter((other) => other !== mode);
    this.set({ modes: on || others.length === 0 ? [...others, mode] : others });
  }
}
