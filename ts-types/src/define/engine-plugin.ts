import { checkKeys, isPlainObject, wrongArgument } from "../errors.ts";
import { type Handles, type Plugin, type PluginComponent, scripts } from "./plugin.ts";
import type { JsonValue } from "./values.ts";

/** Makes one of the engine's plugins. Its handles are on the factory too: `characters.systems.movement`. */
export type PluginFactory<Options, Own extends Handles> = ((options?: Options) => Plugin<Own>) & Own;

/** The views that a plugin brings, and the component that mounts them. */
export interface DefaultViews<Name extends string = string> {
  readonly names: readonly Name[];
  readonly component: PluginComponent;
}

export interface ViewsOption<Views extends DefaultViews> {
  /** Each is on unless it is false here, and `false` is none. The room never hears of them. */
  readonly views?: boolean | { readonly [Name in Views["names"][number]]?: boolean };
}

function viewsOn(plugin: string, { names }: DefaultViews, given: unknown = true): readonly string[] {
  if (typeof given === "boolean") return given ? names : [];
  checkKeys(`${plugin}().views`, given, names);
  return names.filter((name) => {
    const { [name]: on = true } = given as Record<string, unknown>;
    if (typeof on === "boolean") return on;
    throw wrongArgument(`${plugin}().views.${name}`, "true or false", on);
  });
}

/** The factory for a plugin that Rust declares, from its generated handles. Rust checks the options. */
export function pluginFactory<Options, Own extends Handles>(
  name: string,
  handles: Own,
  views?: DefaultViews,
): PluginFactory<Options, Own> {
  const make = (given: unknown = {}) => {
    if (!isPlainObject(given)) throw wrongArgument(`${name}()`, "an object of options", given);
    const options = { ...given };
    // Views are no part of the options, so they reach no welcome, recording or hash, and rebuild no world.
    if (views) delete options.views;
    const looks = views && { component: views.component, views: viewsOn(name, views, given.views) };
    const plugin = Object.freeze({ name, options: options as JsonValue, ...looks, ...handles });
    scripts.set(plugin, undefined);
    return plugin as unknown as Plugin<Own>;
  };
  return Object.assign(Object.defineProperty(make, "name", { value: name }), handles);
}
