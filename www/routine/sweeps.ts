import { html, nothing } from "lit";
import type { RoutineInfo } from "#wasm";
import type { Need } from "../runtime/wasm.ts";
import { alertBox, type Content } from "../shared/widget/chrome.ts";
import type { Controller } from "../shared/widget/controller.ts";
import { LazyController } from "../shared/widget/lazy.ts";
import { messagesOf } from "../shared/widget/problems.ts";
import type * as Sweeps from "../sweep/index.ts";
import { inkOf } from "./ink.ts";
import type RoutineWidget from "./routine.widget.ts";
import type { InputTexts } from "./values.ts";
import type { Job } from "./views.ts";

/** What to sweep, search, count and compare. */
export interface SweepPlan extends Sweeps.ViewOptions {
  readonly jobs: readonly Job[];
  readonly inputs: RoutineInfo["inputs"];
  readonly outputs: RoutineInfo["outputs"];
  /** Over time: the values that variables have reached, as far as they could be starting values. */
  readonly present: InputTexts;
  /** The text of the code block with this id. */
  block(id: string): string;
}

/** Each is also the name of its part of the element's `state`. */
type Kind = "sweep" | "comparison" | "find" | "distribution";
type View = Sweeps.SweepView | Sweeps.ComparisonView | Sweeps.SearchView | Sweeps.DistributionView;

/** A routine's views of all its inputs. Their code is downloaded with the first of them. */
export class RoutineSweeps implements Controller {
  readonly #host: RoutineWidget;
  readonly #plan: () => SweepPlan | undefined;
  readonly #code: LazyController<typeof Sweeps>;
  #running = new Map<string, { kind: Kind; view: View }>();
  #mistakes: string[] = [];

  constructor(host: RoutineWidget, plan: () => SweepPlan | undefined) {
    this.#host = host;
    this.#plan = plan;
    this.#code = new LazyController(
      host,
      () => this.needs !== undefined,
      () => import("../sweep/index.ts"),
      () => this.hostBuild(),
    );
    host.addController(this);
    host.staging.underlays.add((pen) => {
      for (const { view } of this.#running.values()) if ("shade" in view) view.shade(pen);
    });
  }

  get needs(): Need | undefined {
    const { sweep, compare, find, distribution } = this.#host.settings;
    return sweep || compare || find || distribution ? "tools" : undefined;
  }

  /** The first of each kind. */
  state(): object {
    const sweeps = [...this.#running.values()].reverse();
    return Object.fromEntries(sweeps.map(({ kind, view }) => [kind, view.state]));
  }

  hostBuild(): void {
    const [plan, earlier, code] = [this.#plan(), this.#running, this.#code.module];
    this.#running = new Map();
    this.#mistakes = [];
    for (const [key, job] of new Map(plan?.jobs.map((it) => [keyOf(it, plan.jobs), it]))) {
      try {
        if (plan && code)
          this.#running.set(key, this.#follow(job, plan, code, earlier.get(key)?.view));
      } catch (error) {
        this.#mistakes.push(...messagesOf(error));
      }
    }
    for (const [key, { view }] of earlier) if (!this.#running.has(key)) view.dispose();
  }

  hostRelease(): void {
    for (const { view } of this.#running.values()) view.dispose();
    this.#running.clear();
  }

  render(...kinds: Kind[]): Content {
    const sweeps = [...this.#running.values()].filter(({ kind }) => kinds.includes(kind));
    return [
      sweeps.map(({ view }) => html`<div class="extra">${view.render()}</div>`),
      kinds.includes("comparison") ? alertBox(this.#mistakes) : nothing,
    ];
  }

  #follow(job: Job, plan: SweepPlan, code: typeof Sweeps, earlier: View | undefined) {
    const kept = <V extends View>(Class: new (host: RoutineWidget) => V): V =>
      earlier instanceof Class ? earlier : new Class(this.#host);
    const fieldOf = (name: string) =>
      [...plan.outputs, ...plan.inputs].find((it) => it.name === name);
    // Where all the inputs are swept, moving one must not start the sweep again.
    const isSwept = (name: string): boolean =>
      plan.inputs.some((it) => it.name === name && !it.hidden);
    const values: InputTexts =
      "inputs" in job && job.inputs.length > 0
        ? plan.values
        : Object.fromEntries(Object.entries(plan.values).filter(([name]) => !isSwept(name)));
    if (job.kind === "sweep") {
      const view = kept(code.SweepView);
      view.follow({ ...plan, over: job.inputs, output: job.output, field: fieldOf(job.output) });
      return { kind: job.kind, view };
    }
    if (job.kind === "find") {
      const [view, placed] = [kept(code.SearchView), this.#asOnStage(job.inputs)];
      const now = job.inputs.length > 0 ? { ...values, ...plan.present } : values;
      view.follow({
        ...plan,
        ...job,
        values: now,
        over: placed ?? job.inputs,
        isOnStage: !!placed,
      });
      return { kind: job.kind, view };
    }
    if (job.kind === "distribution") {
      const view = kept(code.DistributionView);
      view.follow({
        ...plan,
        ...job,
        values,
        over: job.inputs,
        ink: inkOf({ field: fieldOf(job.name) }),
      });
      return { kind: job.kind, view };
    }
    const view = kept(code.ComparisonView);
    view.follow({
      ...plan,
      question:
        job.kind === "outputs"
          ? { kind: "outputs", values, outputs: [job.one, job.other] }
          : { kind: "routines", values, other: { ...plan.spec, listing: plan.block(job.id) } },
    });
    return { kind: "comparison" as const, view };
  }

  /** The two inputs as x and then y, if some mark on the stage stands at them. */
  #asOnStage(inputs: readonly string[]): string[] | undefined {
    const places = this.#host.staging.compiled?.elements.map(
      ({ attributes: { x = "", y = "" } }) => [x.trim(), y.trim()],
    );
    return inputs.length === 2
      ? places?.find((it) => inputs.every((name) => it.includes(name)))
      : undefined;
  }
}

/** A search keeps its view while its condition is typed, so that its picture does not blink. */
function keyOf(job: Job, jobs: readonly Job[]): string {
  if (job.kind !== "find") return JSON.stringify(job);
  return JSON.stringify([jobs.filter(({ kind }) => kind === "find").indexOf(job), job.inputs]);
}
