import { readFileSync } from "node:fs";
import { fromRoot, Stop } from "../../scripts/lib/shell.js";
import { PEER_NAMES, peerWith } from "../peers.js";
import { bestRates, millions, ratio } from "../timing.js";

export const title = "Machine.run, in millions of cycles a second, beside each peer on flat RAM";

/** Many short rounds give each contender the best chance of an undisturbed one. */
const CYCLES = 2_000_000;
const CPUS = {
  65816: { console: "snes", powerOn: { s: 0x01ff, p: 0x34, a: 0, e: 1 } },
  6502: { console: "nes", powerOn: { s: 0xff, p: 0x24, a: 0 } },
};
const ORIGINS = { flat: 0x0200, console: 0x8000 };

export default async function measure({ assemble, Machine }) {
  const rows = [];
  for (const [cpu, { console, powerOn }] of Object.entries(CPUS)) {
    for (const program of ["loop", `mixed-${cpu}`]) {
      const source = readFileSync(fromRoot(`bench/programs/${program}.asm`), "utf8");
      const at = (origin) => assemble(source, { cpu, origin, m8: true, x8: true }).segments;
      const ours = (kind, pc) => {
        const machine = new Machine(kind);
        for (const { address, bytes } of at(pc)) machine.load(address, bytes);
        const run = () => {
          machine.setRegisters({ ...powerOn, pc });
          return machine.run(CYCLES);
        };
        return { run, peek: (address) => machine.peek(address) };
      };
      const [flat, onConsole] = [ours(cpu, ORIGINS.flat), ours(console, ORIGINS.console)];
      const peer = peerWith(cpu, at(ORIGINS.flat));
      const runPeer = () => peer.run(ORIGINS.flat, CYCLES);
      const [flatRate, consoleRate, peerRate] = await bestRates([flat.run, onConsole.run, runPeer]);
      if (zeroPage(flat) !== zeroPage(onConsole)) {
        throw new Stop(`The ${console} and flat RAM disagree on ${program}.asm.`);
      }
      rows.push({
        CPU: cpu,
        Program: program,
        Peer: `${PEER_NAMES[cpu]} ${millions(peerRate)}`,
        "Flat RAM": `${millions(flatRate)} (${ratio(flatRate, peerRate)})`,
        Console: `${millions(consoleRate)} (${ratio(consoleRate, peerRate)})`,
        "Same result": zeroPage(flat) === zeroPage(peer) ? "yes" : "no",
      });
    }
  }
  return rows;
}

function zeroPage({ peek }) {
  return Array.from({ length: 0x100 }, (_, address) => peek(address)).join();
}
