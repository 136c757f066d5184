// How the exported functions refuse an argument.

import { FramestepError } from "./error.ts";

export function badArgument(message: string): FramestepError {
  return new FramestepError("bad-argument", message);
}

export function refusal(name: string, accepted: string): FramestepError {
  return badArgument(`${name} must be ${accepted}.`);
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function checkText(name: string, value: unknown): asserts value is string {
  if (typeof value !== "string") throw refusal(name, "a string");
}

export function checkOptions(options: unknown): void {
  if (typeof options !== "object" || options === null) throw refusal("options", "an object");
}
