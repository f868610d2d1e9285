// Each library's download size, and the time from import to ready in a fresh process.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const installed = (path) => new URL(`../node_modules/${path}`, import.meta.url);
const scripts = (folder, pattern) =>
  readdirSync(installed(folder))
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);
const gzipKB = (files) =>
  files.reduce((sum, file) => sum + gzipSync(readFileSync(installed(file)), { level: 9 }).length, 0) / 1000;

/** `files` is what the import loads; `wasm` is the bare module, whether separate or embedded as base64. */
function library(name, start, files, wasm) {
  return async () => {
    const begin = performance.now();
    await start();
    const initMs = performance.now() - begin;
    const { version } = JSON.parse(readFileSync(installed(`${name}/package.json`), "utf8"));
    return { version, initMs, gzipKB: gzipKB(files()), wasmAloneKB: wasm && gzipKB([wasm]) };
  };
}

const rapier = (name) =>
  library(
    name,
    async () => (await import(name)).default.init(),
    () => [`${name}/dist/rapier.mjs`],
    `${name}/dist/rapier_wasm3d_bg.wasm`,
  );

const jolt = (entry, stem) =>
  library(
    "jolt-physics",
    async () => (await import(`jolt-physics/${entry}`)).default(),
    () => [`jolt-physics/dist/${stem}.js`, `jolt-physics/dist/${stem}.wasm`],
    `jolt-physics/dist/${stem}.wasm`,
  );

async function stepwell() {
  const [entry, wasm] = ["stepwell/dist/index.js", "stepwell/dist/generated/stepwell.wasm"];
  const start = async () => {
    const { createGameWorld, loadEngine } = await import("stepwell");
    await loadEngine();
    createGameWorld().step();
  };
  const row = await library("stepwell", start, () => [wasm], wasm)();

  const { build } = await import("vite");
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      rolldownOptions: { input: fileURLToPath(installed(entry)), preserveEntrySignatures: "strict" },
    },
  });
  const entryKB = gzipSync(output.find(({ isEntry }) => isEntry).code, { level: 9 }).length / 1000;
  return { ...row, gzipKB: row.gzipKB + entryKB, entryKB };
}

export const peers = {
  stepwell,
  rapier: rapier("@dimforge/rapier3d-compat"),
  "rapier-simd": rapier("@dimforge/rapier3d-simd-compat"),
  jolt: jolt("wasm", "jolt-physics.wasm"),
  "jolt-simd": jolt("wasm-multithread", "jolt-physics.multithread.wasm"),
  recast: library(
    "recast-navigation",
    () =>
      Promise.all([
        import("recast-navigation").then((m) => m.init()),
        import("recast-navigation/generators"),
      ]),
    () =>
      ["core/dist/index.mjs", "generators/dist/index.mjs", "wasm/dist/recast-navigation.wasm-compat.js"].map(
        (file) => `@recast-navigation/${file}`,
      ),
    "@recast-navigation/wasm/dist/recast-navigation.wasm.wasm",
  ),
  navcat: library(
    "navcat",
    () => import("navcat/blocks"),
    () => ["navcat/dist/index.js", "navcat/dist/blocks.js", ...scripts("mathcat/dist", /\.js$/)],
  ),
  koota: library(
    "koota",
    () => import("koota"),
    () => scripts("koota/dist", /^(index|chunk-.*)\.js$/),
  ),
  bitecs: library(
    "bitecs",
    () => import("bitecs"),
    () => ["bitecs/dist/core/index.min.mjs"],
  ),
  colyseus: library(
    "@colyseus/schema",
    () => import("@colyseus/schema"),
    () => ["@colyseus/schema/build/index.mjs"],
  ),
};
