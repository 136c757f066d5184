import { defaultKeymap, history, historyKeymap, redo, undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { adoptStyles } from "../shared/widget/styles.ts";
import {
  highlighting,
  type LineProblem,
  markings,
  showCurrentLine,
  showProblems,
} from "./decorations.ts";
import styles from "./editor.css?inline";
import tokenStyles from "./tokens.css?inline";

export interface EditorOptions {
  /** Must be inside a shadow root already: only there does CodeMirror keep to a strict CSP. */
  readonly parent: HTMLElement;
  readonly text: string;
  readonly label: string;
  /** A 1-based line to start on. */
  readonly line?: number | undefined;
  /** Called for the reader's changes, not for `setText`. */
  onChange(text: string): void;
}

export interface Editor {
  readonly text: string;
  /** Replaces the text, as a change that can be undone. */
  setText(text: string): void;
  setProblems(problems: readonly LineProblem[]): void;
  setCurrentLine(line: number | undefined): void;
  /** Puts `text` in place of the selection. */
  insert(text: string): void;
  undo(): void;
  redo(): void;
  focus(): void;
  destroy(): void;
}

/** Import this module on demand: CodeMirror is most of its 100 KB. Tab is unbound, so it leaves. */
export function createEditor({ parent, text, label, line, onChange }: EditorOptions): Editor {
  const root = parent.getRootNode();
  if (root instanceof ShadowRoot) for (const css of [tokenStyles, styles]) adoptStyles(root, css);
  let settingText = false;
  const view = new EditorView({
    parent,
    state: EditorState.create({
      doc: text,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        highlighting,
        markings,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && !settingText) onChange(state.doc.toString());
        }),
      ],
    }),
  });
  if (line) startOn(view, line);
  return {
    get text() {
      return view.state.doc.toString();
    },
    setText(replacement) {
      if (replacement === this.text) return;
      settingText = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: replacement } });
      settingText = false;
    },
    setProblems: (problems) => showProblems(view, problems),
    setCurrentLine: (current) => showCurrentLine(view, current),
    insert: (inserted) => view.dispatch(view.state.replaceSelection(inserted)),
    undo: () => undo(view),
    redo: () => redo(view),
    focus: () => view.focus(),
    destroy: () => view.destroy(),
  };
}

/** Scrolls the editor alone. CodeMirror's own `scrollIntoView` would scroll the page too. */
function startOn(view: EditorView, line: number): void {
  const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
  view.dispatch({ selection: { anchor: from } });
  requestAnimationFrame(() =>
    view.requestMeasure({
      read: () => view.lineBlockAt(from).top - 4 * view.defaultLineHeight,
      write: (top) => view.scrollDOM.scrollTo({ top }),
    }),
  );
}
