import { existsSync, lstatSync } from "node:fs";
import { attempt, fromRoot, npm, readJson, Stop, say } from "../lib/shell.js";

/** Installs the npm packages, unless the versions in the lock file are already there. */
export function ensurePackages() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Stop(`Node 20.19 or later is needed, and this is ${process.version}.`);
  }
  // A linked folder is another checkout's, and not ours to replace.
  const linked = lstatSync(fromRoot("node_modules"), { throwIfNoEntry: false })?.isSymbolicLink();
  if (linked || lockIsInstalled()) return;
  say("Installing the npm packages");
  // Without --ignore-scripts, npm would run `prepare` and so start this build again. The other two
  // undo settings that an outer `npm pack --dry-run` or `npm install -g` hands down.
  const flags = ["--ignore-scripts", "--include=dev", "--no-dry-run", "--no-global"];
  if (!attempt(...npm("ci", ...flags))) {
    throw new Stop("The npm packages could not be installed. Run: npm ci --ignore-scripts");
  }
}

function lockIsInstalled() {
  const { packages } = readJson(fromRoot("package-lock.json"));
  return Object.entries(packages).every(([folder, { version, optional }]) => {
    if (folder === "" || optional) return true;
    const manifest = fromRoot(folder, "package.json");
    return existsSync(manifest) && readJson(manifest).version === version;
  });
}
