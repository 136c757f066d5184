import { expect, stateOf, test } from "../support/index.ts";

const finished = (widget) =>
  expect.poll(async () => (await stateOf(widget)).finished, { timeout: 60_000 }).toBe(true);

for (const [thread, headers] of [
  ["workers", {}],
  ["main", { "content-security-policy": "worker-src 'none'" }],
]) {
  test(`sweeps every displacement on ${thread}`, async ({ mount }) => {
    const widget = await mount(
      `<framestep-error-map speed="4" point="200,200"></framestep-error-map>`,
      { headers },
    );
    await finished(widget);
    const state = await stateOf(widget);
    expect(state).toMatchObject({ thread, done: 65536, failed: 0, engine: "assembly" });
    expect(state.speedError.worst).toBeCloseTo(41.42, 2);
    await expect(widget.locator(".sentence")).toContainText("41.4% too fast");
  });
}

test("sweeps when the script is on another origin", async ({ mount, host }) => {
  const cdn = await host({ headers: { "access-control-allow-origin": "*" } });
  const widget = await mount(`<framestep-error-map speed="1"></framestep-error-map>`, {
    script: cdn.url("framestep.js"),
  });
  await finished(widget);
  expect((await stateOf(widget)).thread).toBe("main");
});

test("can be cancelled and resumed", async ({ mount }) => {
  const widget = await mount(`<framestep-error-map></framestep-error-map>`);
  await widget.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await expect(widget.getByRole("button", { name: /Resume|Start/ })).toBeVisible();
  const { done, running, finished } = await stateOf(widget);
  expect([running, finished]).toEqual([false, false]);
  await widget.getByRole("button", { name: /Resume|Start/ }).click();
  await expect.poll(async () => (await stateOf(widget)).done).toBeGreaterThan(done + 4096);
});

test("shares its point with a trajectory widget, both ways", async ({ page, mount }) => {
  const map = await mount(`<framestep-error-map for="aim" engine="model"></framestep-error-map>
    <framestep-trajectory id="aim" source="10,20" target="110,70" speed="16"></framestep-trajectory>`);
  const aim = page.locator("#aim");
  await expect
    .poll(() => stateOf(map))
    .toMatchObject({ point: { x: 100, y: 50 }, speed: 16, bare: false });
  await map.getByRole("button", { name: "One up" }).click();
  await expect.poll(async () => (await stateOf(aim)).target).toEqual({ x: 110, y: 71 });
  await aim.getByRole("button", { name: /^Link/ }).press("ArrowRight");
  await expect.poll(async () => (await stateOf(map)).point).toEqual({ x: 101, y: 51 });
  await map.getByRole("button", { name: /^Marker/ }).press("ArrowUp");
  await expect.poll(async () => (await stateOf(aim)).target).toEqual({ x: 111, y: 72 });
});
