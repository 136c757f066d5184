/** Undoes what editors and blog engines do to typed text. Line breaks stay. */
export function cleanText(text: string): string {
  return text
    .replace(/[\uFEFF\u200B]/g, "")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\S\n]/g, " ")
    .replace(/[\u2013\u2212]/g, "-")
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/[\u201C\u201D\u2033]/g, '"');
}

/** As `cleanText`, in lower case and without the curly quotes that a blog put round the value. */
export function cleanValue(text: string): string {
  return cleanText(text)
    .trim()
    .replace(/^["']|["']$/g, "")
    .trim()
    .toLowerCase();
}

/** The words of a list, separated by spaces, commas or semicolons. */
export function words(text: string): string[] {
  return cleanValue(text)
    .split(/[\s,;]+/)
    .filter(Boolean);
}

/** Reads a decimal, `$hex`, `0x`, `%binary` or `0b` number. Anything else is NaN. */
export function readNumber(text: string): number {
  const [, sign, digits = ""] = /^([+-]?)\s*(.*)$/s.exec(cleanValue(text)) ?? [];
  const plain = digits.replace(/^\$\s*/, "0x").replace(/^%/, "0b");
  if (!/^(0x[\da-f]+|0b[01]+|\d+(\.\d*)?|\.\d+)$/.test(plain)) return Number.NaN;
  return sign === "-" ? 0 - Number(plain) : Number(plain);
}

/** "a, b or c". */
export function listOf(items: readonly string[], joiner = "or"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}`;
}

/** "$0A": the form that assembly listings use. */
export function hex(value: number, digits = 2): string {
  return `$${value.toString(16).toUpperCase().padStart(digits, "0")}`;
}

/** "1 frame", "2 frames". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${figure(amount, 3)} ${amount === 1 ? one : many}`;
}

// `toLocaleString` with options builds a format on every call, which shows in a drag's frame time.
const formats = new Map<number, Intl.NumberFormat>();

/** With separators, a true minus sign, and at most `digits` decimals. */
export function figure(value: number, digits = 0): string {
  const format =
    formats.get(digits) ??
    new Intl.NumberFormat("en-US", { maximumFractionDigits: digits, signDisplay: "negative" });
  formats.set(digits, format);
  return format.format(value).replace("-", "−");
}

/** "12 px", but "12%". */
export function withUnit(text: string, unit: string): string {
  return /^[%°]?$/.test(unit) ? text + unit : `${text} ${unit}`;
}

/** "height (px)", or the name alone. */
export function axisTitle(name: string, unit: string): string {
  return unit ? `${name} (${unit})` : name;
}
