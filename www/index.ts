export { FramestepError } from "./runtime/error.ts";
export { init } from "./runtime/wasm.ts";
