import { expect, test } from "../support/index.ts";
import { manualExamples } from "../support/manual.ts";

for (const [name, markup] of manualExamples("html")) {
  test(`${name} runs`, async ({ page, mount }) => {
    await mount(markup);
    await expect(page.locator("[part=sentence]")).toHaveCount(
      markup.split("</framestep-").length - 1,
    );
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}
