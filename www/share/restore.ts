// From a link's state back to an element.

import { FramestepError } from "../runtime/error.ts";
import { type Attributes, shorten } from "../shared/attributes/attribute.ts";
import { listOf } from "../shared/attributes/text.ts";
import type { FramestepElement } from "../shared/element/element.ts";
import { fetchAhead } from "../shared/element/fetch-ahead.ts";
import type { Definition } from "../shared/widget/definition.ts";
import { FROM_LINK } from "../shared/widget/settings.ts";
import type { Shared } from "./link.ts";

type Described = { definition: Definition<Attributes> };

const modules = new Map(
  Object.entries(import.meta.glob<Described>("../**/*.widget.ts")).map(([path, load]) => [
    path.replace(/.*\/(.*)\.widget\.ts$/, "framestep-$1"),
    load,
  ]),
);

export const TAGS: readonly string[] = [...modules.keys()].sort();

export async function definitionOf(tag: string): Promise<Definition<Attributes>> {
  const load = modules.get(tag);
  if (load) return (await load()).definition;
  throw new FramestepError(
    "link-too-new",
    `This link is for <${shorten(tag)}>, which this copy of Framestep does not have. It was probably made by a newer one: open it on the site that made it.`,
  );
}

export interface Restored {
  element: FramestepElement;
  definition: Definition<Attributes>;
  warnings: string[];
}

/** Anyone can write a link, so it may set only the widget's own attributes. */
export async function restore({ tag, attributes }: Shared): Promise<Restored> {
  if (modules.has(tag)) fetchAhead(tag, attributes);
  const definition = await definitionOf(tag);
  await customElements.whenDefined(tag);
  const element = document.createElement(tag) as FramestepElement;
  element.setAttribute(FROM_LINK, "");
  const unknown: string[] = [];
  for (const [name, text] of Object.entries(attributes)) {
    if (Object.hasOwn(definition.attributes, name)) element.setAttribute(name, text);
    else unknown.push(`"${shorten(name)}"`);
  }
  const warning = `This link also sets ${listOf(unknown.slice(0, 5), "and")}, which this copy of Framestep does not know and has left out. It was probably made by a newer one.`;
  return { element, definition, warnings: unknown.length > 0 ? [warning] : [] };
}

export function notice(message: string): HTMLElement {
  const paragraph = document.createElement("p");
  paragraph.className = "notice";
  paragraph.setAttribute("role", "alert");
  paragraph.textContent = message;
  return paragraph;
}
