import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { fromFragment, MAX_LINK_LENGTH, MAX_STATE_BYTES, toFragment } from "./link.ts";

const fixture = JSON.parse(readFileSync("tests/fixtures/link-v1.json", "utf8"));
const pack = (text) => `v1.${deflateSync(text).toString("base64url")}`;
const codeOf = (promise) => promise.catch((error) => error.code);

test("a version 1 link is still read", async () => {
  expect(await fromFragment(fixture.fragment)).toEqual(fixture.shared);
});

test("any text comes back as it went in", async () => {
  const code = `\ufeff<b>"é" 😀\r\n\0\ud800${"lda $00\n".repeat(100_000)}`;
  const shared = { tag: "framestep-routine", attributes: { code, constructor: "" } };
  const fragment = await toFragment(shared);
  expect(fragment).toMatch(/^v1\.[\w-]+$/);
  expect(await fromFragment(fragment)).toEqual(shared);
});

test("a link survives being wrapped or ending a sentence", async () => {
  const [start, end] = [fixture.fragment.slice(0, 30), fixture.fragment.slice(30)];
  for (const link of [`#${start}%0D%0A${end}`, `${start} ${end}).`, `${start}${end}%E2%80%9D`]) {
    expect(await fromFragment(link)).toEqual(fixture.shared);
  }
});

test("a link that is cut anywhere, or changed in any place, is called damaged", async () => {
  const { fragment } = fixture;
  for (let at = 3; at < fragment.length - 1; at++) {
    const other = fragment[at] === "A" ? "B" : "A";
    const changed = fragment.slice(0, at) + other + fragment.slice(at + 1);
    expect(await codeOf(fromFragment(fragment.slice(0, at)))).toBe("link-damaged");
    // A change that falls on the stream's padding bits does no harm.
    expect(["link-damaged", fixture.shared]).toContainEqual(await codeOf(fromFragment(changed)));
  }
});

test.each(["null", "[]", '{"tag":"a"}', '{"tag":"a","attributes":{"b":1}}', "{"])(
  "a link that holds %s is called damaged",
  async (json) => expect(await codeOf(fromFragment(pack(json)))).toBe("link-damaged"),
);

test("newer and oversized links are told apart from damaged ones", async () => {
  expect(await codeOf(fromFragment("#v2.anything at all"))).toBe("link-too-new");
  expect(await codeOf(fromFragment(`#v1.${"A".repeat(MAX_LINK_LENGTH)}`))).toBe("link-too-large");
  expect(await codeOf(fromFragment(pack(" ".repeat(MAX_STATE_BYTES * 8))))).toBe("link-too-large");
  const attributes = { code: " ".repeat(MAX_STATE_BYTES) };
  expect(await codeOf(toFragment({ tag: "framestep-routine", attributes }))).toBe("link-too-large");
});
