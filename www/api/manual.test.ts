// Runs the examples of docs/javascript.md. A line that ends in `// → value` is an assertion.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as framestep from "../index.ts";

const manual = readFileSync("docs/javascript.md", "utf8");
const examples = [...manual.matchAll(/^## (.*)\n[^#]*?```js\n([^`]*)```/gm)];
const AsyncFunction = (async () => {}).constructor;

test.each(examples.map(([, title, code]) => [title, code]))("%s", async (_, code) => {
  await framestep.init();
  expect.hasAssertions();
  const body = code
    .replace(/import (\{.*\}) from "framestep"/, "const $1 = framestep")
    .replace(/^(.*); \/\/ → (.*)$/gm, ";expect($1).toEqual($2);");
  await AsyncFunction("framestep", "expect", body)(framestep, expect);
});

test("every example is run, and every export is described", () => {
  expect(examples.length).toBe(manual.split("```js").length - 1);
  expect(Object.keys(framestep).filter((name) => !manual.includes(name))).toEqual([]);
});
