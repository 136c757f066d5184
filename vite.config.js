import { readdirSync } from "node:fs";
import { defineConfig } from "vite";
import { fileList } from "./scripts/build/file-list.js";
import { roundTrips } from "./scripts/build/round-trips.js";

/** A page of the site may have a script of its own, named like the page. */
const pageScripts = readdirSync(new URL("www/site/pages", import.meta.url))
  .filter((file) => /^[\w-]+\.ts$/.test(file))
  .map((file) => [`site/${file.replace(".ts", "")}`, `www/site/pages/${file}`]);

export default defineConfig(({ mode }) => ({
  // Chunks, workers and wasm are found relative to the script, wherever it is hosted.
  base: "./",
  publicDir: false,
  plugins: [roundTrips, fileList],
  cacheDir: "target/vite",
  build: {
    target: "es2022",
    minify: mode !== "development",
    reportCompressedSize: false,
    // As a library it gets no preloading code, which needs a document and upsets other bundlers.
    lib: {
      entry: { framestep: "www/index.ts", ...Object.fromEntries(pageScripts) },
      formats: ["es"],
    },
    rolldownOptions: {
      preserveEntrySignatures: "allow-extension",
      // Only Lit's templates are used, and importing `lit` would also define its element class.
      treeshake: {
        moduleSideEffects: (path) => !/[\\/](lit-element|reactive-element)[\\/]/.test(path),
      },
      output: {
        codeSplitting: {
          groups: [
            // The script holds all that it imports.
            { name: "framestep", test: /www[\\/]index\.ts$/, priority: 1 },
            // What nearly every widget uses compresses better, and comes sooner, as one file.
            { name: "widget", minShareCount: 10 },
          ],
        },
        entryFileNames: "[name].js",
        chunkFileNames: "assets/[name]-[hash].js",
        // Each wasm file is called after its folder in pkg/.
        assetFileNames: ({ originalFileNames: [path] }) =>
          `assets/${/pkg\/([\w-]+)\//.exec(path)?.[1] ?? "[name]"}-[hash][extname]`,
        // Vite would leave a library's white space in, but browsers load this one as it is.
        minify: mode !== "development",
      },
    },
  },
  worker: { format: "es" },
  test: {
    include: ["www/**/*.test.ts", "tests/unit/**/*.test.ts"],
    testTimeout: 30_000,
    // Older Node aborts if it deoptimises during an inlined wasm call that returns an object.
    execArgv:
      Number.parseInt(process.versions.node, 10) < 24 ? ["--no-turbo-inline-js-wasm-calls"] : [],
  },
}));
