// Makes the wasm file that it is given smaller, in place. It is a program so that each core can run one.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** The functions of Rust's library that word a panic. */
const PANICS =
  /^(core|alloc)::.*(\bpanicking::|_fail$|_failed$|::panic_[a-z_]+$|::handle_error$|::capacity_overflow$|::handle_alloc_error$)/;

/** Nothing prints a panic's message, so the trap that it ends in can come at once. */
function trapAtPanics(module) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const it = module.getFunctionByIndex(index);
    const name = binaryen.Function.getName(it).replace(/(\[[0-9a-f]+\]|::h[0-9a-f]{16})/g, "");
    if (PANICS.test(name)) binaryen.Function.setBody(it, module.unreachable());
  }
}

/** Zeroes each file name, line and column that was kept for a panic. */
function forgetLocations(file, module) {
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  const constants = Buffer.from(data);
  const inFile = file.indexOf(constants);
  for (let at = -offset & 3; at + 16 <= constants.length; at += 4) {
    const start = constants.readUInt32LE(at) - offset;
    const end = start + constants.readUInt32LE(at + 4);
    const isText = start >= 0 && end - start < 300;
    if (isText && /^[\w./\\:@+ -]+\.rs\0$/.test(constants.toString("latin1", start, end + 1))) {
      file.fill(0, inFile + at, inFile + at + 16).fill(0, inFile + start, inFile + end);
    }
  }
}

const path = process.argv[2];
const file = readFileSync(path);
forgetLocations(file, binaryen.readBinary(file));
const module = binaryen.readBinary(file);
trapAtPanics(module);
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
binaryen.setLowMemoryUnused(true);
// The hot loop runs fastest with the small opcodes' functions merged into it, and only those.
binaryen.setOneCallerInlineMaxSize(120);
module.optimize();
// Neighbours by name are alike, so they compress better.
module.runPasses([
  "reorder-functions-by-name",
  "strip-debug",
  "strip-producers",
  "strip-target-features",
]);
writeFileSync(path, module.emitBinary());
