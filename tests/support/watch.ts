// Instruments that are installed before a page loads.

import type { Page } from "@playwright/test";

/** Returns a function that gives the policy violations so far. */
export async function watchPolicy(page: Page) {
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) =>
      window.violations.push(`${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`),
    );
  });
  return () => page.evaluate(() => window.violations);
}

/** Returns a function that counts the animation frames and timers that fire in a short while. */
export async function watchActivity(page: Page) {
  await page.addInitScript(() => {
    const wait = window.setTimeout.bind(window);
    let fired = 0;
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
      const original = window[name].bind(window);
      window[name] = (callback, delay) =>
        original((...args) => {
          fired += 1;
          callback(...args);
        }, delay);
    }
    window.activity = async () => {
      const before = fired;
      await new Promise((resolve) => wait(resolve, 400));
      return fired - before;
    };
  });
  return () => page.evaluate(() => window.activity());
}
