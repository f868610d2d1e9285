// Builds the package into dist/: Rust to wasm, wasm to generated TypeScript, TypeScript to JavaScript.
// With --quick the wasm is less optimised, builds in seconds, and gives the same results.
// STEPWELL_PROFILE=profiling names another of Cargo.toml's profiles in place of `release`.
import { hash } from "node:crypto";
import {
  chmodSync,
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundleLibraries } from "./bundle.ts";
import { installDependencies, ROOT, run } from "./commands.ts";
import { bindingsSource, glueSource } from "./glue.ts";
import { constantsSource, handlesSource, type Manifest } from "./handles.ts";
import { installWasmBindgen, installWasmTarget, WASM_TARGET } from "./toolchain.ts";

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;
const profile = quick ? "quick" : (process.env.STEPWELL_PROFILE ?? "release");
const target = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const generated = join(ROOT, "ts-types/src/generated");
const dist = join(ROOT, "dist");

/** Runs `make` unless `output` was last made from these very inputs. */
async function whenChanged(name: string, inputs: string[], output: string, make: () => void | Promise<void>) {
  const stamp = join(target, `${name}.stamp`);
  const digest = inputs.map((file) => file + hash("sha1", readFileSync(resolve(ROOT, file)))).join("\n");
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, digest);
}

async function generate(wasm: string): Promise<void> {
  const bound = join(target, "bindgen");
  // Names take half of a quick build, and Chromium instantiates no module over 8 MB on its main thread.
  const trim = profile === "profiling" ? [] : ["--remove-name-section", "--remove-producers-section"];
  run("wasm-bindgen", [wasm, "--target", "web", "--out-dir", bound, "--out-name", "stepwell", ...trim]);
  const declarations = readFileSync(join(bound, "stepwell.d.ts"), "utf8");
  const write = (file: string, source: string) => writeFileSync(join(generated, file), source);
  mkdirSync(generated, { recursive: true });
  cpSync(join(bound, "stepwell_bg.wasm"), join(generated, "stepwell.wasm"));
  write("bindings.ts", bindingsSource(declarations));
  write("glue.ts", glueSource(readFileSync(join(bound, "stepwell.js"), "utf8")));

  // The engine describes itself.
  const engine = await import(
    `data:text/javascript,${encodeURIComponent(readFileSync(join(bound, "stepwell.js"), "utf8"))}`
  );
  engine.initSync({ module: readFileSync(join(bound, "stepwell_bg.wasm")) });
  const manifest = JSON.parse(engine.manifest()) as Manifest;
  write("constants.ts", constantsSource(manifest));
  write("handles.ts", handlesSource(manifest, declarations));
}

async function compile(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  run(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), "--project", "ts-types"]);
  cpSync(join(generated, "stepwell.wasm"), join(dist, "generated/stepwell.wasm"));
  chmodSync(join(dist, "cli/main.js"), 0o755);
  await bundleLibraries(join(dist, "bundled"));
}

installDependencies();
installWasmTarget();
installWasmBindgen();
run("cargo", [
  "build",
  "--locked",
  "--package",
  "wasm-bindings",
  "--target",
  WASM_TARGET,
  "--profile",
  profile,
]);

const wasm = join(target, WASM_TARGET, profile, "wasm_bindings.wasm");
await whenChanged("generated", [wasm, "scripts/glue.ts", "scripts/handles.ts"], generated, () =>
  generate(wasm),
);
const sources = globSync(["ts-types/src/**/*.*", "ts-types/tsconfig.json", "tsconfig.json"], {
  cwd: ROOT,
}).sort();
await whenChanged("dist", sources, dist, compile);
