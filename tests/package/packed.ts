// The packed tarball, installed once for all test files with Rust out of reach.
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type * as Vite from "vite";
import { inject } from "vitest";
import { ROOT } from "../../scripts/commands.ts";
import { Consumer } from "./consumer.ts";

const DRAWING = ["three", "@react-three/fiber", "@types/three"];
const TOOLS = [
  "react-dom",
  "@types/react-dom",
  "@types/node",
  "typescript",
  "vite",
  "@vitejs/plugin-react",
  "vitest",
  "jsdom",
  "oxlint",
  "pg",
];

/** Hard links cost nothing, and each project still has real paths and caches of its own. */
function link(from: string, to: string, without: readonly string[] = []): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (without.includes(source)) continue;
    if (entry.isDirectory()) link(source, target, without);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else linkSync(source, target);
  }
}

async function install(modules: string): Promise<void> {
  using consumer = new Consumer();
  const pack = ["pack", "--ignore-scripts", "--json", "--pack-destination", consumer.folder];
  const [{ filename }] = JSON.parse(await consumer.run("npm", pack, ROOT));
  await consumer.hideRust();
  await consumer.install(`./${filename}`, [...DRAWING, ...TOOLS]);
  link(join(consumer.folder, "node_modules"), modules);
}

/** The first test file to ask installs it, and the others wait. */
async function sharedModules(): Promise<string> {
  const [modules, outcome] = ["modules", "outcome"].map((name) => join(inject("scratch"), `packed-${name}`));
  const isFirst = mkdirSync(modules, { recursive: true }) !== undefined;
  if (isFirst) writeFileSync(outcome, await install(modules).then(() => "installed", String));
  const read = () => (existsSync(outcome) ? readFileSync(outcome, "utf8") : "");
  while (read() === "") await setTimeout(200);
  if (read() !== "installed") throw new Error(read());
  return modules;
}

/** Gives a project the packed package, React and the usual tools; and three.js, unless it draws nothing. */
export async function installPacked(folder: string, { draws = true } = {}): Promise<void> {
  const modules = await sharedModules();
  const without = [".package-lock.json", ...(draws ? [] : DRAWING)].map((name) => join(modules, name));
  link(modules, join(folder, "node_modules"), without);
}

/** A project's own Vite. */
export const viteOf = (folder: string): typeof Vite => createRequire(join(folder, "package.json"))("vite");
