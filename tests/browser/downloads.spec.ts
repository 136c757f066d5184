// What a reader waits for: bytes, and round trips.

import { toFragment } from "../../www/share/link.ts";
import { downloads, isDevBuild, weighed } from "../support/downloads.js";
import { expect, test } from "../support/index.ts";
import { bare, TAGS } from "../support/tags.ts";

const BUDGETS = { "framestep-trajectory": 90_000, "framestep-routine": 425_000 };
const EXHIBIT_BUDGET = 150_000;
const DEBUGGER_BUDGET = 500_000;
const TOOLS_BUDGET = 560_000;

const isWasm = (path) => path.endsWith(".wasm");

const routine = (attributes, listing, children = "") =>
  `<framestep-routine cpu="nes" ${attributes}>${children}<pre>${listing}</pre></framestep-routine>`;

const FIGURES = {
  "a stage": weighed("framestep-routine"),
  "two maps": routine(
    'memory="$20: 0 1 2 3"',
    "RTS",
    `<framestep-stage size="64 32" backdrop="space">
    <framestep-map at="$20" size="4 1" legend="1: coin; 2..3: water"></framestep-map>
    <framestep-map at="$20" size="4 1" y="16"></framestep-map></framestep-stage>`,
  ),
  "a view of memory": routine("", "INC $20\nRTS", '<framestep-memory at="$20"></framestep-memory>'),
  "a sweep": routine('inputs="n: A" outputs="twice: A" sweep="twice by n"', "ASL A\nRTS"),
  "a port": routine("", "- BIT $2002\nBPL -\nSTA $2006\nRTS"),
  "a battle's strip": '<framestep-battle show="+strip"></framestep-battle>',
};

async function expectAtMost(budget, what, page, requests) {
  await page.waitForLoadState("networkidle");
  const { files, total } = downloads(requests());
  console.log(`${what}: ${total} bytes gzipped in ${files.length} files`);
  const listed = files.map(({ path, size }) => `${size} ${path}`).join("\n");
  expect(total, listed).toBeLessThanOrEqual(budget);
}

test.describe("gzipped", () => {
  test.skip(isDevBuild, "A dev build is not optimised.");

  for (const tag of TAGS) {
    const budget = BUDGETS[tag] ?? EXHIBIT_BUDGET;
    test(`the first <${tag}> takes at most ${budget / 1000} KB`, async ({ page, mount, site }) => {
      await expect((await mount(weighed(tag))).locator("[part=sentence]")).toBeVisible();
      await expectAtMost(budget, `<${tag}>`, page, () => site.requests);
    });
  }

  for (const name of ["a view of memory", "a sweep"]) {
    test(`a routine with ${name} takes at most ${TOOLS_BUDGET / 1000} KB`, async ({
      page,
      mount,
      site,
    }) => {
      await mount(FIGURES[name]);
      await expectAtMost(TOOLS_BUDGET, name, page, () => site.requests);
    });
  }

  for (const tag of ["framestep-trajectory", "framestep-routine"]) {
    test(`<${tag}>'s debugger adds at most ${DEBUGGER_BUDGET / 1000} KB`, async ({
      page,
      mount,
      site,
    }) => {
      const widget = await mount(bare(tag));
      await page.waitForLoadState("networkidle");
      const before = site.requests.length;
      await widget.evaluate((element) => element.setAttribute("panel", "code"));
      await expect(widget.getByRole("button", { name: "Edit" })).toBeVisible();
      await expectAtMost(DEBUGGER_BUDGET, `<${tag}>'s debugger`, page, () =>
        site.requests.slice(before),
      );
    });
  }
});

for (const tag of TAGS) {
  test(`the script asks for all of <${tag}> at once`, async ({ page, mount }) => {
    const asked = [];
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await page.route("**/assets/**", async (route) => {
      asked.push(route.request().url());
      await released;
      await route.continue();
    });
    const mounted = mount(bare(tag));
    await expect.poll(() => asked.some(isWasm)).toBe(true);
    // Requests reach the test in order, so once this has, all those before it have.
    await page.evaluate(() => fetch("/site/icon.svg"));
    const atOnce = [...asked];
    release();
    await expect((await mounted).locator("[part=sentence]")).toBeVisible();
    // A sweep's workers start once the widget is there.
    const later = asked.slice(atOnce.length);
    const worker = later.findIndex((url) => url.includes("worker"));
    expect(worker < 0 ? later : later.slice(0, worker)).toEqual([]);
  });
}

for (const [name, markup] of Object.entries(FIGURES)) {
  test(`a figure with ${name} takes one module, and no script waits for it`, async ({
    page,
    mount,
    site,
    host,
  }) => {
    const widget = await mount(markup);
    await expect(widget.getByRole("alert")).toHaveCount(0);
    await page.waitForLoadState("networkidle");
    const link = await toFragment(await widget.evaluate((element) => element.toMarkup()));
    const all = site.requests.filter((path) => path.startsWith("/assets/"));
    // A worker is given the compiled module, so it has to wait.
    const worker = all.findIndex((path) => path.includes("worker"));
    const needed = worker < 0 ? all : all.slice(0, worker);
    const [module, ...others] = all.filter(isWasm);
    expect(others).toEqual([]);

    const asked = new Set();
    await page.route("**/assets/**", (route) => {
      const path = new URL(route.request().url()).pathname;
      asked.add(path);
      return isWasm(path) ? undefined : route.continue();
    });
    const elsewhere = await host();
    for (const open of [
      () => mount(markup, { on: elsewhere, wait: false }),
      () => page.goto(elsewhere.url(`embed.html#${link}`)),
    ]) {
      asked.clear();
      await open();
      await expect.poll(() => needed.filter((path) => !asked.has(path))).toEqual([]);
      expect([...asked].filter(isWasm)).toEqual([module]);
    }
  });
}

test("a link's wasm does not wait for its widget's script", async ({ page }) => {
  await page.route("**/*.widget-*.js", () => {});
  const asked = page.waitForRequest("**/*.wasm");
  const link = await toFragment({ tag: "framestep-duel", attributes: {} });
  await page.goto(`embed.html#${link}`, { waitUntil: "commit" });
  expect((await asked).url()).toContain(isDevBuild ? "/full-" : "/duel-");
});

test("a mistake in a declaration costs no second module", async ({ page, mount, site }) => {
  const widget = await mount(routine('inputs="n: nowhere"', "RTS"));
  await expect(widget.getByRole("alert")).toContainText("nowhere");
  await page.waitForLoadState("networkidle");
  expect(site.requests.filter(isWasm)).toHaveLength(1);
});
