import { expect, test } from "vitest";
import { readAttribute } from "../../shared/attributes/attribute.ts";
import { cellList, cells, enemies, lag, orders, party } from "./markup.ts";

const MAP = Array(16).fill("#....o...X.....#").join("\n");
const SAMPLES = [
  [party, "120,144;\n80,176 knocked-out"],
  [enemies, "200,72;\n48,96 move=$0E half-width=4 target=nearest solid=off"],
  [orders, "60: enemy 0 move=4\n90: member 0 40,140\n99: pause\n120: resume"],
  [cellList("walls", ""), "9,6 10,6"],
  [cells, MAP],
  [lag, "off"],
] as const;

const AS_PASTED: ((text: string) => string)[] = [
  (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`,
  (text) => text.replaceAll(" ", "\u00A0 "),
  (text) => `“${text.toUpperCase()}”`,
  (text) => text.replaceAll("...", "…").replaceAll("-", "–").replaceAll(",", " , "),
];

test.each(SAMPLES)("%# reads what it writes, and text as people paste it", (attribute, text) => {
  const read = (given: string) => readAttribute<unknown>("it", attribute, given);
  const { value, problem } = read(text);
  expect(problem).toBeUndefined();
  expect(read(attribute.format(value as never))).toEqual({ value });
  for (const paste of AS_PASTED) expect(read(paste(text))).toEqual({ value });
});

test("a list of cells with a number missing is refused", () => {
  expect(readAttribute("walls", cellList("walls", ""), "9,6 10").problem).toContain("walls[1].y");
});
