import type { Controller } from "./controller.ts";
import type { Host } from "./widget.ts";

/**
 * A part of a widget that is downloaded only once it is `wanted`. That is first asked before there
 * is any wasm, so that the two come together. Its `styles` are adopted.
 */
export class LazyController<Module extends { readonly styles: string }> implements Controller {
  module: Module | undefined;
  loading: Promise<void> | undefined;
  readonly #host: Host;
  readonly #wanted: () => boolean;
  readonly #load: () => Promise<Module>;
  readonly #onLoad: (() => void) | undefined;

  constructor(host: Host, wanted: () => boolean, load: () => Promise<Module>, onLoad?: () => void) {
    this.#host = host;
    this.#wanted = wanted;
    this.#load = load;
    this.#onLoad = onLoad;
    host.addController(this);
  }

  hostConnected(): void {
    this.hostBuild();
  }

  hostBuild(): void {
    if (!this.module && this.#wanted()) this.loading ??= this.#fetch();
  }

  async #fetch(): Promise<void> {
    try {
      this.module = await this.#load();
      this.#host.adopt(this.module.styles);
      this.#onLoad?.();
    } catch (error) {
      this.#host.missing = { cause: error, retry: () => this.hostBuild() };
    }
    this.loading = undefined;
    this.#host.update();
  }
}
