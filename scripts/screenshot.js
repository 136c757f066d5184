// Makes a dev build and pictures markup or a page of the site: phone and desktop, light and dark.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { drag, publish, widgetsReady } from "../tests/support/post.js";
import { build } from "./build/index.js";
import { serve } from "./lib/server.js";
import { command, fromRoot, Stop } from "./lib/shell.js";
import { chromiumLaunchOptions, ensureChromium } from "./setup/browsers.js";

const USAGE = `Usage: npm run screenshot -- MARKUP|MARKUP_FILE|SITE_PAGE [--out PREFIX] [--width 360|1280]
  [--do 'await widget.evaluate((w) => w.seek(39))'] [--actions MODULE] [--no-build]`;
const OPTIONS = {
  out: { type: "string", default: "target/screenshots/shot" },
  width: { type: "string", multiple: true, default: ["360", "1280"] },
  do: { type: "string" },
  actions: { type: "string" },
  "no-build": { type: "boolean" },
};
const SHEET = { width: 1600, height: 1500 };

await command(async (args) => {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new Stop(USAGE);
  if (!values["no-build"]) await build({ dev: true });
  ensureChromium();
  mkdirSync(dirname(values.out), { recursive: true });
  const { chromium } = await import("@playwright/test");
  const act = await actionsFrom(values);
  const server = await serve();
  const browser = await chromium.launch(chromiumLaunchOptions());
  try {
    const url = addressOf(positionals[0], server);
    for (const width of values.width.map(Number)) {
      const pictures = await capture(browser, url, width, act);
      await writeSheets(browser, pictures, `${values.out}-${width}`);
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
});

function addressOf(subject, server) {
  if (subject.includes("<")) return publish(server, subject);
  if (existsSync(fromRoot("dist", subject.split(/[?#]/)[0]))) return server.url(subject);
  if (existsSync(subject)) return publish(server, readFileSync(subject, "utf8"));
  throw new Stop(`${subject} is neither markup, a page in dist/ nor a file.\n${USAGE}`);
}

async function actionsFrom(values) {
  const source = `export default async ({ page, widget, drag }) => { ${values.do ?? ""} }`;
  const module = values.actions
    ? pathToFileURL(resolve(values.actions))
    : `data:text/javascript,${encodeURIComponent(source)}`;
  return (await import(module)).default;
}

async function capture(browser, url, width, act) {
  const page = await browser.newPage({ viewport: { width, height: 900 }, hasTouch: width < 600 });
  page.setDefaultTimeout(45_000);
  page.on("pageerror", (error) => console.log(`${width} px, uncaught: ${error.stack}`));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type()))
      console.log(`${width} px: ${message.text()}`);
  });
  await page.goto(url);
  await widgetsReady(page);
  await act({
    page,
    drag,
    widget: page.locator("//*[starts-with(local-name(), 'framestep-')]").first(),
  });

  const size = await page.evaluate(() => {
    const { scrollWidth, offsetHeight } = document.documentElement;
    return { width: scrollWidth, height: offsetHeight };
  });
  if (size.width > width) console.log(`${width} px: the page scrolls sideways, to ${size.width}`);
  // Widgets that are off screen rest, so the window grows to hold them all.
  await page.setViewportSize({ width, height: Math.min(Math.max(size.height, 500), 16_000) });
  const clip = await page.evaluate(() => {
    const post = document.title === "A post" && document.querySelector("main");
    const { x, width } = (post || document.documentElement).getBoundingClientRect();
    return { x, y: 0, width, height: innerHeight };
  });
  const images = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.waitForTimeout(300);
    images.push((await page.screenshot({ clip })).toString("base64"));
  }
  await page.close();
  return { images, ...clip };
}

/** Cuts long pictures into columns, and sets the columns side by side on as few sheets as fit. */
async function writeSheets(browser, { images, width, height }, prefix) {
  const cuts = Math.ceil(height / SHEET.height);
  const cutHeight = Math.ceil(height / cuts);
  const columns = images.flatMap((image) =>
    Array.from({ length: cuts }, (_, cut) => {
      const background = `url(data:image/png;base64,${image}) 0 ${-cut * cutHeight}px no-repeat`;
      return `<div style="flex:none;width:${width}px;height:${cutHeight}px;background:${background}"></div>`;
    }),
  );
  const perSheet = Math.max(2, Math.floor(SHEET.width / width));
  const page = await browser.newPage();
  for (let first = 0; first < columns.length; first += perSheet) {
    const row = columns.slice(first, first + perSheet).join("");
    await page.setContent(
      `<body style="display:inline-flex;gap:8px;margin:0;background:gray">${row}`,
    );
    const path = resolve(`${prefix}${first ? `-${first / perSheet + 1}` : ""}.png`);
    await page.locator("body").screenshot({ path });
    console.log(path);
  }
  await page.close();
}
