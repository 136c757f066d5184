import type { CallList, FigureRunner } from "#wasm";
import type { Attributes } from "../attributes/attribute.ts";
import { type CodeChoice, EngineWidget, sameCode } from "./engine-widget.ts";
import { type Change, notReady } from "./widget.ts";

/** A widget without frames: its settings make a query, and the crate answers it. */
export abstract class FigureWidget<A extends Attributes, Query, Answer> extends EngineWidget<A> {
  #running: { runner: FigureRunner; code: CodeChoice } | undefined;
  #answer: Answer | undefined;

  /** The figure's name in the crate's registry. */
  protected abstract readonly figure: string;
  protected abstract query(): Query;

  /** The answer to the present query. After a failure it is the last good one, drawn faded. */
  get answer(): Answer {
    if (this.#answer === undefined) throw notReady();
    return this.#answer;
  }

  /** Answers another query on the same engine, as for a comparison or a chart. */
  ask(query: Query): Answer {
    return this.#runner.answer(query);
  }

  calls(): CallList {
    return this.#runner.calls(this.query());
  }

  protected get built(): boolean {
    return this.#answer !== undefined;
  }

  protected build(_change: Change): void {
    const { code } = this;
    if (!sameCode(this.#running?.code, code)) this.#keep(this.#open(code), code);
    this.#answer = this.ask(this.query());
  }

  protected tryCode(code: CodeChoice): void {
    const runner = this.#open(code);
    try {
      runner.answer(this.query());
    } catch (error) {
      runner.free();
      throw error;
    }
    this.#keep(runner, code);
  }

  protected release(): void {
    this.#running?.runner.free();
    this.#running = undefined;
  }

  get #runner(): FigureRunner {
    if (!this.#running) throw notReady();
    return this.#running.runner;
  }

  #open(choice: CodeChoice): FigureRunner {
    return this.withCode(choice, (code) => new this.wasm.FigureRunner(this.figure, code));
  }

  #keep(runner: FigureRunner, code: CodeChoice): void {
    this.#running?.runner.free();
    this.#running = { runner, code };
  }
}
