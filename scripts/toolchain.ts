// Installs what the build needs beyond Rust and Node, the first time that it is needed.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { ROOT, run } from "./commands.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";

const outputOf = (program: string, args: string[]) =>
  spawnSync(program, args, { encoding: "utf8" }).stdout ?? "";

export function installWasmTarget(): void {
  if (!outputOf("cargo", ["--version"])) {
    console.error("Building Stepwell needs Rust 1.100 or later: install it from https://rustup.rs");
    process.exit(1);
  }
  if (!outputOf("rustup", ["target", "list", "--installed"]).includes(WASM_TARGET)) {
    run("rustup", ["target", "add", WASM_TARGET]);
  }
}

/** Puts one version of a Cargo tool on this process's PATH. Another version that the user has stays as it is. */
export function installCargoTool(crate: string, program: string, version: string): void {
  const isThere = () => outputOf(program, ["--version"]).split(/\s/).includes(version);
  if (isThere()) return;
  const root = join(homedir(), ".cache", "stepwell", `${crate}-${version}`);
  process.env.PATH = join(root, "bin") + delimiter + process.env.PATH;
  if (isThere()) return;
  console.error(`Installing ${crate} ${version}, once. It takes a few minutes.`);
  run("cargo", ["install", crate, "--version", version, "--locked", "--root", root]);
}

/** Its version must be the very one that the crates are built with. */
export function installWasmBindgen(): void {
  const [, version] = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(
    readFileSync(join(ROOT, "Cargo.lock"), "utf8"),
  )!;
  installCargoTool("wasm-bindgen-cli", "wasm-bindgen", version);
}
