import { FramestepError } from "./error.ts";

/** The magic number and version that every wasm file starts with; alone, an empty module. */
const HEADER = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

/** Fetches and compiles a wasm file. A failure says why, and what to change. */
export async function compileWasm(url: URL): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined") {
    throw new FramestepError(
      "wasm-blocked",
      "This widget needs WebAssembly, which is turned off in this browser. Allow it for this site (Safari's Lockdown Mode turns it off) or try another browser.",
    );
  }
  // The bytes are compiled whole, so the server's MIME type does not matter.
  const bytes = await download(url);
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw await whyNotCompiled(url, bytes, cause);
  }
}

async function download(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  let reason: string;
  try {
    // Asked for this way, Node's module is invisible to an author's bundler.
    const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs");
    if (files) return new Uint8Array(await files.promises.readFile(url));
    const response = await fetch(url);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    reason = `The server answered ${response.status}. Upload the whole assets folder beside framestep.js.`;
  } catch {
    reason = whyNotFetched(url);
  }
  throw new FramestepError("wasm-unavailable", `${url} could not be loaded. ${reason}`);
}

function whyNotFetched(url: URL): string {
  if (url.protocol === "file:") {
    return "Browsers do not load it from a file:// page. To preview, run “npx serve” in the page's folder and open the address that it prints.";
  }
  const elsewhere = url.origin !== globalThis.location?.origin;
  const source = elsewhere ? url.origin : "'self'";
  const cors = elsewhere ? ", and its server must send Access-Control-Allow-Origin: *" : "";
  return `Check the connection. The page's Content-Security-Policy must allow ${source} in connect-src${cors}.`;
}

async function whyNotCompiled(url: URL, bytes: Uint8Array, cause: unknown) {
  try {
    await WebAssembly.compile(HEADER);
  } catch {
    const message =
      "This page's Content-Security-Policy blocks WebAssembly. Add 'wasm-unsafe-eval' to its script-src.";
    return new FramestepError("wasm-blocked", message, { cause });
  }
  const reason = HEADER.every((byte, index) => bytes[index] === byte)
    ? "is damaged, or this browser is too old for it. Upload it again as a binary file, or update the browser."
    : "is not a WebAssembly file: the server sent something else. Upload the whole assets folder beside framestep.js.";
  return new FramestepError("wasm-unavailable", `${url} ${reason}`, { cause });
}
