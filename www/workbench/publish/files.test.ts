import { expect, test } from "vitest";
import { planFor } from "./files.ts";

const sources = {
  "www/stage/cast/blocks.ts": { file: "blocks.js", exports: ["block", "brick"] },
  "www/stage/cast/imp.ts": { file: "imp.js", exports: ["imp"] },
};
const files = { "framestep.js": { lazy: Object.keys(sources) }, "blocks.js": {}, "imp.js": {} };

test.each([
  ["framestep-actor", { look: "imp" }, "imp.js"],
  ["framestep-map", { at: "$20" }, "blocks.js"],
])("a copy for <%s> with %o has only the pictures in %s", (tag, attributes, file) => {
  const works = [{ listing: "RTS", children: JSON.stringify([{ tag, attributes }]) }];
  const plan = planFor({ files, sources }, { works, cartridge: false, isOneFile: false });
  expect(plan.files).toEqual(["framestep.js", file]);
});
