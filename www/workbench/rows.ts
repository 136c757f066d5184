// The form's rows, and the `inputs` and `outputs` attributes that they stand for.

export interface Row {
  readonly name: string;
  /** For an output, this may be a formula with its `=`. */
  readonly place: string;
  readonly type: string;
  readonly range: string;
  readonly value: string;
}

export type Side = "inputs" | "outputs";

export const EMPTY_ROW: Row = { name: "", place: "", type: "", range: "", value: "" };

/** Text up to one of `stops` that is outside quotes and brackets. */
function upTo(stops: string): RegExp {
  return new RegExp(`(?:\\B'[^']*'|\\((?:\\B'[^']*'|[^)'])*\\)|[^${stops}])+`, "g");
}

const RANGE = /^[-$%\w.]+\.\.[-$%\w.]+$/;
const TYPE = /^(?:[us]\d+(?:\.\d+)?|\d+\.\d+|hex|binary|flag|hidden)$|\(/;

function rowOf(item: string, side: Side): Row {
  const head = item.startsWith("=") ? "" : (item.match(upTo("="))?.[0] ?? "");
  const value = item.slice(head.length + 1).trim();
  const [, name = "", rest = ""] = /^(?:([^:(]*):)?(.*)$/s.exec(head) ?? [];
  const words = [...(rest.match(upTo("\\s")) ?? [])];
  if (side === "outputs" && head !== item) {
    const formulaName = name.trim() || (words.shift() ?? "");
    return { ...EMPTY_ROW, name: formulaName, place: `= ${value}`, type: words.join(" ") };
  }
  const [first = ""] = words;
  const place = name && (TYPE.test(first) || RANGE.test(first)) ? "" : (words.shift() ?? "");
  const range = (side === "inputs" && words.find((word) => RANGE.test(word))) || "";
  const type = words.filter((word) => word !== range).join(" ");
  return { name: name.trim(), place, type, range, value };
}

export function readRows(text: string, side: Side): Row[] {
  const items = (text.match(upTo(";\\n")) ?? []).map((item) => item.trim());
  return items.filter(Boolean).map((item) => rowOf(item, side));
}

function itemOf(row: Row): string {
  const [name, place, type, range, value] = [
    row.name,
    row.place,
    row.type,
    row.range,
    row.value,
  ].map((text) => text.trim());
  const parts = place?.startsWith("=")
    ? [name, type, place]
    : [name && `${name}:`, place, type, range, value && `= ${value}`];
  return parts.filter(Boolean).join(" ");
}

export function writeRows(rows: readonly Row[]): string {
  return rows.map(itemOf).filter(Boolean).join("; ");
}

/** What other attributes call the row. */
export function nameOf({ name, place }: Row): string {
  return name.trim() || place.trim();
}
