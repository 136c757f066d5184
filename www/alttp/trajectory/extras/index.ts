// What stands under the diagram on request. It is downloaded only then.
export { comparison } from "./comparison.ts";
export { costs } from "./costs.ts";
export { default as styles } from "./extras.css?inline";
export { staircase } from "./staircase.ts";
