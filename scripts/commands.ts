// Runs other programs for the project's scripts. It needs nothing installed.
import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

/** Ends this process if the program fails. Its output goes to stderr, so that stdout stays the caller's. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: ["ignore", 2, 2],
    shell,
    ...options,
  });
  if (status === 0) return;
  console.error(`${[program, ...args].join(" ")} failed${error ? `: ${error.message}` : ""}`);
  process.exit(status ?? 1);
}

/** Runs `npm install` in a folder whose manifest is newer than its last install. */
export function installDependencies(folder = ROOT): void {
  const changed = (file: string) => statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const wanted = Math.max(changed("package.json"), changed("package-lock.json"));
  if (changed("node_modules/.package-lock.json") >= wanted) return;
  // The only install script is our own `prepare`, a release build that the caller may not need.
  run("npm", ["install", "--ignore-scripts", "--no-save", "--no-audit", "--no-fund"], { cwd: folder });
}
