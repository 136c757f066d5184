import { readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../scripts/lib/shell.js";

/** A name and the code of each example in the manual. The embedding guide has its own tests. */
export function manualExamples(language: string): [name: string, code: string][] {
  const block = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms");
  return readdirSync(fromRoot("docs"), { recursive: true })
    .filter((file) => file.endsWith(".md") && file !== "embedding.md")
    .flatMap((file) =>
      [...readFileSync(fromRoot("docs", file), "utf8").matchAll(block)].map(([, code], index) => [
        `example ${index + 1} of ${file}`,
        code,
      ]),
    );
}
