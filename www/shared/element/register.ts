import type { WidgetClass } from "../widget/widget.ts";
import { CHILD_TAGS, WORDED_TAGS } from "./child-tags.ts";
import { FramestepElement } from "./element.ts";
import { fetchAhead } from "./fetch-ahead.ts";
import { watchProseLinks } from "./prose-links.ts";

export type WidgetModules = Readonly<Record<string, () => Promise<{ default: WidgetClass }>>>;

/** A routine's child elements do nothing, but count as defined, and their `{formulas}` stay out of the fallback. */
function registerChildren(): void {
  for (const tag of CHILD_TAGS) {
    if (customElements.get(tag)) continue;
    const hasWords = WORDED_TAGS.includes(tag);
    customElements.define(
      tag,
      class extends HTMLElement {
        constructor() {
          super();
          if (hasWords) this.attachShadow({ mode: "open" });
        }
      },
    );
  }
}

/** Registers `<framestep-NAME>` for each `NAME.widget.ts`. A tag that exists already is left alone. */
export function registerElements(modules: WidgetModules): void {
  // A server that renders Lit has a registry, but no document.
  if (typeof customElements === "undefined" || typeof document === "undefined") return;
  for (const [path, loadModule] of Object.entries(modules)) {
    const tag = path.replace(/.*\/(.*)\.widget\.ts$/, "framestep-$1");
    if (customElements.get(tag)) continue;
    customElements.define(
      tag,
      class extends FramestepElement {
        protected override async load(): Promise<WidgetClass> {
          const attributes = [...this.attributes].map(({ name, value }) => [name, value]);
          fetchAhead(tag, Object.fromEntries(attributes), this);
          return (await loadModule()).default;
        }
      },
    );
  }
  registerChildren();
  watchProseLinks(({ id, attributes }) => {
    const element = document.getElementById(id);
    if (!(element instanceof FramestepElement)) return false;
    // At once, to show a long seek's progress, and again since the height may have changed.
    const reveal = (): void => element.scrollIntoView({ block: "nearest" });
    reveal();
    void element.show(attributes).then(reveal);
    return true;
  });
}
