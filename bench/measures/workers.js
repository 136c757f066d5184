import { withPosts } from "../browser.js";
import { milliseconds, ratio } from "../timing.js";

export const title = "The error map in Chromium, from a change to the finished sweep (wall clock)";

const ROUNDS = 6;

export default function measure() {
  return withPosts(async (open) => {
    const maps = [];
    for (const workers of [1, 2]) {
      const { widget } = await open("error-map", pretendCores, workers);
      await widget.evaluate(sweepAt, 256);
      maps.push({ workers, widget, best: Number.POSITIVE_INFINITY });
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (const map of maps) {
        map.best = Math.min(map.best, await map.widget.evaluate(sweepAt, 255 + (round % 2)));
      }
    }
    return maps.map(({ workers, best }) => ({
      Workers: workers,
      Time: milliseconds(best),
      "Speed-up": ratio(maps[0].best, best),
    }));
  });
}

function pretendCores(value) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value });
}

/** Runs in the page, and returns seconds. */
async function sweepAt(map, speed) {
  const start = performance.now();
  await map.adjust({ speed: String(speed) });
  while (!map.state.speedError) {
    await new Promise((resolve) => map.addEventListener("change", resolve, { once: true }));
  }
  return (performance.now() - start) / 1000;
}
