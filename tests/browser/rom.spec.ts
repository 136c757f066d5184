import { readFileSync } from "node:fs";
import { expect, stateOf, test } from "../support/index.ts";
import { zipped } from "../support/zip.ts";

const SOURCE = readFileSync("crate/src/games/alttp/project_speed.asm", "utf8");
const PATCHED = SOURCE.replace(/INC(\S* !result)/, "DEC$1");
const AIM = `<framestep-trajectory source="100,100" target="200,150" panel="rom"></framestep-trajectory>`;

/** A 1 MiB LoROM image with our own assembly at the game's entry addresses. */
async function image(page, source, title = "THE LEGEND OF ZELDA") {
  const segments = await page.evaluate(async (text) => {
    const { init, assemble } = await import("/framestep.js");
    await init();
    return assemble(text, { cpu: "65816" }).segments.map(({ address, bytes }) => [
      address,
      [...bytes],
    ]);
  }, source);
  const rom = Buffer.alloc(2 ** 20);
  for (const [address, bytes] of segments)
    rom.set(bytes, (address >> 16) * 0x8000 + (address & 0x7fff));
  rom.write(title.padEnd(21), 0x7fc0);
  rom.set([0x20, 2, 10, 3, 1, 0, 0, 0xff, 0xff], 0x7fd5);
  rom.writeUInt16LE(0x8000, 0x7ffc);
  return rom;
}

function choose(widget, name, buffer) {
  return widget
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer });
}

test("a zipped, headered image runs in every widget of its game, with no request", async ({
  page,
  mount,
  site,
}) => {
  const widget = await mount(
    `${AIM}<framestep-duel></framestep-duel><framestep-battle></framestep-battle>`,
  );
  const file = zipped(
    "my copy.smc",
    Buffer.concat([Buffer.alloc(512), await image(page, PATCHED)]),
  );
  await expect(widget.locator("input[type=file]")).not.toHaveAttribute("accept");
  const requests = site.requests.length;
  await choose(widget, "anything.bin", file);

  await expect
    .poll(() => stateOf(widget))
    .toMatchObject({ engine: "rom", velocity: { x: 32, y: -16 } });
  await expect(widget.locator(".footnote")).toContainText("modified or unchecked");
  await expect(page.locator("framestep-duel .footnote")).toContainText("your ROM");
  await expect(page.locator("framestep-battle .footnote")).toContainText("our assembly");
  expect(site.requests.length).toBe(requests);
  expect(await widget.evaluate((element) => element.toMarkup().attributes)).toEqual({
    source: "100,100",
    target: "200,150",
    engine: "rom",
  });

  await widget.getByRole("button", { name: "Check us" }).click();
  await expect(widget.getByText(/The first difference/)).toBeVisible();
  await choose(widget, "clean.sfc", await image(page, SOURCE));
  await widget.getByRole("button", { name: "Check us" }).click();
  await expect(widget.getByText(/agree on all/)).toBeVisible();

  await widget.evaluate((element) => element.setAttribute("panel", "code"));
  await expect(widget.locator(".row[aria-current]")).toContainText("$06EA2D");
});

test("another game, a cut file and a huge one are named, and the widget goes on", async ({
  page,
  mount,
}) => {
  const widget = await mount(AIM);
  const files = [
    [await image(page, SOURCE, "SOME OTHER GAME"), /SOME OTHER GAME/],
    [(await image(page, SOURCE)).subarray(0, 2 ** 16), /cut|truncated|short/],
    [Buffer.alloc(17 * 2 ** 20), /16 MiB/],
  ];
  for (const [file, message] of files) {
    await choose(widget, "game.sfc", file);
    await expect(widget.getByRole("alert")).toContainText(message);
    expect(await stateOf(widget)).toMatchObject({ engine: "assembly", velocity: { x: 32, y: 16 } });
  }
});

test("a dropped file is remembered only on request, and can be forgotten", async ({
  page,
  mount,
}) => {
  const widget = await mount(AIM);
  const engine = async () => (await stateOf(widget)).engine;
  const file = zipped("game.sfc", await image(page, SOURCE));
  await widget.evaluate(
    (element, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.zip"));
      element.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [...file],
  );
  await expect.poll(engine).toBe("rom");
  expect(
    await page.evaluate(async () => [localStorage.length, await indexedDB.databases()]),
  ).toEqual([0, []]);

  await widget.getByLabel("Remember it on this device").click();
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(1);
  await page.reload();
  await expect.poll(engine).toBe("rom");
  await widget.getByRole("button", { name: "Forget it" }).click();
  await expect.poll(engine).toBe("assembly");
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);
});

test("markup for the rom engine opens on the assembly, and says so", async ({ mount }) => {
  const widget = await mount(`<framestep-trajectory engine="rom"></framestep-trajectory>`);
  expect((await stateOf(widget)).engine).toBe("assembly");
  await expect(widget.locator(".footnote")).toContainText("set up for a ROM");
});
