import type { ChildElement } from "../shared/attributes/children.ts";

/** In the order of the markup. HTML nests what follows `<tag/>` inside it, so depth means nothing. */
export function flattened(children: readonly ChildElement[]): ChildElement[] {
  return children.flatMap((child) => [child, ...flattened(child.children ?? [])]);
}
