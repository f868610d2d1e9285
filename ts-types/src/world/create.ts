// Making a world: each TypeScript function of its plugins becomes a callback that Rust can call.
import { flattenPlugins, scripts } from "../define/plugin.ts";
import type { CharacterSpawnProps, Disposer, Plugin, PluginList, Script } from "../define/plugin.ts";
import { savedTraits } from "../define/save.ts";
import type { Step } from "../define/system.ts";
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type { ListEntry, ScriptedPlugin, Side } from "../generated/bindings.ts";
import { NO_SLOT, TICKS_PER_SECOND } from "../generated/constants.ts";
import { blame, synchronous } from "./blame.ts";
import { deepFreeze, toJson } from "./json.ts";
import { lendLibrary } from "./library.ts";
import { saveCallbacks } from "./saving.ts";
import type { Store } from "./store.ts";
import { GameWorld, storeOf, type World } from "./world.ts";

export interface WorldOptions {
  /** The same seed and inputs give the same world. Without one it is seeded securely. */
  readonly seed?: number;
  /** From `createRecorder`, in `stepwell/recording`. */
  readonly record?: Recorder;
}

export interface Recorder {
  /** Ends the recording, as the world's end does. From inside a step, it ends once that is over. */
  stop(): void;
  /** All of the recording so far, from a recorder that has no `write`. */
  bytes(): Uint8Array<ArrayBuffer>;
}

/** How each recorder starts. Its code is in an entry point of its own. */
export const recorders = new WeakMap<Recorder, (store: Store, side: Side, buildId: string) => void>();

interface WorldPlan extends WorldOptions {
  readonly side: Side;
  readonly buildId?: string;
  /** The seed itself. */
  readonly entropy?: Uint8Array;
}

/** Composes the plugins into one step, and runs their setups. The engine must be loaded. */
export function createGameWorld(plugins: PluginList = [], options: WorldOptions = {}): World {
  checkKeys("The options of createGameWorld", options, ["seed", "record"]);
  return createWorld(plugins, { side: "solo", seed: options.seed, record: options.record });
}

export function createWorld(list: PluginList, options: WorldPlan): GameWorld {
  const { side, seed, record, buildId = "", entropy = crypto.getRandomValues(new Uint8Array(32)) } = options;
  if (record !== undefined && !recorders.has(record))
    throw wrongArgument("record", "a recorder made by createRecorder", record);
  if (seed !== undefined && !Number.isFinite(seed)) throw wrongArgument("seed", "a finite number", seed);
  const listed = flattenPlugins(list);
  const world = new GameWorld(listed);
  const store = GameWorld.storeOf(world);
  const step = {
    world,
    tick: 0,
    deltaSeconds: 1 / TICKS_PER_SECOND,
    authoritative: side !== "page",
    rerunEntities: undefined,
  };

  const plugins = listed.map((plugin): ListEntry => {
    const script = scripts.get(plugin);
    const source = script
      ? { scripted: callbacksOf(store, step, plugin, script) }
      : { engine: { name: plugin.name, options: toJson(undefined, plugin.options) } };
    return { identity: world.plugins.indexOf(plugin), source };
  });
  try {
    store.call.createWorld({
      side,
      seed,
      plugins,
      library: lendLibrary(store),
      entropy,
    });
    store.memory.open();
    if (record) recorders.get(record)!(store, side, String(buildId));
  } catch (error) {
    store.instance.end(
      () => new StepwellError("world-destroyed", "this world is destroyed, as it failed to start"),
    );
    throw error;
  }
  return world;
}

/** Runs code that the room and every page run alike, such as `build`. Its random numbers are the same on all. */
export function buildScene<Built>(world: World, build: (world: World) => Built): Built {
  const { call } = storeOf("buildScene", world);
  call.setBuilding(true);
  try {
    return synchronous("build", build(world));
  } finally {
    if (!world.destroyed) call.setBuilding(false);
  }
}

function callbacksOf(
  store: Store,
  step: { -readonly [Key in keyof Step]: Step[Key] },
  plugin: Plugin,
  script: Script,
): ScriptedPlugin {
  const { instance, world } = store;
  const place = world.plugins.indexOf(plugin);
  // Looked up on each call, as `swapPlugins` may have put an edited plugin in its place.
  const latest = () => world.plugins[place];
  const register = (key: string, run: (slot: number, json: string | undefined) => number | void) => {
    const name = `${plugin.name}.${key}`;
    return instance.register((slot, json) => {
      try {
        step.tick = world.tick;
        return synchronous(name, run(slot, json));
      } catch (error) {
        throw blame(error, name);
      }
    });
  };

  const systems = script.outline.systems.map(({ key }, index) =>
    register(key, (rerun) => {
      step.rerunEntities = rerun === NO_SLOT ? undefined : new Set([store.entityAt(rerun)]);
      const system = scripts.get(latest())!.functions[index];
      return system(step);
    }),
  );
  const characterHook = (key: "onCharacterSpawn" | "onCharacterRespawn") =>
    plugin[key] &&
    register(key, (slot, json) => {
      step.rerunEntities = undefined;
      return latest()[key]!(step, store.entityAt(slot), deepFreeze(JSON.parse(json!)) as CharacterSpawnProps);
    });

  const undo: Disposer[] = [];
  const dispose = register("setup", () => {
    // Its listeners stop first, so that they do even if its own disposer throws.
    for (const each of undo.splice(0)) each();
  });
  const setUp = () => {
    for (const trait of [...(plugin.traits ?? []), ...savedTraits(plugin.save)]) store.tableOf(trait);
    const disposer = world.duringSetup(undo, () =>
      synchronous(`${plugin.name}.setup`, latest().setup?.(world)),
    );
    if (typeof disposer === "function") undo.push(disposer);
    return dispose;
  };

  const { outline, commands, actions } = script;
  return {
    outline: { ...outline, options: JSON.parse(JSON.stringify(outline.options)) as typeof outline.options },
    systems,
    commands,
    actions,
    setup: register("setup", setUp),
    save: script.save && saveCallbacks(store, script.save, () => latest().save!, register),
    onCharacterSpawn: characterHook("onCharacterSpawn"),
    onCharacterRespawn: characterHook("onCharacterRespawn"),
  };
}
