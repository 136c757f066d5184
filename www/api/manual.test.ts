// Runs the manual's JavaScript examples. A line that ends in `// → value` is an assertion.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { manualExamples } from "../../tests/support/manual.ts";
import * as framestep from "../index.ts";

const AsyncFunction = (async () => {}).constructor;

test.each(manualExamples("js"))("%s", async (_, code) => {
  await framestep.init();
  expect.hasAssertions();
  const body = code
    .replace(/import (\{.*\}) from "framestep"/, "const $1 = framestep")
    .replace(/^(.*); \/\/ → (.*)$/gm, ";expect($1).toEqual($2);");
  await AsyncFunction("framestep", "expect", body)(framestep, expect);
});

test("every export is described", () => {
  const manual = readFileSync("docs/javascript.md", "utf8");
  expect(Object.keys(framestep).filter((name) => !manual.includes(name))).toEqual([]);
});
