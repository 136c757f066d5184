import { drag, expect, stateOf, test } from "../support/index.ts";

const seek = (widget, frame) => widget.evaluate((element, to) => element.seek(to), frame);

test("Link is caught on a diagonal, but not with exact geometry or along an axis", async ({
  mount,
}) => {
  const widget = await mount("<framestep-chase></framestep-chase>");
  await seek(widget, 200);
  expect((await stateOf(widget)).caughtOn).toBeGreaterThan(100);
  await expect(widget.locator('[part="sentence"]')).toContainText("Caught");

  await widget.getByRole("button", { name: "Exact" }).click();
  expect(await stateOf(widget)).toMatchObject({
    frame: 200,
    engine: "model",
    link: { timesHit: 0 },
  });

  await widget.getByRole("button", { name: "Exact" }).click();
  await widget.getByRole("combobox", { name: "Link" }).selectOption("straight");
  await seek(widget, 200);
  expect(await stateOf(widget)).toMatchObject({ guardSpeed: 1.125, link: { timesHit: 0 } });
});

test("a sword hit sends the guard reeling", async ({ mount }) => {
  const widget = await mount('<framestep-chase plan="strike" frame="20"></framestep-chase>');
  expect(await stateOf(widget)).toMatchObject({ reeling: true, guardVelocity: { x: -80, y: 0 } });
});

test("the duel is played with keys, the touch pad or by dragging", async ({ mount, page }) => {
  const widget = await mount("<framestep-duel taps></framestep-duel>");
  await widget.locator("canvas").click({ position: { x: 20, y: 20 } });
  await page.keyboard.press("ArrowLeft");
  expect(await stateOf(widget)).toMatchObject({
    frame: 1,
    link: { position: { x: 118 }, facing: "left" },
  });

  await widget.getByRole("button", { name: /Sword/ }).click();
  expect((await stateOf(widget)).link.swingStep).toBe(0);

  await drag(widget.getByRole("button", { name: /^Link/ }), 400, 0);
  expect((await stateOf(widget)).link.position).toEqual({ x: 200, y: 184 });
});

test("the practice aid foretells a hit, and a swing makes it", async ({ mount }) => {
  const widget = await mount('<framestep-duel clones="off" show="+forecast"></framestep-duel>');
  const frame = await widget.evaluate((duel) => {
    while (!duel.state.balls.some(({ position }) => position.y > 156) && duel.state.frame < 600)
      duel.step();
    return duel.state.frame;
  });
  await expect(widget.locator('[part="sentence"]')).toContainText("hit Agahnim");
  await widget.evaluate((duel, wait) => duel.setAttribute("input", `wait*${wait} b`), frame);
  await seek(widget, frame + 60);
  expect((await stateOf(widget)).health).toBe(80);
});
