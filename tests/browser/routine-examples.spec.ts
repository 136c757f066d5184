// Each example against a calculation that shares nothing with its listing.

import { axeViolations, expect, stateOf, test } from "../support/index.ts";

const seek = (widget, frame) =>
  widget.evaluate((element, chosen) => {
    element.seek(chosen);
    return element.state;
  }, frame);

/** Multiplies by x^8 modulo the polynomial. */
function nextState(state, taps) {
  let product = state << 8;
  for (let bit = 23; bit >= 16; bit--)
    if (product >> bit) product ^= (0x10000 | taps) << (bit - 16);
  return product;
}

function periodOf(seed, taps) {
  let calls = 1;
  for (let state = nextState(seed, taps); state !== seed; state = nextState(state, taps)) calls++;
  return calls;
}

test("the generator's bytes, histogram and period", async ({ page, visit }) => {
  test.slow();
  await visit("examples/rng.html");
  const widget = page.locator("#rng");
  const states = [0xace1];
  while (states.length <= 1000) states.push(nextState(states.at(-1), 0x39));
  for (const frame of [1, 600, 1000]) {
    const random = states[frame] & 255;
    expect(await seek(widget, frame)).toMatchObject({
      frame,
      outputs: { random, state: states[frame], die: (random % 6) + 1 },
    });
  }
  const counts = Array.from(
    { length: 256 },
    (_, byte) => states.slice(1).filter((state) => (state & 255) === byte).length,
  );
  await expect(widget.getByRole("img")).toHaveAccessibleName(
    new RegExp(`1,000 frames, from ${Math.min(...counts)} to ${Math.max(...counts)}\\.`),
  );

  const period = async () => (await stateOf(widget)).period;
  await expect
    .poll(period, { timeout: 60_000 })
    .toEqual({ kind: "found", period: periodOf(0xace1, 0x39), leadIn: 0 });
  await expect(widget.getByText("repeats every 65,535 calls")).toBeVisible();
  expect(await axeViolations(page)).toEqual([]);
  await page.getByRole("link", { name: "$11 repeats after 15 calls" }).click();
  await expect.poll(period).toMatchObject({ period: periodOf(0xace1, 0x11) });
  await page.getByRole("link", { name: "a seed of zero" }).click();
  await expect.poll(period).toMatchObject({ period: 1 });
  await widget.getByRole("textbox", { name: "seed" }).fill("1");
  await page.keyboard.press("Enter");
  for (let frame = 5535; frame <= 65_535; frame += 10_000) await seek(widget, frame);
  await expect(widget.getByRole("img")).toHaveAccessibleName(/65,535 frames, from 255 to 256\./);
});

/** The height after each frame, for a button that is down on the frames that `held` marks. */
function heights(held, { launch = 4, light = 0.125, heavy = 0.5 } = {}) {
  let [height, speed] = [0, 0];
  return held.map((down, frame) => {
    if (down && !held[frame - 1] && height === 0) speed = launch;
    height += speed;
    if (height <= 0) [height, speed] = [0, 0];
    else speed -= down && speed >= 0 ? light : heavy;
    return height;
  });
}

const heightsOf = (widget, frames) =>
  widget.evaluate(
    (element, last) =>
      Array.from({ length: last }, (_, index) => {
        element.seek(index + 1);
        return element.state.outputs.height;
      }),
    frames,
  );

test("the jump's height follows how long the button is held", async ({ page, visit }) => {
  await visit("examples/jump.html");
  const widget = page.locator("#jump");
  const held = Array.from(
    { length: 120 },
    (_, index) => (index >= 10 && index < 14) || (index >= 50 && index < 82),
  );
  const expected = heights(held);
  expect(await heightsOf(widget, 120)).toEqual(expected);
  for (const [name, from, to] of [
    ["the top of the tap", 0, 50],
    ["the top of the long press", 50, 120],
  ]) {
    await page.getByRole("link", { name }).click();
    await expect
      .poll(async () => (await stateOf(widget)).outputs.height)
      .toBe(Math.max(...expected.slice(from, to)));
  }
  await widget.getByRole("slider", { name: "launch" }).fill("3");
  expect(await heightsOf(widget, 120)).toEqual(heights(held, { launch: 3 }));
  expect(await axeViolations(page)).toEqual([]);
});

test("the keyboard and the touch pad make it jump", async ({ page, visit }) => {
  await visit("examples/jump.html");
  const widget = page.locator("#jump");
  const holds = {
    keyboard: async () => {
      await widget.getByRole("application").focus();
      await page.keyboard.down("Space");
      return () => page.keyboard.up("Space");
    },
    pad: async () => {
      await widget.getByRole("button", { name: "Jump" }).hover();
      await page.mouse.down();
      return () => page.mouse.up();
    },
  };
  for (const hold of Object.values(holds)) {
    await seek(widget, 0);
    const letGo = await hold();
    await expect.poll(async () => (await stateOf(widget)).frame).toBeGreaterThan(5);
    await letGo();
    const script = await widget.evaluate((element) => element.toMarkup().attributes.input);
    const frames = Number(/^a\*(\d+)$/.exec(script)[1]);
    expect(await heightsOf(widget, 60)).toEqual(
      heights(Array.from({ length: 60 }, (_, index) => index < frames)),
    );
  }
});

test("the password can be typed and broken", async ({ page, visit }) => {
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
  const checksum = (letters) =>
    alphabet[
      [...letters].reduce(
        (sum, letter, at) => sum + alphabet.indexOf(letter) * 3 ** (4 - at),
        21 * 3 ** 5,
      ) % 32
    ];
  await visit("examples/password.html");
  const widget = page.locator("#password");
  const field = widget.getByRole("textbox", { name: "password" });
  expect((await stateOf(widget)).outputs).toEqual({
    verdict: 1,
    checksum: checksum("FDVM7"),
    level: 6,
    lives: 3,
    gold: 12 * 32 + 31,
    items: 21,
  });
  for (const letters of ["HELLO", "AAAAA", "Z2Q7B"]) {
    await field.fill(`${letters}${checksum(letters)}`.toLowerCase());
    await expect(widget.getByRole("status")).toContainText("accepted");
    const broken = `C${letters.slice(1)}`;
    await field.fill(`${broken}${checksum(letters)}`);
    expect((await stateOf(widget)).outputs).toMatchObject({
      verdict: 0,
      checksum: checksum(broken),
    });
  }
  await field.fill("HELL0A");
  await expect(widget.getByRole("alert")).toContainText('"0" is not in its alphabet');
  await expect(widget.getByRole("status")).not.toContainText("refused");
  await page.getByRole("link", { name: "everything at its greatest" }).click();
  await expect(field).toHaveValue(`77777${checksum("77777")}`);
  await expect(widget.getByRole("status")).toContainText("accepted");
  expect(await axeViolations(page)).toEqual([]);
});
