import type { WalkMode } from "#wasm";
import type { Tunic } from "../art/swordsman.ts";

/** Each game has its own colour. Blue is help taken away, and violet is the article's memory. */
export const TUNICS = {
  game: ["#ffb868", "#f08430", "#bf5718"],
  good: ["#8fdc7a", "#4fb05a", "#2f7d48"],
  truth: ["#8fd4ff", "#3f9be0", "#2668b0"],
  accent: ["#cdbcff", "#9678ec", "#6548b8"],
} as const satisfies Record<string, Tunic>;

export interface ModeStyle {
  readonly name: string;
  /** For where there is little room. */
  readonly short: string;
  readonly ink: keyof typeof TUNICS;
}

export const MODES: Readonly<Record<WalkMode, ModeStyle>> = {
  zelda: { name: "The Legend of Zelda", short: "Zelda 1", ink: "game" },
  "zelda-article": { name: "As the article remembers it", short: "Article", ink: "accent" },
  "zelda-article-slow": {
    name: "As the article remembers it, at half the rate",
    short: "Article, half rate",
    ink: "accent",
  },
  "no-correction": { name: "No correction", short: "No correction", ink: "truth" },
  alttp: { name: "A Link to the Past", short: "Link to the Past", ink: "good" },
  "alttp-no-nudge": { name: "A Link to the Past, nudge off", short: "Nudge off", ink: "truth" },
  "alttp-article": {
    name: "A Link to the Past, the article’s model",
    short: "Article’s 45° model",
    ink: "accent",
  },
};

export const MODE_NAMES = Object.keys(MODES) as WalkMode[];
