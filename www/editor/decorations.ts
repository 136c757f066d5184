import { type Extension, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { tokensOf } from "./tokens.ts";

export interface LineProblem {
  /** 1-based. A problem without one has no place in the text. */
  readonly line?: number | undefined;
  readonly message: string;
}

const MOST_PROBLEMS = 100;

/** Colours the lines in view only, so that a long listing costs no more than a short one. */
export const highlighting: Extension = EditorView.decorations.of(({ viewport, state: { doc } }) => {
  const marks: Range<Decoration>[] = [];
  for (
    let number = doc.lineAt(viewport.from).number;
    number <= doc.lineAt(viewport.to).number;
    number++
  ) {
    const line = doc.line(number);
    for (const { kind, from, to } of tokensOf(line.text)) {
      marks.push(
        Decoration.mark({ class: `token-${kind}` }).range(line.from + from, line.from + to),
      );
    }
  }
  return Decoration.set(marks);
});

/** A message under its line. A tooltip would be out of reach on a phone. */
class Message extends WidgetType {
  readonly #text: string;

  constructor(text: string) {
    super();
    this.#text = text;
  }

  override eq(other: Message): boolean {
    return this.#text === other.#text;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("div"), {
      className: "problem",
      textContent: this.#text,
    });
  }
}

interface Layer {
  readonly extension: Extension;
  set(view: EditorView, decorate: (doc: Text) => Range<Decoration>[]): void;
}

/** Decorations that are set from outside, and move with the text until they are set again. */
function layer(): Layer {
  const replace = StateEffect.define<DecorationSet>();
  return {
    extension: StateField.define<DecorationSet>({
      create: () => Decoration.none,
      update: (set, { effects, changes }) =>
        effects.findLast((effect) => effect.is(replace))?.value ?? set.map(changes),
      provide: (field) => EditorView.decorations.from(field),
    }),
    set: (view, decorate) =>
      view.dispatch({ effects: replace.of(Decoration.set(decorate(view.state.doc), true)) }),
  };
}

const problemLayer = layer();
const currentLayer = layer();

export const markings: Extension = [problemLayer.extension, currentLayer.extension];

export function showProblems(view: EditorView, problems: readonly LineProblem[]): void {
  problemLayer.set(view, (doc) =>
    problems.slice(0, MOST_PROBLEMS).flatMap(({ line, message }) => {
      if (!line) return [];
      const { from, to } = doc.line(Math.min(line, doc.lines));
      return [
        Decoration.line({ class: "problem-line" }).range(from),
        Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(to),
      ];
    }),
  );
}

export function showCurrentLine(view: EditorView, line: number | undefined): void {
  currentLayer.set(view, (doc) =>
    line && line <= doc.lines
      ? [Decoration.line({ class: "current-line" }).range(doc.line(line).from)]
      : [],
  );
}
