// Fuzzes what reads a share link, which is TypeScript: the fragment, and every widget's attributes.
// Usage: node fuzz/links.js [SECONDS]

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { createServer } from "vite";

const SLOWEST_MS = 1000;
const PIECES = [
  "$",
  "0x",
  "*",
  "+",
  "-",
  ",",
  ";",
  ":",
  "|",
  " ",
  "\n",
  "\u00A0",
  '"',
  "[",
  "{",
  "9",
  "999999999",
  "left",
  "__proto__",
  "\uD800",
];

const vite = await createServer({
  server: { middlewareMode: true, ws: false },
  logLevel: "silent",
});
const { fromFragment } = await vite.ssrLoadModule("/www/share/link.ts");
const { readAttribute } = await vite.ssrLoadModule("/www/shared/attributes/attribute.ts");
const attributes = [];
for (const file of readdirSync("www", { recursive: true })) {
  if (!file.endsWith(".widget.ts")) continue;
  const { definition } = await vite.ssrLoadModule(`/www/${file}`);
  attributes.push(...Object.entries(definition.attributes));
}
await vite.close();

let state = 1;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}
const oneOf = (items) => items[below(items.length)];

function mutated(text) {
  let result = text;
  for (let edits = below(4); edits >= 0; edits--) {
    const at = below(result.length + 1);
    const piece = oneOf(PIECES).repeat(below(200) === 0 ? 50_000 : below(3));
    result = result.slice(0, at) + piece + result.slice(at + below(3));
  }
  return result;
}

async function tryLink(fragment) {
  await fromFragment(fragment).catch((error) =>
    assert.match(String(error.code), /^link-/, fragment),
  );
}

/** What is accepted must come back the same through a link. */
function tryAttribute([name, attribute]) {
  const examples = [...attribute.accepts.split(/"|, /), "12,34", "1: a | 2: b"];
  const text = mutated(
    attribute.initial === undefined || below(2)
      ? oneOf(examples)
      : attribute.format(attribute.initial),
  );
  const started = performance.now();
  const { value, problem } = readAttribute(name, attribute, text);
  const about = `${name}=${JSON.stringify(text.slice(0, 200))}`;
  assert.ok(performance.now() - started < SLOWEST_MS, `slow: ${about}`);
  if (problem || value === undefined) return;
  const written = attribute.format(value);
  assert.equal(attribute.format(attribute.parse(written)), written, about);
}

const fixture = JSON.parse(readFileSync("tests/fixtures/link-v1.json", "utf8"));
const deadline = Date.now() + 1000 * Number(process.argv[2] ?? 300);
let rounds = 0;
for (; Date.now() < deadline; rounds++) {
  await tryLink(mutated(fixture.fragment));
  await tryLink(`v1.${deflateSync(mutated(JSON.stringify(fixture.shared))).toString("base64url")}`);
  for (let left = 20; left > 0; left--) tryAttribute(oneOf(attributes));
}
console.log(`${rounds * 2} links and ${rounds * 20} attributes, with no fault`);
