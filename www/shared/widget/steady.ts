import { noChange } from "lit";
import { AsyncDirective, directive, type ElementPart } from "lit/async-directive.js";

class Steady extends AsyncDirective {
  #element: HTMLElement | undefined;
  #width = 0;
  readonly #observer = new ResizeObserver(([entry]) => {
    const style = this.#element?.style;
    if (!entry || !style) return;
    const { width, height } = entry.contentRect;
    // Removing the floor would resize the element inside its own observer's callback.
    if (width === this.#width || this.#width === 0) style.setProperty("--tallest", `${height}px`);
    else setTimeout(() => style.removeProperty("--tallest"));
    this.#width = width;
  });

  override update(part: ElementPart): unknown {
    if (!this.#element && part.element instanceof HTMLElement) {
      this.#element = part.element;
      if (this.isConnected) this.reconnected();
    }
    return this.render();
  }

  render(): unknown {
    return noChange;
  }

  protected override disconnected(): void {
    this.#observer.disconnect();
  }

  protected override reconnected(): void {
    if (this.#element) this.#observer.observe(this.#element);
  }
}

/** Keeps `--tallest` at the greatest height that the element has had, so that text cannot make the page bounce. */
export const steady = directive(Steady);
