import type { Sweeper } from "#wasm";
import * as bindings from "#wasm";
import { FramestepError } from "../runtime/error.ts";
import { instantiate } from "../runtime/instantiate.ts";
import { openSweeper, type WorkerReply, type WorkerRequest } from "./job.ts";

/** Some tens of milliseconds, so that a cancelled sweep soon gives way. */
const BATCH_CYCLES = 8_000_000;

const sweepers = new Map<number, Sweeper>();
let queue = Promise.resolve();

function run(id: number, from: number, to: number): WorkerReply {
  try {
    const sweeper = sweepers.get(id);
    if (!sweeper) throw new Error("The sweep was never opened.");
    return { result: sweeper.run(from, to, BATCH_CYCLES) };
  } catch (error) {
    if (!(error instanceof FramestepError)) throw error;
    return { error: { code: error.code, message: error.message, line: error.line } };
  }
}

async function handle(request: WorkerRequest): Promise<void> {
  if (request.kind === "start") await instantiate(bindings, request.module);
  else if (request.kind === "open") sweepers.set(request.id, openSweeper(bindings, request.job));
  else if (request.kind === "run") postMessage(run(request.id, request.from, request.to));
  else {
    sweepers.get(request.id)?.free();
    sweepers.delete(request.id);
  }
}

addEventListener("message", ({ data }: MessageEvent<WorkerRequest>) => {
  // Anything unexpected reaches the page as an error event, and it then does the work itself.
  queue = queue.then(() => handle(data)).catch(reportError);
});
