// Edits to `inputs`, `variables` and `outputs`. The crate reads and writes each item.

import type { Declaration, RoutineField } from "#wasm";
import { inputTexts } from "../routine/values.ts";
import { namesIn } from "../routine/views.ts";
import type { ChildElement } from "../shared/attributes/children.ts";
import { VIEW_TAGS } from "../shared/element/child-tags.ts";
import type { Bench } from "./bench.ts";
import { describe } from "./elements.ts";
import { type Changes, changed, childrenOf, difference, type Work, withChildren } from "./work.ts";

export const SIDES = ["inputs", "variables", "outputs"] as const;
export type Side = (typeof SIDES)[number];

export interface Value extends Declaration {
  readonly side: Side;
  /** Its place among its side's items. */
  readonly index: number;
}

const EMPTY: Declaration = { text: "", name: "", place: "", traits: "", range: "", value: "" };
/** The attributes that are lists of pictures, each of which names values. */
const PICTURES = [
  "point",
  "arrow",
  "sweep",
  "compare",
  "plot",
  "path",
  "histogram",
  "distribution",
];

const PLACES = ["at", "cursor", "palette", "map"];

export function isFormula({ side, value }: Value): boolean {
  return side === "outputs" && value !== "";
}

export function isName(text: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(text);
}

export function itemsOf(text = ""): string[] {
  return text.split(/[;\n]/).flatMap((item) => item.trim() || []);
}

/** Several edits of a figure's values, which `commit` makes one step of undo. An edit may throw. */
export class Values {
  work: Work;
  readonly #bench: Pick<Bench, "wasm" | "work" | "findings" | "change">;

  constructor(bench: Pick<Bench, "wasm" | "work" | "findings" | "change">) {
    [this.#bench, this.work] = [bench, bench.work];
  }

  get all(): Value[] {
    return SIDES.flatMap((side) => this.on(side));
  }

  on(side: Side): Value[] {
    const items = this.#bench.wasm.declarations(side, this.work[side] ?? "");
    return items.map((item, index) => ({ ...item, side, index }));
  }

  named(name: string): Value[] {
    return this.all.filter((it) => it.name === name);
  }

  /** As the routine had it before these edits. */
  fieldOf(name: string): RoutineField | undefined {
    const { inputs = [], outputs = [] } = this.#bench.findings.info ?? {};
    return [...inputs, ...outputs].find((it) => it.name === name);
  }

  freeName(wanted: string): string {
    const taken = new Set(this.all.map(({ name }) => name));
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}${number}`;
    return name;
  }

  set(changes: Changes): void {
    this.work = changed(this.work, changes);
  }

  add(side: Side, parts: Partial<Declaration>): void {
    this.#write(side, [...this.on(side).map(({ text }) => text), this.#text(side, parts)]);
  }

  edit(value: Value, parts: Partial<Declaration>): void {
    const texts = this.on(value.side).map(({ text }) => text);
    this.#write(
      value.side,
      texts.with(value.index, this.#text(value.side, { ...value, ...parts })),
    );
    // A chosen value would hide the new default, or not fit the new type.
    if (value.side !== "outputs") this.#forgetChosen(value.name);
  }

  /** Pictures of it go too, once nothing has its name. */
  remove(value: Value): void {
    this.#take(value);
    const left = this.named(value.name);
    if (left.every(({ side }) => side === "outputs")) this.#forgetChosen(value.name);
    if (left.length === 0)
      for (const attribute of PICTURES) this.dropPictures(attribute, value.name);
  }

  move(value: Value, side: Side): void {
    this.#take(value);
    this.add(side, side === "outputs" ? { ...value, range: "", value: "" } : value);
    if (side === "outputs") this.#forgetChosen(value.name);
  }

  isPictured(attribute: string, name: string): boolean {
    return namesIn(this.work[attribute] ?? "").includes(name);
  }

  addPicture(attribute: string, item: string): void {
    this.set({ [attribute]: [...itemsOf(this.work[attribute]), item].join("; ") });
  }

  dropPictures(attribute: string, name: string): void {
    if (!this.isPictured(attribute, name)) return;
    const kept = itemsOf(this.work[attribute]).flatMap((item) => {
      const names = namesIn(item);
      if (!names.includes(name)) return item;
      // A plot keeps its other lines.
      return attribute === "plot" ? names.filter((it) => it !== name).join(" ") || [] : [];
    });
    this.set({ [attribute]: kept.join("; ") || undefined });
  }

  /** Renames it in the declarations, the listing, the pictures and the marks. */
  rename(from: string, to: string, evenNumbers = false): void {
    const { children: _, ...attributes } = { names: "", ...this.work } as Work;
    const texts = Object.entries(attributes);
    const children = childrenOf(this.work);
    const collect = (kind: string, text: string): string => {
      texts.push([kind, text]);
      return text;
    };
    for (const child of children) mapTexts(child, collect);
    const field = this.fieldOf(from);
    const place = field
      ? field.isFormula
        ? ""
        : field.source
      : (this.named(from)[0]?.place ?? "");
    const results = this.#bench.wasm.renamed({ from, to, place, evenNumbers, texts });
    const own = Object.keys(attributes).map((name) => [name, results.shift()]);
    const renamed = children.map((child) => mapTexts(child, () => results.shift() ?? ""));
    const changes: Changes = Object.fromEntries(own);
    this.set({ ...changes, names: changes.names || undefined, ...withChildren(renamed) });
  }

  commit(run?: string): void {
    // Naming `outputs` makes the guesses the author's own, so that what uses them keeps them.
    const { outputs = "" } = this.work;
    this.#bench.change({ ...difference(this.#bench.work, this.work), outputs }, run);
  }

  #text(side: Side, parts: Partial<Declaration>): string {
    const { name, place, traits, range, value } = { ...EMPTY, ...parts };
    const item = { text: "", name: name || place, place, traits, range, value };
    return this.#bench.wasm.declarationText(side, item);
  }

  #take({ side, index }: Value): void {
    this.#write(
      side,
      this.on(side).flatMap(({ text }, at) => (at === index ? [] : text)),
    );
  }

  #write(side: Side, texts: readonly string[]): void {
    this.set({ [side]: texts.join("; ") || undefined });
  }

  #forgetChosen(name: string): void {
    try {
      const { [name]: _, ...rest } = inputTexts.parse(this.work.values ?? "");
      this.set({ values: inputTexts.format(rest) || undefined });
    } catch {
      // The figure says what is wrong with `values`.
    }
  }
}

/** Gives `map` each text of a child element that can name a value, always in the same order. */
function mapTexts(child: ChildElement, map: (kind: string, text: string) => string): ChildElement {
  const attributes = Object.entries(child.attributes).map(([name, text]) => {
    const kind = describe(child.tag)?.attributes[name]?.kind;
    // A view names places, as the attribute `memory` does.
    if (VIEW_TAGS.includes(child.tag))
      return [name, PLACES.includes(name) ? map("memory", text) : text];
    if (kind === "formula" || name === "at") return [name, map("formula", text)];
    return [name, name === "text" ? map("words", text) : text];
  });
  return {
    ...child,
    attributes: Object.fromEntries(attributes),
    ...(child.text && { text: map("words", child.text) }),
    ...(child.children && { children: child.children.map((it) => mapTexts(it, map)) }),
  };
}
