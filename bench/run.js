// `npm run bench [-- NAME...] [--no-build]`: builds dist/, and runs the files in measures/ on it.
//
// A measure's default export is given the built module's exports, and returns the rows of a table.

import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { build } from "../scripts/build/index.js";
import { command, fromRoot, Stop } from "../scripts/lib/shell.js";

await command(async (args) => {
  const all = readdirSync(fromRoot("bench/measures")).map((file) => basename(file, ".js"));
  const chosen = args.filter((arg) => arg !== "--no-build");
  const unknown = chosen.find((name) => !all.includes(name));
  if (unknown) throw new Stop(`There is no measure “${unknown}”. Choose from: ${all.join(", ")}.`);

  if (!args.includes("--no-build")) await build();
  const framestep = await import("../dist/framestep.js");
  await framestep.init();
  for (const name of chosen.length > 0 ? chosen : all) {
    const measure = await import(`./measures/${name}.js`);
    console.log(`\n${measure.title}\n\n${markdownTable(await measure.default(framestep))}`);
  }
});

/** The columns are the keys of the first row. */
function markdownTable(rows) {
  const columns = Object.keys(rows[0]);
  const lines = [columns, ...rows.map((row) => columns.map((column) => String(row[column])))];
  const widths = columns.map((_, index) => Math.max(...lines.map((line) => line[index].length)));
  const rule = widths.map((width) => "-".repeat(width));
  return lines
    .toSpliced(1, 0, rule)
    .map((line) => `| ${line.map((cell, index) => cell.padEnd(widths[index])).join(" | ")} |`)
    .join("\n");
}
