import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { fromRoot } from "../../scripts/lib/shell.js";

/** Every element, so that a new widget is tested without being listed anywhere. */
export const TAGS = readdirSync(fromRoot("www"), { recursive: true })
  .filter((file) => file.endsWith(".widget.ts"))
  .map((file) => `framestep-${basename(file, ".widget.ts")}`)
  .sort();

export const bare = (tag: string) => `<${tag}></${tag}>`;

/** The first example of the interface, whose velocity is `AIMED`. */
export const AIM = `<framestep-trajectory id="aim" source="120,88" target="60,160" speed="32"></framestep-trajectory>`;
export const AIMED = { x: -26, y: 32 };
