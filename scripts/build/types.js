// The package's type declarations, in dist/types.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { fromRoot, packageBin, run } from "../lib/shell.js";

const STYLE_SHEET = /export \{ default as (\w+) \} from ".*\?inline";/g;

export function buildTypes() {
  run(...packageBin("typescript", "tsc", "--project", "tsconfig.package.json"));
  const folder = (...parts) => fromRoot("dist/types", ...parts);
  // The generated bindings use Symbol.dispose, which a user's settings may not include.
  const bindings = readFileSync(fromRoot("pkg/full/framestep.d.ts"), "utf8");
  writeFileSync(folder("wasm.d.ts"), `/// <reference lib="esnext.disposable" />\n${bindings}`);
  for (const file of readdirSync(folder(), { recursive: true })) {
    if (!file.endsWith(".d.ts")) continue;
    // `#wasm` leads to pkg/, which is not shipped.
    const wasm = posix.relative(posix.dirname(file.replaceAll("\\", "/")), "wasm.js");
    const text = readFileSync(folder(file), "utf8")
      .replaceAll('"#wasm"', `"./${wasm}"`)
      .replace(STYLE_SHEET, "export declare const $1: string;");
    writeFileSync(folder(file), text);
  }
}
