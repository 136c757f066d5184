import { type Attributes, readAttribute, shorten } from "../attributes/attribute.ts";
import { listOf } from "../attributes/text.ts";
import { codeBlockText } from "../element/code-block.ts";

export type Texts = Readonly<Record<string, string>>;
export type AnyValues = Readonly<Record<string, unknown>>;

/** A widget's attributes as values: those that the author gave, and those that hold now. */
export class Settings {
  authored: AnyValues = {};
  current: AnyValues = {};
  readonly #element: Element;
  readonly #attributes: Attributes;
  readonly #problems = new Map<string, string>();

  constructor(element: Element, attributes: Attributes) {
    this.#element = element;
    this.#attributes = attributes;
  }

  get problems(): string[] {
    return [...this.#problems.values()];
  }

  /** Reads those of `names` that are ours from the element again, and returns them. */
  reread(names: readonly string[], codeBlockChanged: boolean): string[] {
    return this.#read(
      {},
      (name) =>
        names.includes(name) || (codeBlockChanged && !!this.#attributes[name]?.fromCodeBlock),
    );
  }

  /** Goes back to the element's markup with `texts` laid over it, and returns the names read. */
  follow(texts: Texts): string[] {
    const known = Object.keys(this.#attributes);
    const stranger = Object.keys(texts).find((name) => !known.includes(name));
    if (stranger === undefined) this.#problems.delete("");
    else
      this.#problems.set(
        "",
        `The link sets "${shorten(stranger)}", but this widget has only ${listOf(known, "and")}.`,
      );
    return this.#read(
      texts,
      (name) => name in texts || !(name in this.current) || !this.#attributes[name]?.kept,
    );
  }

  /** Takes `texts` as the reader's own changes, and returns the names read. */
  adjust(texts: Texts): string[] {
    const { authored } = this;
    const names = this.#read(texts, (name) => name in texts);
    this.authored = authored;
    return names;
  }

  put(values: AnyValues): void {
    this.current = { ...this.current, ...values };
    for (const name of Object.keys(values)) this.#problems.delete(name);
  }

  /** The text of each of `values` that an element would need to be told. */
  format(values: AnyValues): Record<string, string> {
    const texts: Record<string, string> = {};
    for (const [name, attribute] of Object.entries(this.#attributes)) {
      if (values[name] === undefined || attribute.unshared) continue;
      const text = attribute.format(values[name]);
      if (attribute.initial === undefined || text !== attribute.format(attribute.initial))
        texts[name] = text;
    }
    return texts;
  }

  #read(texts: Texts, wanted: (name: string) => boolean): string[] {
    const values: Record<string, unknown> = {};
    for (const [name, attribute] of Object.entries(this.#attributes)) {
      if (!wanted(name)) continue;
      const text =
        texts[name] ??
        this.#element.getAttribute(name) ??
        (attribute.fromCodeBlock ? codeBlockText(this.#element) : null);
      const { value, problem } = readAttribute(name, attribute, text);
      values[name] = value;
      if (problem) this.#problems.set(name, problem);
      else this.#problems.delete(name);
    }
    this.authored = { ...this.authored, ...values };
    this.current = { ...this.current, ...values };
    return Object.keys(values);
  }
}
