import { expect, test } from "../support/index.ts";

const MARKUP = "<kbd>x</kbd>";
const ESCAPED = "&lt;kbd&gt;x&lt;/kbd&gt;";

const PLACES = {
  "a comment, in the listing and the debugger": `<framestep-routine panel="code"><pre>INX ; ${ESCAPED}\nRTS</pre></framestep-routine>`,
  "a line in error": `<framestep-routine><pre>${ESCAPED}</pre></framestep-routine>`,
  "a choice's label": `<framestep-routine inputs="n: A" outputs="out: A choice(0 '${ESCAPED}')"><pre>RTS</pre></framestep-routine>`,
  "an author's sentence": `<framestep-routine sentence="${ESCAPED}"></framestep-routine>`,
  "a script's comment": `<framestep-sprite><pre>Behavior_Fall 9 ; ${ESCAPED}\nEnd</pre></framestep-sprite>`,
  "a caption": `<framestep-battle captions="0: ${ESCAPED}"></framestep-battle>`,
};

for (const [place, markup] of Object.entries(PLACES)) {
  test(`markup in ${place} shows as text`, async ({ mount }) => {
    const widget = await mount(markup);
    await expect(widget.locator("[part=widget]")).toContainText(MARKUP);
    await expect(widget.locator("kbd")).toHaveCount(0);
  });
}

test("markup in a link shows as text", async ({ page, mount }) => {
  const widget = await mount(`<framestep-trajectory id="aim"></framestep-trajectory>
    <a href="#aim?speed=${encodeURIComponent(MARKUP)}">Go</a>`);
  await page.getByRole("link", { name: "Go" }).click();
  await expect(widget.getByRole("alert")).toContainText(MARKUP);
  await expect(widget.locator("kbd")).toHaveCount(0);
});
