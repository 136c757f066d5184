import type { Shared } from "./link.ts";

/**
 * Text for a quoted attribute, on one line. Beyond what HTML needs, it hides the characters that
 * blog engines act on first: braces (Liquid, Hugo, MDX), brackets (WordPress shortcodes), and the
 * backtick, backslash and bar of Markdown. A dollar stays, as every hex number has one.
 */
function quoted(text: string): string {
  const hidden = /[&"<>{}[\]`\\|\p{Cc}\u00a0\u2028\u2029\ufeff]/gu;
  const named: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };
  // A reference to a C1 control would be read as Windows-1252, so those few stay as they are.
  const reference = (character: string) =>
    /[\x80-\x9f]/.test(character) ? character : `&#${character.charCodeAt(0)};`;
  return `"${text.replace(hidden, (character) => named[character] ?? reference(character))}"`;
}

function openingTag(tag: string, attributes: Record<string, string>): string {
  const written = Object.entries(attributes).map(([name, text]) => ` ${name}=${quoted(text)}`);
  return `<${tag}${written.join("")}>`;
}

/**
 * The script and the element. The opening tag has a line to itself and no line is blank or indented,
 * which is what Markdown needs to leave it alone.
 */
export function elementSnippet({ tag, attributes }: Shared, script: string, link?: string): string {
  const fallback = link
    ? `${openingTag("a", { href: link })}Open this interactive figure.</a>`
    : "This interactive figure needs JavaScript.";
  return [
    `${openingTag("script", { type: "module", src: script })}</script>`,
    "",
    openingTag(tag, attributes),
    fallback,
    `</${tag}>`,
  ].join("\n");
}

export function iframeSnippet(src: string, title: string, height: number): string {
  const size = { width: "100%", height: `${Math.ceil(height)}` };
  const rest = { frameborder: "0", loading: "lazy", allow: "clipboard-write" };
  return `${openingTag("iframe", { src, title, ...size, ...rest })}</iframe>`;
}
