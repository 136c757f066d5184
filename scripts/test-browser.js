// Makes a dev build and runs Playwright on it. Arguments go to Playwright.

import { build } from "./build/index.js";
import { command, packageBin, run } from "./lib/shell.js";
import { ensureChromium } from "./setup/browsers.js";

await command(async (args) => {
  await build({ dev: true });
  ensureChromium();
  const options = ["--project=browser", "--workers=1"];
  run(...packageBin("@playwright/test", "playwright", "test", ...options, ...args));
});
