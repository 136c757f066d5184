import { build } from "./build/index.js";
import { serve } from "./lib/server.js";
import { command } from "./lib/shell.js";

await command(async (args) => {
  await build({ dev: args.includes("--dev") });
  const port = Number(process.env.PORT ?? 6502);
  // With this header, a copied snippet also works in a page opened from a file.
  const headers = { "access-control-allow-origin": "*" };
  const server = await serve({ port, headers }).catch(() => serve({ headers }));
  console.log(`Framestep is at ${server.url()} (Ctrl+C stops it)`);
});
