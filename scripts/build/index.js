import { ROOT, say } from "../lib/shell.js";
import { ensurePackages } from "../setup/packages.js";
import { buildManifest } from "./manifest.js";
import { buildTypes } from "./types.js";
import { buildWasm } from "./wasm.js";

/** Writes dist/. A dev build is quick, unoptimised and not for hosting. */
export async function build({ dev = false } = {}) {
  ensurePackages();
  buildWasm({ dev });
  say("Bundling the scripts and the site into dist/");
  // These need the npm packages, so they cannot be imported any sooner.
  const vite = await import("vite");
  const { buildSite } = await import("./site.js");
  const mode = dev ? "development" : "production";
  await vite.build({ root: ROOT, mode, logLevel: "warn", configLoader: "native" });
  buildSite();
  if (dev) return;
  buildTypes();
  await buildManifest(vite);
}
