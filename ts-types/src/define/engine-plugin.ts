import { isPlainObject, wrongArgument } from "../errors.ts";
import { type Handles, type Plugin, type PluginComponent, scripts } from "./plugin.ts";
import type { JsonValue } from "./values.ts";

/** Makes one of the engine's plugins. Its handles are on the factory too: `characters.systems.movement`. */
export type PluginFactory<Options, Own extends Handles> = ((options?: Options) => Plugin<Own>) & Own;

/** The factory for a plugin that Rust declares, from its generated handles. Rust checks the options. */
export function pluginFactory<Options, Own extends Handles>(
  name: string,
  handles: Own,
  component?: PluginComponent,
): PluginFactory<Options, Own> {
  const make = (options: unknown = {}) => {
    if (!isPlainObject(options)) throw wrongArgument(`${name}()`, "an object of options", options);
    const plugin = Object.freeze({ name, options: { ...options } as JsonValue, component, ...handles });
    scripts.set(plugin, undefined);
    return plugin as unknown as Plugin<Own>;
  };
  return Object.assign(Object.defineProperty(make, "name", { value: name }), handles);
}
