import { html, nothing, type RootPart, render, type TemplateResult } from "lit";
import controlStyles from "../controls/controls.css?inline";
import stageStyles from "../stage/stage.css?inline";
import {
  alertBox,
  type Content,
  type MenuContents,
  menu,
  menuButton,
  panelFrame,
  sentenceLine,
} from "./chrome.ts";
import { adoptStyles, DARK_SCHEME, resolveTheme } from "./styles.ts";
import themeStyles from "./theme.css?inline";
import widgetStyles from "./widget.css?inline";

/** What a running widget shows. */
export interface Body {
  readonly diagram: Content;
  readonly sentence: Content | undefined;
  /** Whether the sentence is changing too fast to be read out. */
  readonly quiet: boolean;
  readonly controls: Content;
  readonly extras: Content;
  readonly footnote: Content;
}

export interface FrameContents {
  readonly title: string;
  readonly theme: "auto" | "light" | "dark";
  readonly styles: readonly string[];
  /** Without one, the element's children stand in. */
  readonly body: Body | undefined;
  /** Mistakes in the markup, which the widget runs in spite of. */
  readonly problems: readonly string[];
  /** Why what is drawn is not current. */
  readonly failures: readonly string[];
  /** Called only while the menu is open. */
  readonly menu: (() => MenuContents) | undefined;
  readonly panel: { readonly label: string; readonly body: Content; close(): void } | undefined;
}

/** The box that every widget stands in: its parts in their order, its menu and its theme. */
export class Frame {
  readonly #root: ShadowRoot;
  readonly #redraw: () => void;
  #rendered: RootPart | undefined;
  #menuOpen = false;

  constructor(root: ShadowRoot, redraw: () => void) {
    this.#root = root;
    this.#redraw = redraw;
  }

  get drawn(): boolean {
    return this.#rendered !== undefined;
  }

  setConnected(connected: boolean): void {
    DARK_SCHEME?.[connected ? "addEventListener" : "removeEventListener"]("change", this.#redraw);
    this.#rendered?.setConnected(connected);
  }

  draw(contents: FrameContents): void {
    if (!this.drawn) {
      this.#root.replaceChildren();
      const sheets = [themeStyles, widgetStyles, controlStyles, stageStyles, ...contents.styles];
      for (const css of sheets) adoptStyles(this.#root, css);
    }
    this.#rendered = render(this.#template(contents), this.#root);
  }

  #template({
    title,
    theme,
    body,
    problems,
    failures,
    menu: menuContents,
    panel,
  }: FrameContents): TemplateResult {
    const { host } = this.#root;
    const failed = failures.length > 0;
    const hasFallback = host.children.length > 0 || !!host.textContent?.trim();
    const closePanel = (): void => {
      this.#focusMenuButton();
      panel?.close();
    };
    return html`<div class="widget" part="widget" role="group" aria-label=${title}
        data-theme=${resolveTheme(theme)} ?data-failed=${failed} ?data-has-fallback=${hasFallback}
        @keydown=${this.#closeOnEscape}>
        <div class="diagram" part="diagram">${body?.diagram}</div>
        ${alertBox([...problems, ...failures])}
        ${body?.sentence === undefined || failed ? nothing : sentenceLine(body.sentence, body.quiet)}
        <div class="controls" part="controls">
          ${body?.controls}
          ${menuContents ? menuButton(this.#menuOpen, () => this.#setMenuOpen(!this.#menuOpen)) : nothing}
        </div>
        ${this.#menuOpen && menuContents ? this.#menu(menuContents()) : nothing}
        ${body?.extras}
        ${panel ? panelFrame(panel.label, panel.body, closePanel) : nothing}
        <p class="footnote" part="footnote">${body?.footnote}</p>
        <i class="palette-probe" @transitionend=${this.#redraw}></i>
      </div>
      <slot ?data-standing-in=${!body}></slot>`;
  }

  #menu(contents: MenuContents): TemplateResult {
    const open = (name: string): void => {
      this.#setMenuOpen(false);
      contents.open(name);
    };
    return menu({ ...contents, open });
  }

  #setMenuOpen(open: boolean): void {
    this.#menuOpen = open;
    if (!open) this.#focusMenuButton();
    this.#redraw();
  }

  /** The focus would otherwise be lost with the part that is closing. */
  #focusMenuButton(): void {
    if (!this.#root.activeElement) return;
    this.#root.querySelector<HTMLElement>(".menu-button")?.focus({ preventScroll: true });
  }

  readonly #closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && this.#menuOpen) this.#setMenuOpen(false);
  };
}
