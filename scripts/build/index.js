import { ROOT, say } from "../lib/shell.js";
import { ensurePackages } from "../setup/packages.js";
import { buildSite } from "./site.js";
import { buildWasm } from "./wasm.js";

/** Writes dist/. A dev build is quick, unoptimised and not for hosting. */
export async function build({ dev = false } = {}) {
  ensurePackages();
  buildWasm({ dev });
  say("Bundling the scripts and the site into dist/");
  const vite = await import("vite");
  const mode = dev ? "development" : "production";
  await vite.build({ root: ROOT, mode, logLevel: "warn", configLoader: "native" });
  buildSite();
}
