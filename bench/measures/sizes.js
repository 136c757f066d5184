import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { fromRoot } from "../../scripts/lib/shell.js";
import { withPosts } from "../browser.js";

export const title = "What the first widget on a page downloads, gzipped";

const WIDGETS = ["trajectory", "battle", "walk", "routine"];

const kilobytes = (bytes) => `${Math.round(bytes / 1000)} KB`;
const withoutHash = (path) => basename(path).replace(/-[\w-]{8}\./, ".");

export default function measure() {
  return withPosts(async (open) => {
    const rows = [];
    for (const name of WIDGETS) {
      const { page, requests } = await open(name);
      await page.waitForLoadState("networkidle");
      const files = [...new Set(requests)]
        .filter((path) => /\.(js|wasm)$/.test(path))
        .map((path) => ({ path, size: gzipSync(readFileSync(fromRoot("dist", path))).length }))
        .sort((one, other) => other.size - one.size);
      const largest = files.slice(0, 3);
      rows.push({
        Widget: name,
        Total: kilobytes(files.reduce((sum, { size }) => sum + size, 0)),
        Files: files.length,
        Largest: largest
          .map(({ path, size }) => `${withoutHash(path)} ${kilobytes(size)}`)
          .join(", "),
      });
      await page.close();
    }
    return rows;
  });
}
