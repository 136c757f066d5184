import { expect } from "@playwright/test";
import { elementSnippet, iframeSnippet } from "../../www/share/snippets.ts";

/** Whatever some blog engine would take for its own syntax. */
const AWKWARD = `
Start:  lda #$01 ; "quoted" 'too' -- <b>bold</b> &amp; *stars* _bars_ ~~gone~~ \`ticks\`  

    indented {{ liquid }} {% tag %} {{< shortcode >}} {jsx} [link](x) [gallery] a|b \\* é\u00a0😀
+ bne -
- rts
# hash
1. item
===
> quote
import x from "y"
\tjmp (x),y </pre></script>
`;

const shared = { tag: "x-figure", attributes: { captions: AWKWARD, code: AWKWARD } };
const context = { script: "/none.js", title: AWKWARD.replaceAll("\n", " ") };

/** A post in Markdown with each kind of snippet. */
export const POST_OF_SNIPPETS = [
  "Before.",
  elementSnippet(shared, { ...context, codeBlock: "code" }),
  elementSnippet(shared, { ...context, link: "https://example.com/playground.html#v1._a_-b" }),
  iframeSnippet("about:blank#v1._a_-b", AWKWARD, 400),
  "*After.*\n",
].join("\n\n");

export async function expectSnippetsToSurvive(page, html: string) {
  const found = await page.evaluate((html) => {
    const post = new DOMParser().parseFromString(html, "text/html");
    const [withBlock, withLink] = post.querySelectorAll("x-figure");
    return {
      texts: [
        withBlock.getAttribute("captions"),
        withBlock.querySelector("pre").textContent,
        withLink.getAttribute("code"),
        post.querySelector("iframe").title,
      ],
      link: withLink.querySelector("a").href,
      emphasised: [...post.querySelectorAll("b, em, del, li, h1")].map((it) => it.textContent),
    };
  }, html);
  expect(found).toEqual({
    texts: Array(4).fill(AWKWARD),
    link: "https://example.com/playground.html#v1._a_-b",
    emphasised: ["After."],
  });
}
