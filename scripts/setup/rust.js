// The Rust tools. Each function uses what the user has, or else installs it, or else says how to.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import {
  attempt,
  find,
  findAll,
  fromRoot,
  outputOf,
  putFirstOnPath,
  Stop,
  say,
} from "../lib/shell.js";
import { binFolders, cargoInstall, condaInstall } from "./installers.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

export function ensureCargo() {
  if (find("cargo")) return;
  const cargo = find("cargo", [join(homedir(), ".cargo", "bin")]);
  if (!cargo) throw new Stop("Rust is needed. Install it from https://rustup.rs and try again.");
  putFirstOnPath(dirname(cargo));
}

function hasWasmTarget() {
  const folder = outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}

export function ensureWasmTarget() {
  ensureCargo();
  if (hasWasmTarget()) return;
  const useCachedRust = () => {
    const folder = binFolders("rust").find(existsSync);
    if (folder) putFirstOnPath(folder);
    return hasWasmTarget();
  };
  if (useCachedRust()) return;
  say(`Adding Rust's ${WASM_TARGET} target`);
  if (attempt("rustup", ["target", "add", WASM_TARGET]) && hasWasmTarget()) return;
  condaInstall("rust", `rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`);
  if (useCachedRust()) return;
  throw new Stop(`Rust's wasm target is missing. Run: rustup target add ${WASM_TARGET}`);
}

export function ensureLinters() {
  for (const [subcommand, component] of [
    ["fmt", "rustfmt"],
    ["clippy", "clippy"],
  ]) {
    if (outputOf("cargo", [subcommand, "--version"])) continue;
    say(`Adding ${component}`);
    if (!attempt("rustup", ["component", "add", component])) {
      throw new Stop(`${component} is missing. Run: rustup component add ${component}`);
    }
  }
}

/** Puts first on the PATH a wasm-bindgen of exactly the version that the crate is locked to. */
export function ensureWasmBindgen() {
  const lock = readFileSync(fromRoot("Cargo.lock"), "utf8");
  const [, version] = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock);
  const prefix = `wasm-bindgen-${version}`;
  const matching = () =>
    findAll("wasm-bindgen", binFolders(prefix)).find(
      (program) => outputOf(program, ["--version"])?.split(" ")[1] === version,
    );
  if (!matching()) cargoInstall(prefix, "wasm-bindgen-cli", version);
  const program = matching();
  if (!program) {
    throw new Stop(
      `wasm-bindgen ${version} is missing. Run: cargo install wasm-bindgen-cli --version ${version}`,
    );
  }
  if (program !== find("wasm-bindgen")) putFirstOnPath(dirname(program));
}

export function ensureWasmPack() {
  const found = () => find("wasm-pack", [...binFolders("conda"), ...binFolders("wasm-pack")]);
  if (!found()) condaInstall("conda", "wasm-pack") || cargoInstall("wasm-pack", "wasm-pack");
  if (!found()) throw new Stop("wasm-pack is missing. Run: cargo install wasm-pack");
  return found();
}
