import { scripts } from "../define/plugin.ts";
import type { DescribedEntity, Dump, DumpedEntity, PluginEntry } from "../generated/bindings.ts";
import { PluginsTrait } from "../generated/handles.ts";
import type { Entity } from "./entity.ts";
import { slotOf, storeOf, type World } from "./world.ts";

export interface PluginDescription extends PluginEntry {
  /** In development, the file that defines it, or for one of the engine's its entry point. */
  source?: string;
}

export interface WorldDump extends Dump {
  plugins: PluginDescription[];
}

export interface EntityDescription extends DumpedEntity {
  /** The world's plugins, each with those of this entity's traits that it owns. */
  plugins: (PluginDescription & { traits: string[] })[];
}

function inDevelopment(): boolean {
  try {
    // Written out whole, as that is what bundlers replace.
    return process.env.NODE_ENV !== "production";
  } catch {
    return false;
  }
}

function describePlugin(world: World, entry: PluginEntry): PluginDescription {
  if (!inDevelopment()) return entry;
  const plugin = world.plugins.find(({ name }) => name === entry.name);
  const file = plugin && scripts.get(plugin)?.file;
  if (!file) return { ...entry, source: plugin ? `stepwell/${entry.name}` : "stepwell" };
  // Vite escapes the spaces of a path too.
  const source = /^\w+:\/\//.test(file) ? decodeURI(new URL(file).pathname) : file.replaceAll("%20", " ");
  return { ...entry, source };
}

/** A world's plugins, traits and entities as JSON. Scratch traits are left out. */
export function dumpWorld(world: World): WorldDump {
  const dump = JSON.parse(storeOf("dumpWorld", world).call.dumpWorld()) as WorldDump;
  return { ...dump, plugins: dump.plugins.map((entry) => describePlugin(world, entry)) };
}

/** One entity as the dump gives it, and the plugins that its traits come from. */
export function describeEntity(entity: Entity): EntityDescription {
  const slot = slotOf("describeEntity", entity);
  const { call, world } = storeOf("describeEntity", entity);
  const described = JSON.parse(call.describeEntity(slot)) as DescribedEntity;
  const plugins = (world as World).get(PluginsTrait).entries.map((entry, index) => ({
    ...describePlugin(world, entry as PluginEntry),
    traits: described.owned[index],
  }));
  return { ...described.entity, plugins };
}

/** A hash of the tick, the random state and every named trait. It is the same on every platform. */
export const hashWorld = (world: World): string => storeOf("hashWorld", world).call.hashWorld();
