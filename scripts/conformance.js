import { command, exitCode, fromRoot } from "./lib/shell.js";
import { ensureCargo } from "./setup/rust.js";

await command((args) => {
  ensureCargo();
  const manifest = ["--manifest-path", fromRoot("crate/Cargo.toml")];
  // npm moves to the project's root, but the user's paths start from where they typed the command.
  const cwd = process.env.INIT_CWD ?? process.cwd();
  const cargo = ["run", "--quiet", ...manifest, "--bin", "conformance", "--", ...args];
  process.exitCode = exitCode("cargo", cargo, { cwd });
});
