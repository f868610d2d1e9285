// A game's folder, and the only way in which the tools reach a path inside it.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { StepwellError } from "../errors.ts";

export const GAME_FILE = "src/game.ts";
export const MAX_FILE_BYTES = 8 * 2 ** 20;

/** The nearest folder, from `start` upwards, that has a package.json or a list of plugins. */
export function nearestProject(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, GAME_FILE)) || existsSync(join(folder, "package.json"))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** The folder of the game that `start` is in. */
export function findGame(start: string): string {
  const folder = nearestProject(start);
  if (folder !== undefined && existsSync(join(folder, GAME_FILE))) return folder;
  throw new StepwellError(
    "no-game",
    `${folder ?? resolve(start)} has no ${GAME_FILE}: go to a game's folder, or make one with \`stepwell create my-game\``,
  );
}

export function tooLarge(what: string, limit = MAX_FILE_BYTES): StepwellError {
  return new StepwellError(
    "too-large",
    `${what} is over the limit of ${limit / 2 ** 20} MB: make it smaller`,
  );
}

/** The file at a checked relative `path`. A link on the way could lead out of the folder, so none is followed. */
export function placeIn(folder: string, path: string): string {
  const parts = path.split("/");
  for (let length = 1; length <= parts.length; length++) {
    const part = parts.slice(0, length).join("/");
    const found = lstatSync(join(folder, part), { throwIfNoEntry: false });
    if (!found) break;
    if (found.isSymbolicLink()) {
      const message = `${part} is a symbolic link, which could lead out of ${folder}: put what it points to in its place`;
      throw new StepwellError("outside-game", message);
    }
    const wanted = part === path ? "file" : "folder";
    if (!(part === path ? found.isFile() : found.isDirectory()))
      throw new StepwellError("path-taken", `${part} is in the way of a ${wanted} of that name: move it`);
    if (part === path && found.size > MAX_FILE_BYTES) throw tooLarge(path);
  }
  return join(folder, path);
}

export function readIn(folder: string, path: string): Buffer | undefined {
  const file = placeIn(folder, path);
  return existsSync(file) ? readFileSync(file) : undefined;
}
