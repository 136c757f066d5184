import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

class Following extends Directive {
  #place: number | undefined;

  override update({ element }: ElementPart, [place]: [number]): unknown {
    // Only when the pointer moves, so that the reader can scroll in between.
    if (place !== this.#place) queueMicrotask(() => reveal(element));
    this.#place = place;
    return noChange;
  }

  render(_place: number): unknown {
    return noChange;
  }
}

/** `scrollIntoView` would scroll the page as well. */
function reveal(list: Element): void {
  const current = list.querySelector("[aria-current]")?.getBoundingClientRect();
  const { top, bottom, height } = list.getBoundingClientRect();
  if (current && (current.top < top || current.bottom > bottom))
    list.scrollTop += current.top - top - (height - current.height) / 2;
}

/** Keeps a scrolling list's current item in view, as `place` changes. */
export const following = directive(Following);
