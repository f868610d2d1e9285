// Loads a game's files as its page does: through Vite, with the game's own vite.config.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { PluginList } from "../../define/plugin.ts";
import { StepwellError } from "../../errors.ts";
import { GAME_FILE } from "../../kits/folder.ts";
import { withSceneExports } from "../../react/scene.ts";
import type { World } from "../../world/world.ts";
import { importVite } from "../installed.ts";
import { tell } from "./messages.ts";
import { progress } from "./pulse.ts";

export type Exports = Readonly<Record<string, unknown>>;
/** Takes a path from the game's folder. */
export type Load = (file: string) => Promise<Exports>;

export interface Scene {
  readonly plugins: PluginList;
  readonly build?: (world: World) => void;
  readonly scene?: object;
}

export const ROOM_FILE = "src/room.ts";

/** It stays open, as a scene may import more while it runs. */
export async function openLoader(): Promise<Load> {
  const vite = await importVite(".");
  const config = await vite.resolveConfig(
    {
      mode: process.env.NODE_ENV === "production" ? "production" : "development",
      logLevel: "warn",
      // Plugins, CSS modules' among them, are otherwise started only for the page.
      server: { perEnvironmentStartEndDuringDev: true },
      plugins: [
        {
          name: "stepwell:files",
          enforce: "pre",
          load(id) {
            tell({ file: id.split("?")[0] });
            progress("Loading the game");
          },
        },
      ],
      // Packages stay Node's own, so the game and this program share one Stepwell and one React.
      environments: { ssr: { dev: { moduleRunnerTransform: true }, resolve: { external: true } } },
    },
    "serve",
  );
  const environment = vite.createRunnableDevEnvironment("ssr", config, {
    hot: false,
    runnerOptions: { hmr: false },
  });
  await environment.init();
  return (file) => environment.runner.import(vite.normalizePath(resolve(file)));
}

/** A scene file's component, `build` and `plugins`. One that exports no list takes the game's. */
export async function loadSceneFile(load: Load, file: string): Promise<Scene> {
  const exports = await load(file);
  const { plugins } = "plugins" in exports || !existsSync(GAME_FILE) ? exports : await load(GAME_FILE);
  if (plugins === undefined) {
    const fix = `write export const plugins = [characters()] in ${GAME_FILE}`;
    throw new StepwellError("no-plugins", `neither ${file} nor ${GAME_FILE} exports plugins: ${fix}`);
  }
  const game = { plugins: plugins as PluginList, build: exports.build as Scene["build"] };
  const hasComponent = Object.entries(exports).some(
    ([name, value]) => /^(default$|[A-Z])/.test(name) && value instanceof Object && !("definition" in value),
  );
  return hasComponent ? withSceneExports({ ...game, scene: exports }) : game;
}

/** The default export of a file that must have one. */
export async function loadDefault(load: Load, file: string, type: string, example: string): Promise<unknown> {
  const { default: value } = await load(file);
  if (typeof value === type && value !== null) return value;
  throw new StepwellError("wrong-export", `${file} has no default ${type}: write export default ${example}`);
}

/** What only the room may know, such as how it authenticates. No page imports that file. */
export const loadRoomOptions = async (load: Load): Promise<object> =>
  existsSync(ROOM_FILE)
    ? ((await loadDefault(load, ROOM_FILE, "object", "{ maxPlayers: 8 }")) as object)
    : {};
