// The packages that a game has installed. Its own copies run it, whichever copy of this program was asked.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Vite from "vite";
import { StepwellError } from "../errors.ts";

const requireIn = (folder: string) => createRequire(resolve(folder, "package.json"));

/** The package's folder, if the game can import it. */
export function findPackage(folder: string, name: string): string | undefined {
  try {
    return dirname(requireIn(folder).resolve(`${name}/package.json`));
  } catch {
    return undefined;
  }
}

export function needPackage(folder: string, name: string): string {
  const found = findPackage(folder, name);
  if (found) return found;
  const add = existsSync(resolve(folder, "node_modules")) ? ` ${name}` : "";
  const message = `this game has no ${name} installed: run \`npm install${add}\` in ${resolve(folder)}`;
  throw new StepwellError("missing-package", message);
}

export function importVite(folder: string): Promise<typeof Vite> {
  needPackage(folder, "vite");
  return import(pathToFileURL(requireIn(folder).resolve("vite")).href);
}
