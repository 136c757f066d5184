/** Where in a text or in memory something went wrong. */
export interface ErrorDetails {
  line?: number | undefined;
  address?: number | undefined;
  others?: readonly FramestepError[];
  cause?: unknown;
}

/** Everything that Framestep throws: a `message` for people, and a stable `code` for programs. */
export class FramestepError extends Error {
  override readonly name = "FramestepError";
  readonly code: string;
  /** The 1-based line of the text at fault. The message does not repeat it. */
  readonly line: number | undefined;
  /** The address at fault. */
  readonly address: number | undefined;
  /** Further errors found in the same text, in line order. */
  readonly others: readonly FramestepError[];

  constructor(code: string, message: string, details: ErrorDetails = {}) {
    super(message, "cause" in details ? { cause: details.cause } : undefined);
    this.code = code;
    this.line = details.line;
    this.address = details.address;
    this.others = details.others ?? [];
  }
}

/** An error as plain data: what Rust hands over, and what can be posted from a worker. */
export interface ErrorData {
  code: string;
  message: string;
  line?: number | null | undefined;
  address?: number | null | undefined;
  others?: readonly ErrorData[];
}

export function errorFrom({
  code,
  message,
  line,
  address,
  others = [],
}: ErrorData): FramestepError {
  return new FramestepError(code, message, {
    line: line ?? undefined,
    address: address ?? undefined,
    others: others.map(errorFrom),
  });
}
