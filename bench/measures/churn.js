import { withPosts } from "../browser.js";
import { megabytes } from "../timing.js";

export const title = "Memory in Chromium as widgets of six kinds are created and removed";

const WIDGETS = ["trajectory", "duel", "chase", "battle", "walk", "sprite"];
const CHECKPOINTS = [120, 1200];

export default function measure() {
  return withPosts(async (open) => {
    const { page, devtools, metric } = await open("duel", noteWasmMemories);
    const rows = [];
    for (const [index, total] of CHECKPOINTS.entries()) {
      const rounds = (total - (CHECKPOINTS[index - 1] ?? 0)) / WIDGETS.length;
      await page.evaluate(createAndRemove, { names: WIDGETS, rounds });
      await devtools.send("HeapProfiler.collectGarbage");
      const wasm = await page.evaluate(() =>
        globalThis.wasmMemories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0),
      );
      rows.push({
        Widgets: total,
        "JavaScript heap": megabytes(await metric("JSHeapUsedSize")),
        "Wasm memory": megabytes(wasm),
        "DOM nodes": await metric("Nodes"),
      });
    }
    return rows;
  });
}

function noteWasmMemories() {
  const { instantiate } = WebAssembly;
  globalThis.wasmMemories = [];
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    globalThis.wasmMemories.push((result.instance ?? result).exports.memory);
    return result;
  };
}

async function createAndRemove({ names, rounds }) {
  for (let round = 0; round < rounds; round++) {
    const widgets = names.map((name) => document.createElement(`framestep-${name}`));
    document.body.prepend(...widgets);
    await Promise.all(widgets.map(({ ready }) => ready));
    await new Promise(requestAnimationFrame);
    for (const widget of widgets) widget.remove();
  }
  await new Promise(requestAnimationFrame);
}
