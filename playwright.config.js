import { defineConfig } from "@playwright/test";
import { chromiumLaunchOptions } from "./scripts/setup/browsers.js";

export default defineConfig({
  projects: [
    { name: "browser", testDir: "tests/browser" },
    // Other browsers, blog engines and package installs: `npm run test:platforms`.
    { name: "platforms", testDir: "tests/platforms", timeout: 300_000 },
  ],
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { viewport: { width: 1280, height: 900 }, launchOptions: chromiumLaunchOptions() },
});
