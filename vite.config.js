import { readdirSync } from "node:fs";
import { defineConfig } from "vite";

/** A page of the site may have a script of its own, named like the page. */
const pageScripts = readdirSync(new URL("www/site/pages", import.meta.url))
  .filter((file) => /^[\w-]+\.ts$/.test(file))
  .map((file) => [`site/${file.replace(".ts", "")}`, `www/site/pages/${file}`]);

export default defineConfig(({ mode }) => ({
  // Chunks, workers and wasm are found relative to the script, wherever it is hosted.
  base: "./",
  publicDir: false,
  cacheDir: "target/vite",
  build: {
    target: "es2022",
    minify: mode !== "development",
    // A strict content security policy refuses data: addresses.
    assetsInlineLimit: 0,
    // Preloading needs a document, and the script must also load in Node.
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { framestep: "www/index.ts", ...Object.fromEntries(pageScripts) },
      preserveEntrySignatures: "strict",
      output: { entryFileNames: "[name].js" },
    },
  },
  worker: { format: "es" },
  test: { include: ["www/**/*.test.ts", "tests/unit/**/*.test.ts"], testTimeout: 30_000 },
}));
