// How the shared parts behave on a page: time, memory, attributes, fallback and links in the prose.

import { expect, stateOf, test } from "../support/index.ts";
import { AIM, AIMED, bare } from "../support/tags.ts";
import { watchActivity } from "../support/watch.ts";

const BATTLE = bare("framestep-battle");
const LOOPING = '<framestep-battle autoplay loop to="200"></framestep-battle>';
const SPACER = '<div style="height: 4000px"></div>';

test("a widget rests when off screen, in a hidden tab or paused", async ({ page, mount }) => {
  const activity = await watchActivity(page);
  const widget = await mount(LOOPING + SPACER);
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const changes = [
    [() => page.evaluate(() => scrollTo(0, 3000)), () => page.evaluate(() => scrollTo(0, 0))],
    [() => setHidden(true), () => setHidden(false)],
    ["Pause", "Play"].map((name) => () => widget.getByRole("button", { name }).click()),
  ];
  for (const [stop, resume] of changes) {
    await stop();
    await expect.poll(activity).toBe(0);
    await resume();
    await expect.poll(activity).toBeGreaterThan(0);
  }
});

test("off screen, a widget steps but does not scroll the page", async ({ page, mount }) => {
  const widget = await mount(SPACER + BATTLE);
  const frames = await widget.evaluate((battle) => {
    battle.seek(30);
    battle.step();
    return battle.state.frame;
  });
  expect([frames, await page.evaluate(() => scrollY)]).toEqual([31, 0]);
});

for (const hertz of [30, 60, 144]) {
  test(`ten seconds on a ${hertz} Hz display are 601 frames`, async ({ mount }) => {
    const widget = await mount(BATTLE);
    const frame = await widget.evaluate(async (battle, hertz) => {
      let waiting = [];
      window.requestAnimationFrame = (callback) => waiting.push(callback);
      let time = 0;
      const refresh = () => {
        const due = waiting;
        waiting = [];
        for (const callback of due) callback(time);
        time += 1000 / hertz;
      };
      // From past the end of the story, where play would pause by itself.
      battle.seek(2000);
      battle.shadowRoot.querySelector("[aria-label=Play]").click();
      while (waiting.length === 0) await new Promise((resolve) => setTimeout(resolve, 20));
      for (let count = 0; count <= 10 * hertz; count++) refresh();
      return battle.state.frame;
    }, hertz);
    expect(frame - 2000).toBe(601);
  });
}

test("removed widgets give back their memory", async ({ page, mount }) => {
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      window.memory = instance.exports.memory;
      return instance;
    };
  });
  await mount("");
  const churn = (count) =>
    page.evaluate(async (count) => {
      window.removed = [];
      for (let index = 0; index < count; index++) {
        const widget = document.createElement(
          index % 2 ? "framestep-battle" : "framestep-trajectory",
        );
        document.body.append(widget);
        await widget.ready;
        if (index % 2) widget.seek(100);
        widget.remove();
        window.removed.push(new WeakRef(widget));
      }
      return window.memory.buffer.byteLength;
    }, count);
  const warm = await churn(20);
  expect(await churn(200)).toBe(warm);
  const alive = async () => {
    await page.requestGC();
    return page.evaluate(() => window.removed.filter((widget) => widget.deref()).length);
  };
  // Lit's template walker holds on to the last node that it visited.
  await expect.poll(alive).toBeLessThanOrEqual(2);
});

test("numbers may be hex or spaced, and attributes are live", async ({ mount }) => {
  const widget = await mount(
    '<framestep-trajectory source=" $78 , 0X58" target="0x3c,$A0 " SPEED=" 32" engine="Model"></framestep-trajectory>',
  );
  expect((await stateOf(widget)).velocity).toEqual(AIMED);
  const set = (speed) =>
    widget.evaluate((element, speed) => {
      element.setAttribute("speed", speed);
      return element.state.velocity;
    }, speed);
  await set("fast");
  await expect(widget.getByRole("alert")).toContainText(/speed="fast".*from \d+ to \d+/);
  expect(await set("$10")).toEqual({ x: -13, y: 16 });
  await expect(widget.getByRole("alert")).toHaveCount(0);
});

test("children show without the script and in print, and not otherwise", async ({
  page,
  mount,
}) => {
  const markup = "<framestep-battle><p>Three imps.</p></framestep-battle>";
  const fallback = page.getByText("Three imps.", { exact: true });
  await mount(markup, { script: "", wait: false });
  await expect(fallback).toBeVisible();
  const widget = await mount(markup);
  await expect(fallback).toBeHidden();
  await page.emulateMedia({ media: "print" });
  await expect(fallback).toBeVisible();
  await expect(widget.locator("[part=controls]")).toBeHidden();
});

test("it follows dark and reduced motion", async ({ page, mount }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const widget = await mount(LOOPING);
  expect(await stateOf(widget)).toMatchObject({ frame: 0, playing: false });
  await expect(widget.locator("[part=widget]")).toHaveCSS("color-scheme", "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(widget.locator("[part=widget]")).toHaveCSS("color-scheme", "dark");
});

test("a link in the prose sets a widget, from this page or another", async ({ page, mount }) => {
  const links = '<a href="#aim?target=250,230">far</a> <a href="#aim?sped=1">mistyped</a>';
  const widget = await mount(`${AIM}${SPACER}${links}`);
  const address = page.url();
  await page.getByRole("link", { name: "far" }).click();
  await expect(widget).toBeInViewport();
  expect((await stateOf(widget)).target).toEqual({ x: 250, y: 230 });
  await page.getByRole("link", { name: "mistyped" }).click();
  await expect(widget.getByRole("alert")).toContainText('"sped"');

  await page.goto("about:blank");
  await page.goto(`${address}#aim?speed=16`);
  await expect.poll(async () => (await stateOf(widget)).velocity).toEqual({ x: -13, y: 16 });
});

test("scripted input can be read and typed", async ({ mount }) => {
  const widget = await mount('<framestep-walk input="left*2 up*4" frame="6"></framestep-walk>');
  const scripted = await stateOf(widget);
  await widget.getByRole("button", { name: "Menu" }).click();
  const field = widget.getByLabel("Scripted input");
  await expect(field).toHaveValue("left*2 up*4");
  await field.fill("right*6");
  await field.press("Enter");
  expect(await stateOf(widget)).not.toEqual(scripted);
  await field.fill("LEFT left Up * 4");
  await field.press("Enter");
  expect(await stateOf(widget)).toEqual(scripted);
});
