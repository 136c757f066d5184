import type { EngineCode, SceneTimeline } from "#wasm";
import { badArgument, checkOptions } from "../runtime/arguments.ts";
import { FramestepError } from "../runtime/error.ts";
import { fullWasm } from "../runtime/wasm.ts";
import { Run, type TimedEdit, wholeNumber } from "../shared/timeline/run.ts";
import { readScript } from "../shared/timeline/script.ts";

/** Which code runs. By default, our assembly. */
export interface EngineOptions {
  readonly engine?: "model" | "assembly" | "rom";
  /** Assembly source to run in place of ours. */
  readonly code?: string;
  /** A cartridge file. Giving one chooses the `rom` engine. */
  readonly rom?: Uint8Array;
}

export interface SceneOptions<Edit> extends EngineOptions {
  /** The buttons held on each frame, such as `left*2 up*4`. */
  readonly input?: string;
  readonly edits?: readonly TimedEdit<Edit>[];
}

export function withEngine<T>(options: EngineOptions, use: (code: EngineCode) => T): T {
  const code = engineCode(options);
  try {
    return use(code);
  } finally {
    code.free();
  }
}

function engineCode(options: EngineOptions): EngineCode {
  const { EngineCode, RomFile } = fullWasm();
  checkOptions(options);
  const { rom, code, engine = rom === undefined ? "assembly" : "rom" } = options;
  if (engine === "model") return EngineCode.model();
  if (engine === "assembly") return EngineCode.assembly(code);
  if (engine !== "rom") throw badArgument("options.engine must be model, assembly or rom.");
  if (!(rom instanceof Uint8Array))
    throw badArgument("options.rom must be a cartridge file, as a Uint8Array.");
  const file = new RomFile(rom);
  try {
    return file.code();
  } finally {
    file.free();
  }
}

export function padsOf(input: unknown = ""): Uint16Array {
  if (typeof input !== "string") throw badArgument('input must be text, such as "left*2 up*4".');
  try {
    return readScript(input);
  } catch (cause) {
    throw badArgument(`input cannot be read. ${cause instanceof Error ? cause.message : ""}`);
  }
}

/** Answers one query of the figure called `name`. */
export function askFigure<Query, Answer>(
  name: string,
  query: Query,
  options: EngineOptions = {},
): Answer {
  const runner = withEngine(options, (code) => new (fullWasm().FigureRunner)(name, code));
  try {
    return runner.answer(query);
  } finally {
    runner.free();
  }
}

/** A scene on its timeline, at frame 0 to begin with. */
export class Scene<Edit, View> {
  #run: Run<Edit, View, unknown> | undefined;
  readonly #explain: (error: unknown) => unknown;

  /** `explain` can add to the failure of a frame. */
  constructor(timeline: SceneTimeline, explain = (error: unknown): unknown => error) {
    this.#explain = explain;
    this.#run = new Run(timeline);
    try {
      this.#run.seek(0);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  get frame(): number {
    return this.#live.frame;
  }

  /** This frame as plain data, with its events. */
  get view(): View {
    return this.#live.view;
  }

  step(frames = 1): View {
    return this.seek(this.frame + wholeNumber(frames, "frames"));
  }

  seek(frame: number): View {
    return this.#after((run) => run.seek(frame));
  }

  /** Plays scripted input, such as `left*2 up*4`, from this frame on. */
  press(input: string): View {
    return this.#after((run) => {
      for (const pad of padsOf(input)) run.record(pad);
    });
  }

  /** Changes this frame, as dragging does in a widget. */
  edit(edit: Edit): View {
    return this.#after((run) => run.edit(edit));
  }

  /** Releases its memory now. Optional. */
  free(): void {
    this.#run?.timeline.free();
    this.#run = undefined;
  }

  #after(action: (run: Run<Edit, View, unknown>) => void): View {
    try {
      action(this.#live);
    } catch (error) {
      throw this.#explain(error);
    }
    return this.view;
  }

  get #live(): Run<Edit, View, unknown> {
    if (!this.#run) throw new FramestepError("freed", "This scene has been freed.");
    return this.#run;
  }
}

/** Starts the scene called `name`. */
export function openScene<Setup, Edit, View>(
  name: string,
  setup: Setup,
  options: SceneOptions<Edit> = {},
): Scene<Edit, View> {
  return withEngine(
    options,
    (code) =>
      new Scene(
        new (fullWasm().SceneTimeline)(
          name,
          setup,
          code,
          padsOf(options.input),
          options.edits ?? [],
        ),
      ),
  );
}
