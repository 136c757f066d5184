/** What highlighters add beside the code: line numbers and buttons. */
const DECORATION =
  "button, script, style, .lineno, .linenos, .ln, .lnt, .gutter, .rouge-gutter, .hljs-ln-numbers, .line-numbers-rows, .linenumber";
/** What they wrap a line in, sometimes with no line break between two. */
const LINE = "div, tr, li, p, .line, .token-line, .code-line";

/** The text of the code block that `element` is or holds, as its author typed it. */
export function codeBlockText(element: Element): string | null {
  const candidates = element.matches("pre, code")
    ? [element]
    : [...element.querySelectorAll("pre"), ...element.querySelectorAll(":scope > code")];
  const isGutter = (block: Element): boolean =>
    block.closest(DECORATION) !== null ||
    (block.querySelector(DECORATION) !== null && textOf(block).trim() === "");
  const block = candidates.find((candidate) => !isGutter(candidate)) ?? candidates[0];
  return block ? textOf(block) : null;
}

function textOf(block: Element): string {
  const pieces: string[] = [];
  let lineEnded = false;
  const add = (text: string): void => {
    if (text === "") return;
    if (lineEnded && !text.startsWith("\n")) pieces.push("\n");
    pieces.push(text);
    lineEnded = false;
  };
  const visit = (node: Node): void => {
    if (node instanceof Text) add(node.data);
    if (!(node instanceof Element) || (node !== block && node.matches(DECORATION))) return;
    if (node.localName === "br") add("\n");
    node.childNodes.forEach(visit);
    if (node.matches(LINE) && pieces.at(-1)?.endsWith("\n") === false) lineEnded = true;
  };
  visit(block);
  return pieces.join("");
}
