// The site: index.html and each page of www/site/pages inside the layout, and the examples as they are.

import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fromRoot, Stop } from "../lib/shell.js";

const HEAD_TAG = /^\s*(<!doctype html>|<title>.*?<\/title>|<meta [^>]*>)/is;

export function buildSite() {
  const layout = readFileSync(fromRoot("www/site/layout.html"), "utf8");
  const pages = readdirSync(fromRoot("www/site/pages"))
    .filter((file) => file.endsWith(".html"))
    .map((file) => `www/site/pages/${file}`);
  cpSync(fromRoot("www/site/static"), fromRoot("dist/site"), { recursive: true });
  for (const page of ["index.html", ...pages]) {
    const parts = partsOf(page);
    const html = layout.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
    writeFileSync(fromRoot("dist", basename(page)), html);
  }
  if (existsSync(fromRoot("examples"))) {
    cpSync(fromRoot("examples"), fromRoot("dist/examples"), { recursive: true });
  }
}

/** A page is its `<title>` and `<meta>` tags, and then its content. */
function partsOf(page) {
  const name = basename(page, ".html");
  let content = readFileSync(fromRoot(page), "utf8");
  const head = [];
  for (let tag = HEAD_TAG.exec(content); tag; tag = HEAD_TAG.exec(content)) {
    if (!tag[1].startsWith("<!")) head.push(tag[1].replace("</title>", " · Framestep</title>"));
    content = content.slice(tag[0].length);
  }
  if (!head.some((tag) => tag.startsWith("<title>"))) {
    throw new Stop(`${page} must start with a <title>.`);
  }
  const styles = fromRoot("www/site/pages", `${name}.css`);
  if (existsSync(styles)) {
    cpSync(styles, fromRoot("dist/site", `${name}.css`));
    head.push(`<link rel="stylesheet" href="site/${name}.css">`);
  }
  if (existsSync(fromRoot("dist/site", `${name}.js`))) {
    head.push(`<script type="module" src="site/${name}.js"></script>`);
  }
  return { name, head: head.join("\n"), content: content.trim() };
}
