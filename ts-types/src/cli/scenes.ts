// Which files of a game the tools are to load.
import { globSync, statSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { StepwellError } from "../errors.ts";
import { findGame, nearestProject } from "../kits/folder.ts";

export const ROOM_PORT = 2567;

/** The files in src/scenes, but for tests, stories and declarations. */
export const scenesIn = (folder: string): string[] =>
  globSync("src/scenes/*.{ts,tsx,js,jsx}", { cwd: folder })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !/\.(test|spec|stories|d)\.\w+$/.test(path))
    .sort();

/** A path that was typed in `cwd`, from the game's folder. */
export function fileIn(folder: string, cwd: string, typed: string): string | undefined {
  const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
  const found = [resolve(cwd, typed), resolve(folder, typed)].find(isFile);
  return found && relative(folder, found).replaceAll(sep, "/");
}

/** The scene that was named, by its path or as `meadow` for src/scenes/meadow.tsx, or else the only one. */
export function findScene(cwd: string, named?: string): { folder: string; scene: string } {
  const folder = (named === undefined ? undefined : nearestProject(resolve(cwd, named))) ?? findGame(cwd);
  const scenes = scenesIn(folder);
  const nameOf = (path: string) => /([^/]+)\.\w+$/.exec(path)![1].toLowerCase();
  const scene =
    named === undefined
      ? scenes.length === 1 && scenes[0]
      : (fileIn(folder, cwd, named) ?? scenes.find((path) => nameOf(path) === named.toLowerCase()));
  if (scene) return { folder, scene };
  const cause =
    named === undefined ? `src/scenes holds ${scenes.length} scenes` : `there is no scene ${named}`;
  const fix = scenes.length > 0 ? `name one of ${scenes.join(", ")}` : "give the path of a scene's file";
  throw new StepwellError("no-scene", `${cause}: ${fix}`);
}
