import type { PluginList } from "../define/plugin.ts";
import { checkKeys, wrongArgument } from "../errors.ts";
import { loadScene, type SceneOption, withSceneExports } from "../react/scene.ts";
import { NO_SAVES } from "../save/keeper.ts";
import type { Saves, SoloSaveOptions } from "../save/options.ts";
import { keepAlone, soloSettings } from "../save/solo.ts";
import { loadEngine } from "../wasm/load.ts";
import { buildScene, createGameWorld, type WorldOptions } from "../world/create.ts";
import { storeOf, type World } from "../world/world.ts";

export interface HeadlessGameOptions extends SceneOption, WorldOptions {
  readonly plugins?: PluginList;
  /** Spawns the level. */
  readonly build?: (world: World) => void;
  /** With a store, the first character that is placed is restored and saved. */
  readonly save?: SoloSaveOptions | false;
}

export interface HeadlessGame extends Disposable {
  readonly world: World;
  readonly saves: Saves;
  /** Steps that many ticks; one unless given. */
  step(ticks?: number): void;
  destroy(): void;
}

export function checkTicks(ticks: number): void {
  if (!Number.isInteger(ticks) || ticks < 0) throw wrongArgument("step", "a whole number of ticks", ticks);
}

/** A game with no room and no renderer. It loads the engine itself. A failure to save comes out of `step`. */
export async function createHeadlessGame(options: HeadlessGameOptions = {}): Promise<HeadlessGame> {
  checkKeys("createHeadlessGame", options, ["plugins", "build", "scene", "seed", "save", "record"]);
  options = withSceneExports(options);
  const [mountScene] = await Promise.all([loadScene(options), loadEngine()]);
  const world = createGameWorld(options.plugins, { seed: options.seed, record: options.record });
  const destroy = () => world.destroy();
  const build = () => {
    if (options.build) buildScene(world, options.build);
    return mountScene(world);
  };
  const errors: unknown[] = [];
  const report = (error: unknown) => void errors.push(error);
  let saves = NO_SAVES;
  try {
    let ready;
    const settings = soloSettings(options.save);
    if (settings) [saves, ready] = keepAlone(world, settings, { stop: report, report }, build);
    await (ready ?? build());
  } catch (error) {
    destroy();
    await saves.closed;
    throw error;
  }
  return {
    world,
    saves,
    step(ticks = 1) {
      checkTicks(ticks);
      if (errors.length > 0) throw errors.shift();
      for (let tick = 0; tick < ticks; tick++) world.step();
    },
    destroy,
    [Symbol.dispose]: destroy,
  };
}

/** Makes a world's engine panic with `message`, to test how a host recovers. It throws, and the world is ended. */
export function crashWorld(world: World, message: string): void {
  storeOf("crashWorld", world).call.crash(message);
}

/** The bytes of wasm memory that a world has taken. */
export const memoryOf = (world: World): number => storeOf("memoryOf", world).memory.buffer.byteLength;
