import type { CallList, Engine, EngineCode } from "#wasm";
import { type PickedRom, pickedRom, restoreRemembered, watchRoms } from "../../rom/store.ts";
import type { WasmSize } from "../../runtime/wasm.ts";
import type { Attributes, Values } from "../attributes/attribute.ts";
import { choice, text } from "../attributes/kinds.ts";
import { select } from "../controls/controls.ts";
import type { Content } from "./chrome.ts";
import type { PanelEntry, PanelHost } from "./panel.ts";
import { type Controls, Widget } from "./widget.ts";

/** Spread these into the attributes of a widget that has a choice of engine. */
export const engineAttributes = {
  engine: {
    ...choice("What runs: a Rust model, our assembly, or the reader's ROM.", "assembly", [
      "model",
      "assembly",
      "rom",
    ]),
    kept: true,
  },
  code: { ...text("An edited version of our assembly, to run in its place."), kept: true },
};

export const engineControls = { engine: { label: "Engine" } };

/** What the debugger asks of the widget whose code it shows. */
export interface CodeHost extends PanelHost {
  /** The calls behind the present drag or frame. The caller frees the list. */
  calls(): CallList;
  readonly edited: boolean;
  /** The text to edit while there is no call to take it from, as when it does not assemble. */
  readonly source: string | undefined;
  /** Runs `source`. If that fails it throws, and nothing changes. */
  editSource(source: string): void;
  /** Goes back to the code that the widget started with. */
  resetSource(): void;
}

/** Enough to make an `EngineCode`, and to tell whether it has changed. */
export interface CodeChoice {
  readonly engine: Engine;
  readonly source?: string | undefined;
  readonly rom?: PickedRom | undefined;
}

export function sameCode(one: CodeChoice | undefined, other: CodeChoice): boolean {
  return one?.engine === other.engine && one.source === other.source && one.rom === other.rom;
}

/** A widget that runs on an engine. Without `engineAttributes` that is always the model. */
export abstract class EngineWidget<A extends Attributes> extends Widget<A> implements CodeHost {
  #connection: AbortController | undefined;
  #seenRom: PickedRom | undefined;

  abstract calls(): CallList;
  /** Switches to `code` and runs it as far as what is shown, or throws and changes nothing. */
  protected abstract tryCode(code: CodeChoice): void;

  /** The engine that really made what is shown, if the view says so. */
  protected engineThatRan(): Engine {
    return this.code.engine;
  }

  /** The reader's cartridge for this widget's game. */
  get rom(): PickedRom | undefined {
    return pickedRom(this.definition.game);
  }

  get code(): CodeChoice {
    const { engine = "model", code } = this.#engineSettings;
    if (engine === "rom" && this.rom) return { engine, rom: this.rom };
    return engine === "model" ? { engine } : { engine: "assembly", source: code };
  }

  get edited(): boolean {
    return this.code.source !== undefined;
  }

  get source(): string | undefined {
    return this.code.source;
  }

  editSource(source: string): void {
    this.tryCode({ engine: "assembly", source });
    this.put({ engine: "assembly", code: source });
  }

  resetSource(): void {
    this.put({ code: undefined });
  }

  /** Lends `use` the wasm object for `choice`. */
  protected withCode<T>({ engine, source, rom }: CodeChoice, use: (code: EngineCode) => T): T {
    const { EngineCode } = this.wasm;
    const code =
      rom?.file.code() ?? (engine === "model" ? EngineCode.model() : EngineCode.assembly(source));
    try {
      return use(code);
    } finally {
      code.free();
    }
  }

  protected override wasmSize(): WasmSize {
    // Edited code may be in any dialect, and the small module reads only asar's.
    return this.rom || this.edited ? "full" : super.wasmSize();
  }

  protected override controls(): Controls {
    const { engine } = this.#engineSettings;
    if (!engine) return {};
    const options = { assembly: "Our assembly", model: "Rust model", rom: "Your ROM" };
    return {
      engine: () =>
        select("Engine", engine, options, (chosen) => {
          this.put({ engine: chosen });
          if (chosen === "rom" && !this.rom) void this.openPanel("rom");
        }),
    };
  }

  protected override panels(): PanelEntry[] {
    const { game } = this.definition;
    const code: PanelEntry = {
      name: "code",
      label: "See the code",
      needsFull: true,
      open: async () => {
        if (this.#engineSettings.engine === "model") this.put({ engine: "assembly" });
        return (await import("../../debugger/panel.ts")).open(this);
      },
    };
    const rom: PanelEntry = {
      name: "rom",
      label: "Use your ROM",
      needsFull: true,
      open: async () => (await import("../../rom/panel.ts")).open(this, game ?? ""),
    };
    return [
      ...("code" in this.definition.attributes ? [code] : []),
      ...(game ? [rom] : []),
      ...super.panels(),
    ];
  }

  protected override footnote(): Content {
    const ran = this.engineThatRan();
    const { engine } = this.code;
    if (ran === "rom") return `Engine: your ROM, ${this.rom?.label}`;
    if (ran === "model") {
      return engine === "model"
        ? "Engine: Rust model"
        : `Engine: Rust model, since the ${engine === "rom" ? "ROM driver" : "assembly"} does not cover this set-up`;
    }
    const name = this.edited ? "edited assembly" : "our assembly";
    const missingRom = this.#engineSettings.engine === "rom" && !this.rom;
    return missingRom
      ? `Engine: ${name}. This was set up for a ROM; pick yours from the menu.`
      : `Engine: ${name}`;
  }

  override connect(): void {
    super.connect();
    const { game } = this.definition;
    if (!game || this.#connection) return;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    watchRoms(() => this.#followRom(), signal);
    this.#followRom();
    restoreRemembered(game);
    this.element.addEventListener("dragover", acceptFiles, { signal });
    this.element.addEventListener("drop", (event) => void this.#takeDrop(event), { signal });
  }

  override disconnect(): void {
    this.#connection?.abort();
    this.#connection = undefined;
    super.disconnect();
  }

  get #engineSettings(): Partial<Values<typeof engineAttributes>> {
    return this.store.current;
  }

  #followRom(): void {
    if (this.rom === this.#seenRom) return;
    this.#seenRom = this.rom;
    const { engine } = this.#engineSettings;
    if (engine === undefined || (!this.rom && engine !== "rom")) this.put({});
    else this.put({ engine: this.rom ? "rom" : "assembly" });
  }

  async #takeDrop(event: DragEvent): Promise<void> {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    await this.openPanel("rom");
    await (await import("../../rom/panel.ts")).offer(this, file);
  }
}

function acceptFiles(event: DragEvent): void {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}
