export type TokenKind = "comment" | "number" | "label" | "mnemonic" | "text";

export interface Token {
  readonly kind: TokenKind;
  readonly from: number;
  readonly to: number;
}

/** Longer lines are data, and are left plain. */
const LONGEST_LINE = 1000;

const PIECES =
  /(;.*|\/\/.*)|("[^"]*")|(#?(?:\$[\da-f]+|0x[\da-f]+|%[01]+|\d+)\b)|([!@.#]?[a-z_][\w.]*)(:?)|(\s:\s)/gi;

/** A light reading of one line of assembly or bScript, good enough to colour it. */
export function tokensOf(line: string): Token[] {
  if (line.length > LONGEST_LINE) return [];
  const tokens: Token[] = [];
  let startsStatement = true;
  for (const {
    0: piece,
    1: comment,
    2: text,
    3: number,
    4: word,
    5: colon,
    index,
  } of line.matchAll(PIECES)) {
    const add = (kind: TokenKind): number =>
      tokens.push({ kind, from: index, to: index + piece.length });
    if (comment) add("comment");
    else if (text) add("text");
    else if (number) add("number");
    else if (!word) startsStatement = true;
    else if (startsStatement && (colon || /^[!@.#]/.test(word))) add("label");
    else if (startsStatement && !/^([\da-f]{2})+$/i.test(word)) {
      add("mnemonic");
      startsStatement = false;
    }
  }
  return tokens;
}
