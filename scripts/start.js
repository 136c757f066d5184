import { build } from "./build/index.js";
import { serve } from "./lib/server.js";
import { command } from "./lib/shell.js";

await command(async (args) => {
  await build({ dev: args.includes("--dev") });
  const port = Number(process.env.PORT ?? 6502);
  const server = await serve({ port }).catch(() => serve());
  console.log(`Framestep is at ${server.url()} (Ctrl+C stops it)`);
});
