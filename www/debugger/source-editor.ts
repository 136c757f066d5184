import { html, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Editor } from "../editor/editor.ts";
import { FramestepError } from "../runtime/error.ts";
import { alertBox } from "../shared/widget/chrome.ts";
import type { CodeHost } from "../shared/widget/engine-widget.ts";
import { messagesOf } from "../shared/widget/problems.ts";

/** Long enough to finish a word, short enough to feel like at once. */
const TYPING_PAUSE_MS = 120;

/** A broken edit outlives the panel, so that closing it loses nothing. */
const drafts = new WeakMap<CodeHost, string>();

/** Edits a widget's code. Each good version runs at once; a broken one only shows its errors. */
export class SourceEditor {
  readonly #host: CodeHost;
  readonly #parent = document.createElement("div");
  #editor: Editor | undefined;
  #problems: string[] = [];
  #timer: number | undefined;
  #disposed = false;

  constructor(host: CodeHost, source: string, line: number | undefined) {
    this.#host = host;
    void this.#load(drafts.get(host) ?? source, line);
  }

  render(): TemplateResult {
    return html`<div class="source-editor" ${ref(this.#attach)}></div>
      ${alertBox(this.#problems)}`;
  }

  dispose(): void {
    this.#disposed = true;
    if (this.#timer !== undefined) this.#apply();
    this.#editor?.destroy();
  }

  /** Drops the draft, for when the code goes back to the original. */
  discard(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    drafts.delete(this.#host);
    this.dispose();
  }

  readonly #attach = (element: Element | undefined): void => element?.append(this.#parent);

  async #load(text: string, line: number | undefined): Promise<void> {
    try {
      const { createEditor } = await import("../editor/editor.ts");
      if (this.#disposed) return;
      this.#editor = createEditor({
        parent: this.#parent,
        text,
        line,
        label: "Assembly source",
        onChange: (changed) => this.#onChange(changed),
      });
      if (drafts.has(this.#host)) this.#apply();
    } catch (error) {
      this.#problems = [`The editor did not load. ${messagesOf(error)}`];
      this.#host.update();
    }
  }

  #onChange(text: string): void {
    drafts.set(this.#host, text);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#apply(), TYPING_PAUSE_MS);
  }

  #apply(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const draft = drafts.get(this.#host);
    if (draft === undefined) return;
    try {
      this.#host.editSource(draft);
      drafts.delete(this.#host);
      this.#problems = [];
      this.#editor?.setProblems([]);
    } catch (error) {
      this.#problems = [...messagesOf(error), "The last version that worked is still running."];
      this.#editor?.setProblems(error instanceof FramestepError ? [error, ...error.others] : []);
    }
    this.#host.update();
  }
}
