// The guide's Markdown examples, and the snippets, through Jekyll and Hugo themselves.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fromRoot } from "../../scripts/lib/shell.js";
import { ensureHugo, ensureJekyll } from "../../scripts/setup/platforms.js";
import { expectSnippetsToSurvive, POST_OF_SNIPPETS } from "../support/awkward-snippet.ts";
import { examplesUnder, expectExampleToWork } from "../support/guide.ts";
import { test } from "../support/index.ts";

const SNIPPETS = `---\ntitle: Snippets\n---\n${POST_OF_SNIPPETS}`;

function buildBlog(folder, files, staticFolder, [program, ...args]) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  cpSync(fromRoot("dist"), join(folder, staticFolder, "framestep"), { recursive: true });
  execFileSync(program, args, { cwd: folder, env: { ...process.env, LC_ALL: "C.UTF-8" } });
}

test("Jekyll", async ({ page, host }, info) => {
  const files = {
    "_config.yml": "baseurl: /blog",
    "post.md": examplesUnder("Jekyll")[0],
    "snippets.md": SNIPPETS,
  };
  buildBlog(info.outputPath(), files, ".", [ensureJekyll(), "build"]);
  const root = info.outputPath("_site");
  await expectExampleToWork(page, (await host({ root, base: "/blog/" })).url("post.html"));
  await expectSnippetsToSurvive(page, readFileSync(join(root, "snippets.html"), "utf8"));
});

test("Hugo", async ({ page, host }, info) => {
  const [settings, post] = examplesUnder("Hugo");
  const files = {
    "hugo.toml": settings,
    "layouts/_default/single.html": "{{ .Content }}",
    "content/post.md": post,
    "content/snippets.md": SNIPPETS,
  };
  buildBlog(info.outputPath(), files, "static", [ensureHugo()]);
  const root = info.outputPath("public");
  await expectExampleToWork(page, (await host({ root })).url("post/"));
  await expectSnippetsToSurvive(page, readFileSync(join(root, "snippets/index.html"), "utf8"));
});
