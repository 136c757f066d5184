import { PICTURES } from "./pictures.ts";
import { nameOf, type Row, readRows, type Side, writeRows } from "./rows.ts";
import type { Work } from "./storage.ts";

/** The routine being made. Until the author touches a row, the rows follow what the code suggests. */
export class Draft {
  work: Work;
  /** As they were typed, which the attributes' tidy text would not keep. */
  readonly #rows: Partial<Record<Side, Row[]>> = {};

  constructor(work: Work) {
    this.work = work;
  }

  get isSuggested(): boolean {
    return this.work.inputs === undefined && this.work.outputs === undefined;
  }

  change(attributes: Readonly<Record<string, string | undefined>>): void {
    const entries = Object.entries({ ...this.work, ...attributes });
    this.work = Object.fromEntries(
      entries.filter((entry): entry is [string, string] => entry[1] !== undefined),
    );
    for (const side of ["inputs", "outputs"] as const)
      if (side in attributes) delete this.#rows[side];
  }

  /** `suggested` has the text of both attributes, for as long as the author has given neither. */
  rows(side: Side, suggested: Work): Row[] {
    return this.#rows[side] ?? readRows(this.work[side] ?? suggested[side] ?? "", side);
  }

  setRows(side: Side, rows: Row[], suggested: Work): void {
    const before = this.rows(side, suggested).map(nameOf);
    this.work = { ...suggested, ...this.work, [side]: writeRows(rows) };
    this.#rows[side] = rows;
    const renamed =
      rows.length === before.length ? rows.findIndex((row, at) => nameOf(row) !== before[at]) : -1;
    const [row, old] = [rows[renamed], before[renamed]];
    if (row && old && nameOf(row)) this.#rename(old, nameOf(row));
  }

  /** Pictures follow a row whose name changes. */
  #rename(old: string, name: string): void {
    const rename = (text: string): string =>
      text.replace(/[^\s,;:]+/g, (word) => (word === old ? name : word));
    const pictures = Object.entries(this.work).filter(([attribute]) =>
      PICTURES.includes(attribute),
    );
    this.change(Object.fromEntries(pictures.map(([attribute, text]) => [attribute, rename(text)])));
  }
}
