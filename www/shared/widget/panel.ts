import type { TemplateResult } from "lit";

/** Something that the menu opens under the widget, such as the debugger. */
export interface Panel {
  /** Called whenever the widget draws. */
  render(): TemplateResult;
  dispose?(): void;
}

export interface PanelEntry {
  readonly name: string;
  readonly label: string;
  /** Whether it needs the full wasm module, which is then loaded first. */
  readonly needsFull?: boolean;
  /** Import the panel's code here, so that it is downloaded only when asked for. */
  open(): Promise<Panel>;
}

/** What any panel may ask of its widget. */
export interface PanelHost {
  readonly element: HTMLElement;
  readonly root: ShadowRoot;
  /** Grows whenever what the widget shows may have changed. */
  readonly revision: number;
  /** Draws again soon. */
  update(): void;
  adopt(css: string): void;
}
