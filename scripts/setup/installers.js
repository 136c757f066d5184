// Where installed tools go, and the package managers that can fetch them.

import { homedir } from "node:os";
import { join } from "node:path";
import { attempt, find, say, WINDOWS } from "../lib/shell.js";

const userCache = WINDOWS ? process.env.LOCALAPPDATA : process.env.XDG_CACHE_HOME;

/** Outside the checkout, so that a second clone reuses what the first installed. */
export const CACHE =
  process.env.FRAMESTEP_CACHE || join(userCache || join(homedir(), ".cache"), "framestep");

export const IS_ROOT = process.getuid?.() === 0;

/** The folders that hold programs in one of the cache's prefixes. */
export function binFolders(prefix) {
  return [join(CACHE, prefix, "bin"), join(CACHE, prefix, "Library", "bin")];
}

/** Installs ready-built programs from conda-forge into a prefix of the cache, if the user has conda. */
export function condaInstall(prefix, ...packages) {
  const conda = find("micromamba") ?? find("mamba") ?? find("conda");
  if (!conda) return false;
  say(`Installing ${packages.join(", ")} from conda-forge into ${join(CACHE, prefix)}`);
  const options = ["-y", "-q", "-p", join(CACHE, prefix), "-c", "conda-forge"];
  return attempt(conda, ["create", ...options, ...packages]);
}

export function cargoInstall(prefix, crate, version) {
  say(`Compiling ${crate} into ${join(CACHE, prefix)}. This takes a few minutes, once.`);
  const args = ["install", crate, "--root", join(CACHE, prefix)];
  return attempt("cargo", version ? [...args, "--version", version] : args);
}

/** Installs Debian packages where that needs no password. */
export function aptInstall(...packages) {
  const asRoot = IS_ROOT ? ["env"] : ["sudo", "-n", "env"];
  if (!find("apt-get") || !find(asRoot[0])) return false;
  say(`Installing ${packages.join(", ")} with apt-get`);
  const apt = (...args) =>
    attempt(asRoot[0], [...asRoot.slice(1), "DEBIAN_FRONTEND=noninteractive", "apt-get", ...args]);
  apt("update", "-qq");
  return apt("install", "-y", "-qq", "--no-install-recommends", ...packages);
}
