import { type Attribute, shorten, Unreadable } from "../shared/attributes/attribute.ts";
import { cleanText } from "../shared/attributes/text.ts";

/** A text for any of the inputs, by name. The crate reads each as its input's type. */
export type InputTexts = Readonly<Record<string, string>>;

/** A name, then a quoted value or one that runs to the next semicolon or `, name =`. */
const ASSIGNMENT =
  /([^=:;,\n]+)[=:] *(?:'((?:[^']|'')*)'(?= *(?:[;,\n]|$))|(.*?)(?=[;\n]|$|,[^=:;,\n]*[=:]))[;,\s]*/y;
const MAX_LENGTH = 100_000;

function parse(text: string): InputTexts {
  if (text.length > MAX_LENGTH) throw new Unreadable("It is too long.");
  const source = cleanText(text)
    .trim()
    .replace(/^"(.*)"$/s, "$1");
  const pairs: [string, string][] = [];
  for (let at = 0; at < source.length; at = ASSIGNMENT.lastIndex) {
    ASSIGNMENT.lastIndex = at;
    const [, name, quoted, plain = ""] = ASSIGNMENT.exec(source) ?? [];
    if (name === undefined) throw new Unreadable(`"${shorten(source.slice(at))}" has no =.`);
    pairs.push([name.trim(), quoted?.replaceAll("''", "'") ?? plain.trim()]);
  }
  return Object.fromEntries(pairs);
}

function format(values: InputTexts): string {
  const written = (text: string): string =>
    /[;,'"]|^\s|\s$/.test(text) ? `'${text.replaceAll("'", "''")}'` : text;
  return Object.entries(values)
    .map(([name, text]) => `${name}=${written(text)}`)
    .join("; ");
}

export const inputTexts: Attribute<InputTexts> = {
  about: "Values for inputs, in place of their defaults.",
  accepts: 'a list such as "speed=16; dx=-3"',
  initial: {},
  parse,
  format,
};
