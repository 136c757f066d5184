import { html, nothing } from "lit";
import { FramestepError } from "../../runtime/error.ts";
import { loadWasm, type Wasm, type WasmSize } from "../../runtime/wasm.ts";
import type { Attributes, Values } from "../attributes/attribute.ts";
import { alertBox, type Content, type MenuContents } from "./chrome.ts";
import { Clock } from "./clock.ts";
import type { CommonAttributes, Definition } from "./definition.ts";
import { type Body, Frame } from "./frame.ts";
import type { Panel, PanelEntry, PanelHost } from "./panel.ts";
import { messagesOf } from "./problems.ts";
import { type AnyValues, Settings, type Texts } from "./settings.ts";
import { adoptStyles } from "./styles.ts";

/** A widget's whole state. Links and snippets are made from this alone. */
export interface SharedWidget {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  /** The one of `attributes` that markup can give as a `<pre>` child instead. */
  readonly codeBlock?: string;
}

/** Why `build` is called. */
export interface Change {
  readonly names: ReadonlySet<string>;
  /** True when the markup or a link made it, false when the reader's controls did. */
  readonly byAuthor: boolean;
}

export type Controls = Readonly<Record<string, (() => Content) | undefined>>;
export type AnyWidget = Widget<Attributes>;
export type WidgetClass = new (element: HTMLElement, root: ShadowRoot) => AnyWidget;

/** Everything that the elements share: settings, loading, failures and panels. */
export abstract class Widget<A extends Attributes> implements PanelHost {
  readonly element: HTMLElement;
  readonly root: ShadowRoot;
  revision = 0;
  protected readonly clock: Clock;
  /** What went wrong with the last build or action. */
  protected failure: unknown;
  #settings: Settings | undefined;
  #wasm: { module: Wasm; size: WasmSize } | undefined;
  #loading: Promise<void> | undefined;
  #pending = { names: new Set<string>(), byAuthor: false };
  #removed = false;
  #drawQueued = false;
  readonly #frame: Frame;
  #panel: { entry: PanelEntry; view?: Panel } | undefined;

  abstract readonly definition: Definition<A>;

  /** Brings the wasm objects in line with the settings. What it throws is shown as an alert. */
  protected abstract build(change: Change): void;
  /** Frees the wasm objects. The next `build` must be able to make them again. */
  protected abstract release(): void;
  /** Whether there is something to draw. */
  protected abstract get built(): boolean;
  protected abstract diagram(): Content;
  protected abstract sentence(): Content;
  /** The element's `state`. */
  protected abstract describe(): object;

  constructor(element: HTMLElement, root: ShadowRoot) {
    this.element = element;
    this.root = root;
    this.#frame = new Frame(root, () => this.update());
    this.clock = new Clock(element, (frames) => this.tick(frames));
  }

  /** A template for each of the definition's controls. Leave out one that makes no sense now. */
  protected controls(): Controls {
    return {};
  }

  /** Larger parts that stand under the controls, such as a chart. */
  protected extras(): Content {
    return nothing;
  }

  /** Small print, such as which engine ran. */
  protected footnote(): Content {
    return nothing;
  }

  /** Whether the sentence is changing too fast to be read out. */
  protected quiet(): boolean {
    return false;
  }

  protected panels(): PanelEntry[] {
    return [
      {
        name: "share",
        label: "Share",
        open: async () => (await import("../../share/panel.ts")).open(this),
      },
    ];
  }

  /** Called while `clock.running`, with the console frames that have passed. */
  protected tick(_frames: number): void {}

  protected wasmSize(): WasmSize {
    return this.#panel?.entry.needsFull ? "full" : this.definition.wasm;
  }

  /** Override to let a preset choose its own overlays or controls. */
  protected shownByDefault(kind: "layers" | "controls", name: string): boolean {
    return this.definition[kind][name]?.shown ?? false;
  }

  /** The settings that would make the widget as it is now. */
  protected sharedValues(): AnyValues {
    return this.store.current;
  }

  get settings(): Values<A> & Values<CommonAttributes> {
    return this.store.current as Values<A> & Values<CommonAttributes>;
  }

  get wasm(): Wasm {
    if (!this.#wasm) throw notReady();
    return this.#wasm.module;
  }

  protected get store(): Settings {
    this.#settings ??= new Settings(this.element, this.definition.attributes);
    return this.#settings;
  }

  shows(layer: string): boolean {
    return this.settings.show[layer] ?? this.shownByDefault("layers", layer);
  }

  /** Whether a control stands in the row rather than in the menu. */
  offers(control: string): boolean {
    return this.settings.controls[control] ?? this.shownByDefault("controls", control);
  }

  /** Changes settings on the reader's behalf. The element's own attributes stay as they are. */
  set(values: Partial<Values<A>>): void {
    this.put(values);
  }

  setShown(layer: string, shown: boolean): void {
    this.put({ show: { ...this.settings.show, [layer]: shown } });
  }

  /** As `set`, for base classes, to which the attributes' types are not known. */
  protected put(values: AnyValues): void {
    this.store.put(values);
    this.#refresh(Object.keys(values), false);
  }

  /** Runs something that changes the state, shows what it throws, and tells the page. */
  protected act(action: () => void): void {
    const wasBuilt = this.built;
    try {
      this.failure = undefined;
      action();
    } catch (error) {
      this.failure = error;
      this.clock.running = false;
    }
    this.revision += 1;
    this.update();
    if (this.#frame.drawn && (wasBuilt || this.built)) {
      this.element.dispatchEvent(new Event("change", { bubbles: true, composed: true }));
    }
  }

  update(): void {
    if (this.#drawQueued) return;
    this.#drawQueued = true;
    queueMicrotask(() => {
      this.#drawQueued = false;
      if (!this.#removed && (this.#wasm || this.failure)) this.#draw();
    });
  }

  adopt(css: string): void {
    adoptStyles(this.root, css);
  }

  /** Opens the panel called `name`, or closes the open one. */
  async openPanel(name: string | undefined): Promise<void> {
    this.#panel?.view?.dispose?.();
    const entry = this.panels().find((candidate) => candidate.name === name);
    const panel: { entry: PanelEntry; view?: Panel } | undefined = entry && { entry };
    this.#panel = panel;
    this.update();
    if (!panel) return;
    try {
      if (this.#needsLoad()) this.#refresh([], false);
      await this.#loading;
      if (this.#needsLoad()) throw this.failure;
      const view = await panel.entry.open();
      if (this.#panel === panel) panel.view = view;
      else view.dispose?.();
    } catch (error) {
      panel.view = { render: () => html`${alertBox(messagesOf(error))}` };
    }
    this.update();
  }

  state(): object | undefined {
    return this.built ? this.describe() : undefined;
  }

  step(_frames: number): void {
    this.seek(0);
  }

  seek(_frame: number): void {
    throw new FramestepError("no-frames", `<${this.element.localName}> has no frames.`);
  }

  shared(): SharedWidget {
    const attributes = this.store.format(this.sharedValues());
    const codeBlock = Object.keys(attributes).find(
      (name) => this.definition.attributes[name]?.fromCodeBlock,
    );
    return { tag: this.element.localName, attributes, ...(codeBlock && { codeBlock }) };
  }

  reread(attributes: readonly string[], codeBlockChanged: boolean): void {
    const names = this.store.reread(attributes, codeBlockChanged);
    if (names.length > 0) this.#refresh(names, true);
  }

  follow(texts: Texts): void {
    this.#refresh(this.store.follow(texts), true);
  }

  adjust(texts: Texts): void {
    this.#refresh(this.store.adjust(texts), false);
  }

  async settled(): Promise<void> {
    while (this.#loading) await this.#loading;
    // The draw and the stages' painting are a microtask each.
    for (let turn = 0; turn < 2; turn++) await Promise.resolve();
  }

  connect(): void {
    this.clock.connect();
    this.#frame.setConnected(true);
    if (!this.#removed) return;
    this.#removed = false;
    this.#refresh([], false);
  }

  disconnect(): void {
    this.#removed = true;
    this.clock.disconnect();
    this.#frame.setConnected(false);
    void this.openPanel(undefined);
    this.release();
  }

  #needsLoad(): boolean {
    return !this.#wasm || (this.#wasm.size === "small" && this.wasmSize() === "full");
  }

  #refresh(names: readonly string[], byAuthor: boolean): void {
    for (const name of names) this.#pending.names.add(name);
    this.#pending.byAuthor ||= byAuthor;
    if (this.#removed || this.#loading) return;
    if (this.#needsLoad()) {
      this.#loading = this.#load();
      return;
    }
    const change = this.#pending;
    this.#pending = { names: new Set(), byAuthor: false };
    this.act(() => this.build(change));
    if (change.names.has("panel") && this.settings.panel !== undefined)
      void this.openPanel(this.settings.panel);
  }

  async #load(): Promise<void> {
    const size = this.wasmSize();
    try {
      const module = await loadWasm(size);
      // Objects cannot pass from one module's memory to the other's.
      if (module !== this.#wasm?.module) this.release();
      this.#wasm = { module, size };
      this.#loading = undefined;
      this.#refresh([], false);
    } catch (error) {
      this.#loading = undefined;
      this.failure = error;
      this.update();
    }
  }

  #draw(): void {
    const controls = this.built ? this.controls() : {};
    const placed = (inRow: boolean): Content[] =>
      Object.keys(this.definition.controls).map((name) =>
        this.offers(name) === inRow ? (controls[name]?.() ?? nothing) : nothing,
      );
    const { title, styles = [] } = this.definition;
    const panel = this.#panel;
    this.#frame.draw({
      title,
      styles,
      theme: this.settings.theme,
      body: this.built ? this.#body(placed(true)) : undefined,
      problems: this.store.problems,
      failures: this.failure === undefined ? [] : messagesOf(this.failure),
      menu: this.#wasm && this.offers("menu") ? () => this.#menu(placed(false)) : undefined,
      panel: panel && {
        label: panel.entry.label,
        body: panel.view?.render() ?? "Loading…",
        close: () => this.openPanel(undefined),
      },
    });
  }

  #body(controls: Content): Body {
    return {
      controls,
      diagram: this.diagram(),
      sentence: this.shows("sentence") && !this.failure ? this.sentence() : undefined,
      quiet: this.quiet(),
      extras: this.extras(),
      footnote: this.footnote(),
    };
  }

  #menu(controls: readonly Content[]): MenuContents {
    const { layers, attributes } = this.definition;
    return {
      controls: controls.filter((control) => control !== nothing),
      panels: this.panels(),
      layers: Object.entries(layers)
        .filter(([name]) => name !== "sentence")
        .map(([name, { label }]) => ({
          label,
          shown: this.shows(name),
          set: (shown) => this.setShown(name, shown),
        })),
      open: (name) => this.openPanel(name),
      // A cartridge that the reader picked goes on running.
      reset: () =>
        this.reread(
          Object.keys(attributes).filter((name) => name !== "engine"),
          false,
        ),
    };
  }
}

export function notReady(): FramestepError {
  return new FramestepError(
    "not-ready",
    "The widget is not running. Wait for ready, and check that it shows no alert.",
  );
}
