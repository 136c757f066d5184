// The files that the author has dropped on the workbench, and the routine being cut from them.

import type { Extraction, FoundLabel } from "#wasm";
import { attributesOf } from "../routine/spec.ts";
import { badArgument } from "../runtime/arguments.ts";
import type { Bench } from "../workbench/bench.ts";
import { filesOf, type Holdings, sorted } from "./dropped.ts";
import { namesFor } from "./naming.ts";
import { type Names, textsOf } from "./open.ts";
import type { Origin } from "./requests.ts";
import { Session } from "./session.ts";

const MOST_LABELS = 40;

export type Setting = "widths" | "dataBank" | "directPage" | "bank";
type Attributes = Readonly<Record<string, string>>;

/** `PAL = 1; DEBUG`, as a build script would define them. */
function definitions(text: string): Names {
  const items = text.split(/[;,\n]/).filter((it) => it.trim());
  const entries = items.map((item) => {
    const [name = "", value = "1"] = item.split("=").map((it) => it.trim());
    const number = Number(value.replace("$", "0x"));
    if (Number.isInteger(number) && number >= 0) return [name, number];
    const message = `Write a name and a whole number, as in PAL = 1, in place of "${item.trim()}".`;
    throw badArgument(message);
  });
  return Object.fromEntries(entries);
}

export class Desk {
  readonly #bench: Bench;
  #session: Session | undefined;
  #opening: Session | undefined;
  /** Each counts its requests, so that a late answer is dropped. */
  #turns = { open: 0, search: 0, extract: 0 };
  /** The attributes that were last given to a figure. */
  #made: Attributes | undefined;

  held: Holdings = { symbols: [] };
  defines = "";
  work: { readonly what: string; readonly fraction?: number } | undefined;
  error = "";
  stoppedAt: string | undefined;
  query = "";
  labels: readonly FoundLabel[] = [];
  /** Empty for where the state stopped. */
  start: string | undefined;
  cut: readonly string[] = [];
  settings: Partial<Record<Setting, string>> = {};
  extraction: Extraction | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get isOpen(): boolean {
    return this.#session !== undefined;
  }

  /** Whether the open figure still has what was extracted, so that a change here can go to it. */
  get isMade(): boolean {
    const made = Object.entries(this.#made ?? {});
    return made.length > 0 && made.every(([name, text]) => this.#bench.work[name] === text);
  }

  /** After a refusal, the files that were held are held still. */
  take(files: readonly File[], transfer?: DataTransfer): Promise<void> {
    const { wasm } = this.#bench;
    const found = filesOf(wasm, files, transfer);
    return this.#hold(async (show) =>
      sorted(wasm, await found, this.held, show("Loading the files")),
    );
  }

  remove(what: Partial<Holdings>): Promise<void> {
    return this.#hold(async () => ({ ...this.held, ...what }));
  }

  /** Reads the source again. */
  define(text: string): Promise<void> {
    this.defines = text;
    return this.#hold(async () => this.held);
  }

  cancel(): void {
    this.#turns.open += 1;
    this.#opening?.close();
    this.#opening = undefined;
    this.#show(undefined);
  }

  async search(query: string): Promise<void> {
    const turn = ++this.#turns.search;
    this.query = query;
    const labels = await this.#session?.labels(query, MOST_LABELS);
    if (turn !== this.#turns.search) return;
    this.labels = labels ?? [];
    this.#bench.update();
  }

  choose(start: string | undefined): Promise<void> {
    [this.start, this.cut, this.extraction, this.#made] = [start, [], undefined, undefined];
    return this.#extract();
  }

  keep(part: string, isKept: boolean): Promise<void> {
    this.cut = isKept ? this.cut.filter((it) => it !== part) : [...this.cut, part];
    return this.#extract();
  }

  set(setting: Setting, text: string): Promise<void> {
    this.settings = { ...this.settings, [setting]: text };
    return this.#extract();
  }

  /** Only now does anything of the game's enter a figure. */
  makeFigure(): void {
    const attributes = this.#attributes();
    if (!attributes) return;
    this.#made = attributes;
    this.#bench.open(attributes.start ?? "Routine", attributes);
    this.#bench.show("extract");
  }

  /** What the symbols can add to the open figure's `names`. */
  missingNames(): string[] {
    const { wasm, work } = this.#bench;
    const { symbols, cartridge } = this.held;
    const read = symbols.map(({ text, name }) => wasm.readSymbols(text, name, cartridge?.bytes));
    return namesFor(work, Object.assign({}, ...read.toReversed()));
  }

  addNames(): void {
    const bench = this.#bench;
    const names = this.missingNames();
    if (names.length > 0)
      bench.change({ names: [bench.work.names ?? "", ...names].filter(Boolean).join("\n") });
    const count = `${names.length} ${names.length === 1 ? "name was" : "names were"}`;
    bench.say(
      names.length > 0 ? `${count} added.` : "The symbols name nothing more in this figure.",
    );
  }

  #attributes(): Attributes | undefined {
    if (!this.extraction || this.extraction.problem) return undefined;
    return attributesOf(textsOf(this.extraction));
  }

  #show(work: Desk["work"]): void {
    this.work = work;
    this.#bench.update();
  }

  #fail(error: unknown): void {
    this.error = error instanceof Error ? error.message : String(error);
  }

  async #hold(
    gather: (show: (what: string) => (fraction: number) => void) => Promise<Holdings>,
  ): Promise<void> {
    this.cancel();
    const turn = this.#turns.open;
    const isLatest = (): boolean => turn === this.#turns.open;
    const show = (what: string) => {
      if (isLatest()) this.#show({ what });
      return (fraction: number) => isLatest() && this.#show({ what, fraction });
    };
    this.error = "";
    try {
      const held = await gather(show);
      if (!isLatest()) return;
      const origin = this.#originOf(held);
      const what = held.source ? "Reading the source" : "Reading the cartridge";
      const session = origin && new Session(this.#bench.wasm, origin, show(what));
      this.#opening = session;
      const stoppedAt = await session?.open();
      if (isLatest()) this.#adopt(held, session, stoppedAt);
    } catch (error) {
      if (!isLatest()) return;
      this.#fail(error);
      this.cancel();
    }
  }

  #originOf({ source, cartridge, state, symbols }: Holdings): Origin | undefined {
    if (source) return { files: source.files, names: definitions(this.defines) };
    return cartridge && { cartridge: cartridge.bytes, state: state?.bytes, symbols };
  }

  #adopt(held: Holdings, session: Session | undefined, stoppedAt: string | undefined): void {
    const old = this.held;
    const isSame = held.source
      ? held.source.name === old.source?.name
      : !old.source && held.cartridge === old.cartridge && held.state === old.state;
    this.#session?.close();
    [this.held, this.#session, this.#opening, this.stoppedAt] = [
      held,
      session,
      undefined,
      stoppedAt,
    ];
    if (!isSame) [this.query, this.settings] = ["", {}];
    void this.search(this.query);
    void (isSame ? this.#extract() : this.choose(stoppedAt === undefined ? undefined : ""));
  }

  async #extract(): Promise<void> {
    const turn = ++this.#turns.extract;
    const [session, start] = [this.#session, this.start];
    this.error = "";
    if (!session || start === undefined) return this.#show(undefined);
    this.#show({ what: "Following the code" });
    const { widths = "", dataBank = "", directPage = "", bank = "" } = this.settings;
    const request = { start, cut: [...this.cut], widths, dataBank, directPage, bank };
    const result = await session.extract(request).catch((error: Error) => error);
    if (turn !== this.#turns.extract) return;
    this.extraction = result instanceof Error ? undefined : result;
    if (result instanceof Error) this.#fail(result);
    this.#updateFigure();
    this.#show(undefined);
  }

  #updateFigure(): void {
    const attributes = this.#attributes();
    if (!attributes || !this.isMade) return;
    const gone = Object.keys(this.#made ?? {}).map((name) => [name, undefined]);
    this.#made = attributes;
    this.#bench.change({ ...Object.fromEntries(gone), ...attributes });
  }
}
