import { readFileSync } from "node:fs";
import { fromRoot } from "../../scripts/lib/shell.js";
import { errorMap, freshWasm } from "../module.js";
import { peerWith } from "../peers.js";
import { bestRates, millions, ratio } from "../timing.js";

export const title =
  "A 65,536-case ProjectSpeed sweep on one thread, in millions of cycles a second";

const SWEEPS = {
  "The bare loop at speed 256": { speed: 256, bare: true },
  "The whole routine at speed 32": { speed: 32, bare: false },
};
const CASES = 65_536;
const ORIGIN = 0x0200;

export default async function measure({ assemble }) {
  const wasm = await freshWasm();
  const loop = readFileSync(fromRoot("bench/programs/loop.asm"), "utf8");
  const { segments } = assemble(loop, { cpu: "65816", origin: ORIGIN, m8: true, x8: true });
  const peer = peerWith("65816", segments);
  const rows = [];
  for (const [name, setup] of Object.entries(SWEEPS)) {
    const sweep = errorMap(wasm, setup);
    const cycles = sweep(0, CASES);
    const contenders = [() => sweep(0, CASES), () => peer.run(ORIGIN, cycles)];
    const [ours, theirs] = await bestRates(contenders, 5);
    rows.push({
      Sweep: name,
      "Cycles a case": Math.round(cycles / CASES),
      "wdc65816 on flat RAM": millions(theirs),
      "SNES bus": `${millions(ours)} (${ratio(ours, theirs)})`,
    });
  }
  return rows;
}
