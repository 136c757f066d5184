import { build } from "./build/index.js";
import { command } from "./lib/shell.js";

await command((args) => build({ dev: args.includes("--dev") }));
