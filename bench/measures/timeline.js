import { freshWasm } from "../module.js";
import { bestRates, megabytes, milliseconds, ratio } from "../timing.js";

export const title = "Timelines on the assembly engine: a seek, and the wasm module's whole memory";

const MINUTE = 3600;
const LONGEST = 100_000;
const SEEKS = 60;
/** Right, up, left and down, half a second each, so that scenes with a pad keep changing. */
const LAP = [1, 8, 2, 4];
const WALK = { room: "......./......./...L.../......./.......", modes: ["zelda", "alttp"] };

export default async function measure({ battlePresets }) {
  const setups = {
    battle: battlePresets["truce-canyon"],
    duel: {},
    chase: {},
    walk: WALK,
    sprite: {},
  };
  const pads = Uint8Array.from({ length: LONGEST }, (_, frame) => LAP[Math.floor(frame / 30) % 4]);
  const rows = [];
  for (const [name, setup] of Object.entries(setups)) {
    const { SceneTimeline, EngineCode, memoryBytes } = await freshWasm();
    const playedTo = (frame) => {
      const timeline = new SceneTimeline(name, setup, EngineCode.assembly(undefined), pads, []);
      timeline.seek(frame);
      return timeline;
    };
    const long = playedTo(10 * MINUTE);
    const memory = memoryBytes();
    const short = playedTo(MINUTE);
    const rates = await bestRates([seeks(short, MINUTE), seeks(long, 10 * MINUTE)], 5);
    short.free();
    long.seek(LONGEST);
    rows.push({
      Scene: name,
      "1 minute": milliseconds(1 / rates[0]),
      "10 minutes": `${milliseconds(1 / rates[1])} (${ratio(rates[0], rates[1])})`,
      "Memory at 10 minutes": megabytes(memory),
      "At 100,000 frames": megabytes(memoryBytes()),
    });
  }
  return rows;
}

/** Multiples of the golden ratio jump about, and cover the timeline evenly. */
function seeks(timeline, frames) {
  return () => {
    for (let count = 1; count <= SEEKS; count++) {
      timeline.seek(Math.floor(((count * 0.618034) % 1) * frames));
    }
    return SEEKS;
  };
}
