import { axeViolations, expect, STRICT_CSP, stateOf, test } from "../support/index.ts";

const AIM = `<framestep-trajectory source="100,100" target="200,150" panel="code"></framestep-trajectory>`;

test("steps forwards and back through the call behind the drag", async ({ page, mount }) => {
  const widget = await mount(AIM);
  const current = widget.locator(".row[aria-current]");
  const start = await current.textContent();
  await widget.getByRole("button", { name: "Step into" }).click();
  await expect(current).not.toHaveText(start);
  await widget.getByRole("button", { name: "Step back" }).click();
  await expect(current).toHaveText(start);

  await widget.getByRole("button", { name: /^Run to a breakpoint/ }).click();
  await expect(widget.locator(".upcoming")).toContainText("Finished");
  expect(await axeViolations(page)).toEqual([]);
});

test("stops at a watched address and at a line", async ({ mount }) => {
  const widget = await mount(AIM.replace("panel", "bare panel"));
  const run = widget.getByRole("button", { name: /^Run to a breakpoint/ });
  const counting = widget.locator(".row", { hasText: /INC\S* !result/ });
  await widget.getByRole("button", { name: "smaller", exact: true }).click();
  await run.click();
  await expect(widget.locator(".story")).toHaveText("Added smaller (50) to A: A is now 50.");
  await widget.getByRole("button", { name: "smaller", exact: true }).click();

  await counting.locator(".line").click();
  await run.click();
  await expect(counting).toHaveAttribute("aria-current", "step");
  await expect(counting.locator(".runs")).toHaveText("16");
  await widget.getByRole("button", { name: "Step over" }).click();
  await expect(widget.locator(".story")).toHaveText("Added 1 to result: 0 became 1.");
});

test("an edit changes the exhibit, and a broken one leaves it running", async ({ page, mount }) => {
  const headers = { "content-security-policy": STRICT_CSP };
  const widget = await mount(AIM.replace("panel", "bare panel"), { headers });
  const velocity = async () => (await stateOf(widget)).velocity;
  expect(await velocity()).toEqual({ x: 32, y: 16 });
  await widget.getByRole("button", { name: "Edit" }).click();
  await widget.locator(".cm-editor").scrollIntoViewIfNeeded();
  await widget.locator(".cm-line", { hasText: /INC\S* !result/ }).click();
  await page.keyboard.press("Home");
  await page.keyboard.insertText("INC !result : ");
  await expect.poll(velocity).toEqual({ x: 32, y: 32 });
  await expect(widget.locator(".footnote")).toContainText("edited");

  await page.keyboard.insertText("FLY : ");
  await expect(widget.locator(".problem")).toContainText("FLY");
  await expect(widget.getByRole("alert")).toContainText("still running");
  expect(await velocity()).toEqual({ x: 32, y: 32 });

  await widget.getByRole("button", { name: "Reset code" }).click();
  await expect.poll(velocity).toEqual({ x: 32, y: 16 });
});

test("follows a battle from frame to frame", async ({ mount }) => {
  const widget = await mount(`<framestep-battle frame="18" panel="code"></framestep-battle>`);
  const story = widget.locator(".story");
  const quiet = await story.textContent();
  await widget.evaluate((battle) => battle.step());
  await expect(story).not.toHaveText(quiet);
  await expect(widget.getByLabel("Call").locator("option")).toHaveCount(3);
});
