import { expect, STRICT_CSP, test } from "../support/index.ts";

const tryInit = (page) =>
  page.evaluate(async () => {
    const { init, FramestepError } = await import("/framestep.js");
    return init().then(
      () => "loaded",
      (error) => `${error instanceof FramestepError} ${error.code}: ${error.message}`,
    );
  });

test("init() fetches the wasm once, whatever its MIME type", async ({ page, mount, host }) => {
  const on = await host({ types: { ".wasm": "text/plain" } });
  await mount("", { on, headers: { "content-security-policy": STRICT_CSP } });
  expect([await tryInit(page), await tryInit(page)]).toEqual(["loaded", "loaded"]);
  expect(on.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
});

test("init() says why it failed, and a later call tries again", async ({ page, mount, host }) => {
  let broken = true;
  await mount("", {
    on: await host({ refuse: (path) => broken && path.endsWith(".wasm") && 503 }),
  });
  expect(await tryInit(page)).toMatch(/^true wasm-unavailable: .*\.wasm .*answered 503/);
  broken = false;
  expect(await tryInit(page)).toBe("loaded");
});
