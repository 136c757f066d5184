// Every element in Firefox and WebKit must reach the same state as in Chromium.

import { ensureFirefox, ensureWebKit } from "../../scripts/setup/platforms.js";
import { expect, publish, STRICT_CSP, test } from "../support/index.ts";
import { AIM, AIMED, bare, TAGS } from "../support/tags.ts";
import { startBrowser } from "./webdriver.ts";

/** Runs in the page. */
async function tryWidget(tag) {
  const until = async (done) => {
    for (let tries = 0; tries < 900 && !done(); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  await until(() => document.querySelector(tag)?.ready);
  const widget = document.querySelector(tag);
  await widget.ready;
  const root = widget.shadowRoot;
  if ("frame" in widget.state) widget.seek(40);
  await until(() => !root.querySelector("progress, [aria-busy=true]"));
  const isPainted = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  // Browsers may differ in the last bits of a sine or a square root.
  const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);
  const result = {
    state: JSON.parse(JSON.stringify(widget.state, rounded)),
    painted: [...root.querySelectorAll("canvas")].map(isPainted),
    styled: getComputedStyle(root.querySelector("[part=widget]")).borderTopWidth,
  };
  widget.setAttribute("panel", "share");
  await until(() => root.querySelector(".share textarea, [role=alert]"));
  const alerts = [...root.querySelectorAll("[role=alert]")].map((alert) => alert.textContent);
  return { ...result, alerts, link: root.querySelector(".share textarea")?.value };
}

for (const [name, ensure] of Object.entries({ Firefox: ensureFirefox, WebKit: ensureWebKit })) {
  test(`every element works in ${name}`, async ({ page, host }) => {
    test.setTimeout(900_000);
    const site = await host({ headers: { "content-security-policy": STRICT_CSP } });
    const browser = await startBrowser(ensure());
    const tryAt = async (url, tag) => {
      await browser.open(url);
      return test.step(tag, () => browser.evaluate(tryWidget, tag));
    };
    try {
      for (const tag of TAGS) {
        const url = publish(site, bare(tag));
        await page.goto(url);
        const { link: _, ...inChromium } = await page.evaluate(tryWidget, tag);
        const result = await tryAt(url, tag);
        expect.soft(result, tag).toMatchObject({ ...inChromium, alerts: [], styled: "1px" });
        expect.soft(result.state, tag).not.toEqual({});
      }
      const { link } = await tryAt(publish(site, AIM.replace("32", "64")), "framestep-trajectory");
      const { state } = await tryAt(link, "framestep-trajectory");
      expect(state.velocity).toEqual({ x: -53, y: 2 * AIMED.y });
    } finally {
      await browser.close();
    }
  });
}
