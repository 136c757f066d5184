import { errorMap, freshWasm } from "../module.js";
import { bestRates, milliseconds, ratio } from "../timing.js";

export const title = "Ten times the work";

/** Cases differ in cost from row to row of the map, so both sweeps are centred on its middle. */
const MIDDLE = 32_768;

/** Seven lines, two labels and a forward and a backward reference for each routine. */
function listing(routines) {
  const routine = (_, number) => `Start${number}:
    LDA $${(number % 256).toString(16)} ; a comment
    BEQ Done${number}
    STA $0200,X
    JMP Start${number}
Done${number}:
    RTS`;
  return Array.from({ length: routines }, routine).join("\n");
}

export default async function measure({ assemble }) {
  const sweep = errorMap(await freshWasm(), { speed: 32, bare: false });
  const tasks = {
    "Assembling 1,750 lines": (times) => {
      const text = listing(250 * times);
      return () => assemble(text, { cpu: "65816", origin: 0x8000 });
    },
    "Sweeping 6,400 cases": (times) => () => sweep(MIDDLE - 3200 * times, MIDDLE + 3200 * times),
  };
  const rows = [];
  for (const [name, task] of Object.entries(tasks)) {
    const counted = [task(1), task(10)].map((work) => () => {
      work();
      return 1;
    });
    const [once, tenfold] = (await bestRates(counted, 15)).map((rate) => 1 / rate);
    const times = { Once: milliseconds(once), Tenfold: milliseconds(tenfold) };
    rows.push({ Task: name, ...times, Ratio: ratio(tenfold, once) });
  }
  return rows;
}
