import { expect, stateOf, test } from "../support/index.ts";
import { AIM, bare, TAGS } from "../support/tags.ts";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

const SPACER = '<div style="height: 3000px"></div>';

async function swipeUp(page, { x, y }) {
  const browser = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x, y }]);
  for (let moved = 10; moved <= 60; moved += 10) await touch("touchMove", [{ x, y: y - moved }]);
  await touch("touchEnd", []);
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("a swipe on a handle moves only the handle", async ({ page, mount }) => {
  const widget = await mount(AIM + SPACER);
  await swipeUp(page, await middleOf(widget.getByRole("button", { name: /^Link/ })));
  await expect.poll(async () => (await stateOf(widget)).target.y).toBeLessThan(140);
  expect((await stateOf(widget)).source).toEqual({ x: 120, y: 88 });
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

for (const [name, point] of Object.entries({ Agahnim: "source", Link: "target" })) {
  test(`where handles overlap, ${name} is taken when nearer`, async ({ page, mount }) => {
    const widget = await mount(AIM.replace("60,160", "132,88"));
    const before = await stateOf(widget);
    await swipeUp(
      page,
      await middleOf(widget.getByRole("button", { name: new RegExp(`^${name}`) })),
    );
    await expect.poll(async () => (await stateOf(widget))[point].y).toBeLessThan(88);
    const other = point === "source" ? "target" : "source";
    expect((await stateOf(widget))[other]).toEqual(before[other]);
  });
}

for (const tag of TAGS) {
  test(`a swipe on the empty diagram of <${tag}> scrolls the page`, async ({ page, mount }) => {
    const widget = await mount(bare(tag) + SPACER);
    const before = await widget.evaluate((element) => element.toMarkup());
    const empty = await widget.evaluate(({ shadowRoot }) => {
      const diagram = shadowRoot.querySelector("[part=diagram]");
      const box = (diagram.querySelector("canvas") ?? diagram).getBoundingClientRect();
      const handles = [...shadowRoot.querySelectorAll("[part=handle]")].map((handle) =>
        handle.getBoundingClientRect(),
      );
      const room = ({ x, y }) =>
        Math.min(...handles.map((it) => Math.hypot(it.x + 22 - x, it.y + 22 - y)));
      return [0.5, 0.1, 0.9]
        .flatMap((across) =>
          [0.5, 0.1, 0.9].map((down) => ({
            x: box.x + box.width * across,
            y: box.y + box.height * down,
          })),
        )
        .find((point) => room(point) > 60);
    });
    await swipeUp(page, empty);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(await widget.evaluate((element) => element.toMarkup())).toEqual(before);
  });
}
