import { html, nothing } from "lit";
import type { RoutineInfo } from "#wasm";
import { select } from "../shared/controls/controls.ts";
import { alertBox, type Content } from "../shared/widget/chrome.ts";
import type { PanelHost } from "../shared/widget/panel.ts";
import { messagesOf } from "../shared/widget/problems.ts";
import { ComparisonView } from "../sweep/comparison-view.ts";
import { type SweepOptions, SweepView } from "../sweep/sweep-view.ts";
import type { RoutineState } from "./api.ts";
import { isArray, isTimed, type Job, labelOf } from "./views.ts";

type Subject = Omit<SweepOptions, "over" | "output" | "unit"> & { outputs: RoutineInfo["outputs"] };

interface Survey {
  readonly kind: "sweep" | "comparison";
  readonly view: SweepView | ComparisonView;
  render(subject: Subject): Content;
}

/** A routine's sweeps and comparisons, each of which goes on for as long as it is asked for. */
export class Surveys {
  readonly #host: PanelHost;
  #running = new Map<string, Survey>();
  #mistakes: string[] = [];

  constructor(host: PanelHost) {
    this.#host = host;
  }

  /** The first of each kind. */
  get state(): Pick<RoutineState, "sweep" | "comparison"> {
    const surveys = [...this.#running.values()].reverse();
    return Object.fromEntries(surveys.map(({ kind, view }) => [kind, view.state]));
  }

  plan(jobs: readonly Job[], block: (id: string) => string): void {
    const planned = new Map<string, Survey>();
    this.#mistakes = [];
    for (const job of jobs) {
      try {
        const listing = job.kind === "routines" ? block(job.id) : "";
        const key = JSON.stringify([job, listing]);
        planned.set(key, this.#running.get(key) ?? this.#start(job, listing));
      } catch (error) {
        this.#mistakes.push(...messagesOf(error));
      }
    }
    for (const [key, { view }] of this.#running) if (!planned.has(key)) view.dispose();
    this.#running = planned;
  }

  render(kind: Survey["kind"], subject: Subject): Content {
    const surveys = [...this.#running.values()].filter((survey) => survey.kind === kind);
    const mistakes = kind === "comparison" ? alertBox(this.#mistakes) : nothing;
    return [
      ...surveys.map((survey) => html`<div class="extra">${survey.render(subject)}</div>`),
      mistakes,
    ];
  }

  dispose(): void {
    this.plan([], String);
  }

  #start(job: Job, listing: string): Survey {
    if (job.kind === "sweep") {
      const view = new SweepView(this.#host);
      return {
        kind: "sweep",
        view,
        render({ outputs, ...subject }) {
          const { inputs: over, output } = job;
          const unit = outputs.find(({ name }) => name === output)?.unit ?? "";
          return view.render({ ...subject, over, output, unit });
        },
      };
    }
    const view = new ComparisonView(this.#host);
    const render = ({ spec, code, onPick }: Subject): Content =>
      view.render({
        spec,
        code,
        onPick,
        against:
          job.kind === "outputs"
            ? { outputs: [job.one, job.other] }
            : { spec: { ...spec, listing } },
      });
    return { kind: "comparison", view, render };
  }
}

/** Lets the reader choose a sweep. `set` is given the text of the attribute. */
export function sweepChooser(
  info: RoutineInfo,
  jobs: readonly Job[],
  set: (sweep: string | undefined) => void,
): (() => Content) | undefined {
  const namesOf = (fields: RoutineInfo["inputs"]): string[] =>
    fields.filter((it) => !it.hidden && !isArray(it) && !isTimed(it)).map(({ name }) => name);
  const inputs = namesOf(info.inputs);
  if (inputs.length === 0 || info.overTime) return undefined;
  const { output = "", inputs: [x = inputs[0] ?? "", y = ""] = [] } =
    jobs.find((job) => job.kind === "sweep") ?? {};
  const options = (names: string[]): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, labelOf(name)]));
  const choose = (result: string, across: string, up: string): void =>
    set(result ? `${result} by ${across} ${up === across ? "" : up}`.trim() : undefined);
  const results = { "": "nothing", ...options([...namesOf(info.outputs), "cycles"]) };
  const seconds = { "": "nothing", ...options(inputs.filter((name) => name !== x)) };
  return () => html`${select("Chart", output, results, (chosen) => choose(chosen, x, y))}
    ${output ? select("Across", x, options(inputs), (chosen) => choose(output, chosen, y)) : nothing}
    ${output && inputs.length > 1 ? select("Up", y, seconds, (chosen) => choose(output, x, chosen)) : nothing}`;
}
