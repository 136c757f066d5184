// Before a widget has loaded, and when it cannot.

import { weighed } from "../support/downloads.js";
import { expect, stateOf, test, widgetsReady } from "../support/index.ts";
import { AIM, AIMED, bare, TAGS } from "../support/tags.ts";

const heightsOf = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("main > [id^=w]")].map((it) => it.offsetHeight),
  );

/** Holds back the wasm until the function that it returns is called. */
async function holdWasm(page) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  return async () => {
    release();
    await widgetsReady(page);
  };
}

for (const width of [360, 1280]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height: 740 }, hasTouch: width < 600 });

    test("every widget has about its room while it loads", async ({ page, mount }) => {
      const release = await holdWasm(page);
      const markup = TAGS.map((tag, index) => `<${tag} id="w${index}"></${tag}>`).join("");
      await mount(markup, { wait: false });
      await expect(page.getByText("Loading the figure…")).toHaveCount(TAGS.length);
      const reserved = await heightsOf(page);
      await release();
      for (const [index, height] of (await heightsOf(page)).entries()) {
        const advice = `${TAGS[index]} is ${height} px high; see HEIGHTS in placeholder.ts`;
        expect.soft(Math.abs(reserved[index] / height - 1), advice).toBeLessThan(0.1);
      }
    });

    test("a reload keeps the reader's place exactly", async ({ page, mount }) => {
      const unusual = '<framestep-battle id="w" show="+strip +decision"></framestep-battle>';
      await mount([1, 2, 3, 4].map((n) => unusual.replace('"w"', `"w${n}"`)).join(""));
      await page.evaluate(() => scrollTo(0, 1500));
      const heights = await heightsOf(page);
      const release = await holdWasm(page);
      await page.reload();
      expect(await heightsOf(page)).toEqual(heights);
      await release();
      expect(await page.evaluate(() => scrollY)).toBeCloseTo(1500, -1);
    });
  });
}

const FILES = { wasm: /\.wasm$/, script: /trajectory\.widget/ };

for (const [name, file] of Object.entries(FILES)) {
  test(`after its ${name} failed to come, a widget tries again`, async ({ mount, host }) => {
    let broken = true;
    const on = await host({ refuse: (path) => broken && file.test(path) && 503 });
    const widget = await mount(AIM, { on });
    await expect(widget.getByRole("alert")).toContainText("This figure did not load.");
    broken = false;
    await expect.poll(async () => (await stateOf(widget)).velocity).toEqual(AIMED);
    await expect(widget.getByRole("alert")).toHaveCount(0);
  });
}

test("the menu and a panel can be tried again, and the picture goes on", async ({
  page,
  mount,
}) => {
  const widget = await mount(bare("framestep-battle"));
  for (const [name, part] of [
    ["Menu", "menu"],
    ["Share", "panel] [class=share"],
  ]) {
    await page.context().setOffline(true);
    await widget.getByRole("button", { name }).click();
    await expect(widget.getByRole("alert")).toContainText("Check your connection");
    await expect(widget.locator("[part=sentence]")).toBeVisible();
    await page.context().setOffline(false);
    await widget.getByRole("button", { name: "Try again" }).click();
    await expect(widget.locator(`[part=${part}]`)).toBeVisible();
    await expect(widget.getByRole("alert")).toHaveCount(0);
  }
});

test("a stage whose script failed to come before the wasm is asked for again", async ({
  page,
  mount,
  host,
}) => {
  const refused = [];
  const on = await host({
    refuse: (path) => path.includes("/stage-") && refused.push(path) === 1 && 503,
  });
  const release = await holdWasm(page);
  const widget = await mount(weighed("framestep-routine"), { on, wait: false });
  await expect.poll(() => refused.length).toBe(1);
  await release();
  await expect(widget.locator("canvas").first()).toBeVisible();
  await expect(widget.getByRole("alert")).toHaveCount(0);
});
