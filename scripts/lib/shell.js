// Running programs the same way on Linux, macOS and Windows. Like everything that runs before the
// npm packages are installed, this uses only Node's own modules.

import { spawnSync } from "node:child_process";
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const WINDOWS = process.platform === "win32";

/** A failure that the user can act on, shown without a stack trace. */
export class Stop extends Error {}

export const fromRoot = (...parts) => join(ROOT, ...parts);
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
export const say = (text) => console.error(`framestep: ${text}`);

/** Runs a command's body, and turns a `Stop` into a message and an exit code. */
export async function command(body) {
  try {
    await body(process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}

export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Every program called `name` on the PATH and then in `folders`. */
export function findAll(name, folders = []) {
  return [...(process.env.PATH ?? "").split(delimiter).filter(Boolean), ...folders]
    .map((folder) => join(folder, WINDOWS ? `${name}.exe` : name))
    .filter(isProgram);
}

export const find = (name, folders) => findAll(name, folders)[0];

export function putFirstOnPath(...folders) {
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
}

function spawn(program, args, { env, ...options }) {
  return spawnSync(program, args, { cwd: ROOT, env: { ...process.env, ...env }, ...options });
}

/** Runs a program in view of the user, and returns its exit code. */
export function exitCode(program, args, options = {}) {
  return spawn(program, args, { stdio: "inherit", ...options }).status ?? 1;
}

export function run(program, args, options) {
  if (exitCode(program, args, options) !== 0) {
    throw new Stop(`This failed: ${[program, ...args].join(" ")}`);
  }
}

/** Runs an installer and says whether it worked. Standard output is left to the command itself. */
export function attempt(program, args, options) {
  return exitCode(program, args, { stdio: ["inherit", 2, 2], ...options }) === 0;
}

/** What a program prints, or undefined if it is missing or fails. */
export function outputOf(program, args, options = {}) {
  const { status, stdout } = spawn(program, args, { encoding: "utf8", ...options });
  return status === 0 ? stdout.trim() : undefined;
}

/** npm as a program and its arguments. On Windows `npm` is a batch file, which needs a shell. */
export function npm(...args) {
  const script = process.env.npm_execpath;
  if (script?.endsWith("npm-cli.js")) return [process.execPath, [script, ...args]];
  return WINDOWS ? ["cmd", ["/c", "npm", ...args]] : ["npm", args];
}

/** An npm package's command as a program and its arguments. */
export function packageBin(name, bin, ...args) {
  const folder = fromRoot("node_modules", name);
  const script = join(folder, readJson(join(folder, "package.json")).bin[bin]);
  return [process.execPath, [script, ...args]];
}
