// Hot reload: a running world takes the functions of a plugin list that composes as its own did.
import { events } from "../define/event.ts";
import { type Plugin, scripts } from "../define/plugin.ts";
import { traits } from "../define/trait.ts";
import { toJson } from "./json.ts";
import { storeOf, type World } from "./world.ts";

/** Text that is the same for two lists when a world made from one can run the other's functions. */
export function compositionOf(plugins: readonly Plugin[]): string {
  const outlines = [...new Set(plugins)].map((plugin) => {
    const { name, options, setup, onCharacterSpawn, onCharacterRespawn } = plugin;
    // A setup has run already, so another one needs another world. JSON leaves the systems' functions out.
    const hooks = [setup?.toString(), !onCharacterSpawn, !onCharacterRespawn];
    return [name, toJson(undefined, options), scripts.get(plugin), hooks];
  });
  return JSON.stringify([outlines, traits.changes, events.changes]);
}

/** Takes a list with the world's own composition, and says whether any of its authors' plugins is new. */
export function swapPlugins(world: World, plugins: readonly Plugin[]): boolean {
  const [before, after] = [world.plugins, Object.freeze([...new Set(plugins)])];
  storeOf("swapPlugins", world).world.plugins = after;
  return after.some((plugin, place) => plugin !== before[place] && scripts.get(plugin) !== undefined);
}
