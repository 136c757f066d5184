import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inputTexts } from "../routine/values.ts";
import { readRows, writeRows } from "./rows.ts";
import { KEY, restore, SET_ASIDE_KEY, save } from "./storage.ts";

function storeWith(json?: string) {
  const items = new Map(json === undefined ? [] : [[KEY, json]]);
  const store = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
  };
  return () => store;
}

test("work saved in version 1 opens, and is saved the same way", () => {
  const fixture = readFileSync("tests/fixtures/workbench-1.json", "utf8");
  const { work, notice } = restore(storeWith(fixture));
  expect([work.inputs, notice]).toEqual(["n: $10 0..99 = 21", undefined]);
  const store = storeWith();
  save(store, work);
  expect(JSON.parse(store().getItem(KEY))).toEqual(JSON.parse(fixture));
});

test.each([
  ['{"version":2,"attributes":{}}', "newer"],
  ['{"version":1,"attributes":{"listing":5}}', "damaged"],
  ["{", "damaged"],
])("work that cannot be read is set aside: %s", (json, word) => {
  const store = storeWith(json);
  expect(restore(store)).toEqual({ work: {}, notice: expect.stringContaining(word) });
  expect(store().getItem(SET_ASIDE_KEY)).toBe(json);
});

test.each([
  [
    "inputs",
    "speed: A s8 -9..9 = 3; $10 u16 = 12; roll: 224..255 = 240; who: $11 choice(0 it's, 1 b)",
  ],
  ["inputs", "password: $0300 text(6, 'A..Z;=)') = 'A;B'"],
  ["outputs", "A; vx: $12 s8; error unit(%) = (vx - 1) == 2 ? 3 : 4"],
] as const)("rows give back the %s that they were read from", (side, text) => {
  expect(writeRows(readRows(text, side))).toBe(text);
});

test("a row has each part in its own field", () => {
  expect(readRows("speed: A s8 -9..9 hex = 3", "inputs")).toEqual([
    { name: "speed", place: "A", type: "s8 hex", range: "-9..9", value: "3" },
  ]);
});

test("values survive being written as an attribute", () => {
  const values = { $10: "-3", list: "1, 2", word: " it's; x=1 ", empty: "" };
  expect(inputTexts.parse(inputTexts.format(values))).toEqual(values);
  expect(inputTexts.parse("a = 1, b: $2\r\nc=3, 4;")).toEqual({ a: "1", b: "$2", c: "3, 4" });
});
