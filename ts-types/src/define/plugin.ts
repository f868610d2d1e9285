// Plugins: everything that one feature adds to a world, as one object.
import { checkKeys, isPlainObject, StepwellError, wrongArgument } from "../errors.ts";
import type {
  ActionSchema,
  Character,
  CommandSchema,
  PluginOutline,
  SaveOutline,
} from "../generated/bindings.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { actionHandle, CommandDeclaration, commandHandle } from "./command.ts";
import type { ActionDeclaration, ActionHandle, CommandHandle, PayloadOfCommand } from "./command.ts";
import { definitionOf } from "./query.ts";
import { callSite, checkName } from "./registry.ts";
import { outlineSave, type PluginSave, type SaveScope } from "./save.ts";
import { outlineSystem, Phase, systemHandle } from "./system.ts";
import type { PluginSystem, Step, System, SystemHandle } from "./system.ts";
import type { Trait } from "./trait.ts";
import type { JsonValue, RotationLike, VectorLike } from "./values.ts";

declare const brand: unique symbol;

/** A character's settings. */
export type CharacterOptions = Readonly<Partial<Omit<Character, "grounded">>>;

/** The engine's plugins augment this one, as TypeScript loses a game's props if both reach one interface by two paths. */
export interface EngineSpawnProps extends CharacterOptions {}

/** What a character is placed with. A plugin adds its own props by augmenting this interface. */
export interface CharacterSpawnProps extends EngineSpawnProps {
  /** Of her feet. */
  readonly position?: VectorLike;
  readonly rotation?: RotationLike;
}

export type Disposer = () => void;
export type CharacterHook = (step: Step, character: Entity, props: CharacterSpawnProps) => void;

/** A React component that takes children, described without React's types. */
export type PluginComponent =
  | { render(props: { children?: undefined }): unknown }["render"]
  | (new (props: never) => unknown);

type Commands = Readonly<Record<string, CommandDeclaration>>;
type PhaseSystems<InPhase extends Phase, Key extends string, Command> = Readonly<
  Record<Key, System | PluginSystem<InPhase, NoInfer<Key>, NoInfer<Command>>>
>;

/** What `definePlugin` takes. The third to the sixth type parameters are the keys of each phase's systems. */
export interface PluginConfig<
  Declared extends Commands = Commands,
  Action extends string = string,
  Input extends string = string,
  Motion extends string = string,
  Rules extends string = string,
  Physics extends string = string,
  Save = PluginSave,
> {
  /** Its systems and commands are named `name.key` after it. */
  readonly name: string;
  readonly description?: string;
  /** The plugins that it cannot work without, by name. Their `setup` and `onCharacterSpawn` run first. */
  readonly requires?: readonly string[];
  /** Its settings, which the welcome compares and the dump shows. */
  readonly options?: JsonValue;
  /** Each phase's systems, in the order written. */
  readonly systems?: {
    readonly input?: PhaseSystems<"input", Input, keyof Declared>;
    readonly motion?: PhaseSystems<"motion", Motion, keyof Declared>;
    readonly rules?: PhaseSystems<"rules", Rules, keyof Declared>;
    readonly physics?: PhaseSystems<"physics", Physics, keyof Declared>;
  };
  /** What a page may send. Exactly one system names each in its `answers`. */
  readonly commands?: Declared;
  /** The buttons that it adds to a player's input, which predicted systems can read. */
  readonly actions?: Readonly<Record<Action, ActionDeclaration>>;
  /** The traits that it owns. No other plugin may list them. */
  readonly traits?: readonly Trait[];
  /** What it keeps in each player's save, or in the world's. */
  readonly save?: Save;
  /** Runs as the world is made and after each reset. A function that it returns undoes it. */
  readonly setup?: (world: World) => Disposer | void;
  /** Runs as a character appears, once she holds her base traits. */
  readonly onCharacterSpawn?: CharacterHook;
  readonly onCharacterRespawn?: CharacterHook;
  /** `<Game>` wraps it around the scene and the HUD. */
  readonly component?: PluginComponent;
}

/** A plugin's typed handles. */
export interface Handles {
  readonly commands: Readonly<Record<string, CommandHandle>>;
  readonly systems: Readonly<Record<string, SystemHandle>>;
  readonly actions: Readonly<Record<string, ActionHandle>>;
}

/** What `definePlugin` and the engine's factories make. No hand-written object is one. */
export interface Plugin<Own extends Handles = Handles> extends Omit<
  PluginConfig,
  "commands" | "systems" | "actions"
> {
  readonly [brand]: true;
  readonly commands: Own["commands"];
  readonly systems: Own["systems"];
  readonly actions: Own["actions"];
  /** Of one of the engine's: its default views that are on. */
  readonly views?: readonly string[];
}

/** Plugins, lists of them, and falsy entries, which are skipped. */
export type PluginList = readonly (Plugin | PluginList | false | null | undefined | 0 | "")[];

/** A TypeScript plugin, as a world takes it. One of the engine's has none: Rust makes it by name. */
export interface Script {
  readonly outline: PluginOutline;
  readonly functions: readonly System[];
  readonly commands: CommandSchema[];
  readonly actions: ActionSchema[];
  /** The path or URL of the file that defined it. */
  readonly file: string;
  readonly save: SaveOutline | undefined;
}

export const scripts = new WeakMap<object, Script | undefined>();

const HOOKS = ["setup", "onCharacterSpawn", "onCharacterRespawn"] as const;
const CONFIG_KEYS = [
  "name",
  "description",
  "requires",
  "options",
  "systems",
  "commands",
  "actions",
  "traits",
  "save",
];

type SystemHandles<InPhase extends Phase, Key extends string> = {
  readonly [Each in Key]: SystemHandle<InPhase>;
};

/** Makes a plugin, checking all that one plugin can know. The composer checks the rest as a world is made. */
export function definePlugin<
  const Declared extends Commands = Record<never, never>,
  Action extends string = never,
  Input extends string = never,
  Motion extends string = never,
  Rules extends string = never,
  Physics extends string = never,
  Read = unknown,
  Restored = Read,
  Scope extends SaveScope = "player",
>(
  config: PluginConfig<Declared, Action, Input, Motion, Rules, Physics, PluginSave<Read, Restored, Scope>>,
): NoInfer<
  Plugin<{
    commands: {
      readonly [Key in keyof Declared & string]: CommandHandle<PayloadOfCommand<Declared[Key]>, Key>;
    };
    actions: { readonly [Key in Action]: ActionHandle<Key> };
    systems: SystemHandles<"input", Input> &
      SystemHandles<"motion", Motion> &
      SystemHandles<"rules", Rules> &
      SystemHandles<"physics", Physics>;
  }>
>;
export function definePlugin(config: PluginConfig): Plugin {
  checkKeys("definePlugin", config, [...CONFIG_KEYS, ...HOOKS, "component"]);
  const { name, description = "", requires = [], options = null } = config;
  checkName("definePlugin", name);
  if (!Array.isArray(requires) || requires.some((other) => typeof other !== "string")) {
    throw wrongArgument(`${name}.requires`, `a list of plugins' names, such as ["characters"]`, requires);
  }
  for (const hook of HOOKS.filter((key) => config[key] !== undefined && typeof config[key] !== "function")) {
    throw wrongArgument(`${name}.${hook}`, "a function", config[hook]);
  }

  const entries = systemsOf(config);
  const systems = entries.map(({ outline }) => outline);
  const [commands, actions] = [commandsOf(config, systems), actionsOf(config)];
  const traits = (config.traits ?? [])
    .map((trait) => definitionOf(`${name}.traits`, trait).name)
    .filter(Boolean);
  const plugin = Object.freeze({
    ...config,
    systems: byKey(entries.map(({ handle }) => handle)),
    commands: byKey(commands.map(({ key }) => commandHandle(name, key))),
    actions: byKey(actions.map(({ key }) => actionHandle(name, key))),
  });
  const outline = { name, description, requires: [...requires], options, systems, traits };
  const functions = entries.map(({ system }) => system);
  const save = config.save === undefined ? undefined : outlineSave(name, config.save);
  scripts.set(plugin, { outline, functions, commands, actions, save, file: callSite(definePlugin).file });
  return plugin as Plugin;
}

const byKey = <Item extends { key: string }>(items: Item[]) =>
  Object.freeze(Object.fromEntries(items.map((item) => [item.key, item])));

function entriesOf<Item>(place: string, record: Readonly<Record<string, Item>> = {}): [string, Item][] {
  if (!isPlainObject(record)) throw wrongArgument(place, "an object, with each under its name", record);
  return Object.entries(record);
}

function systemsOf({ name, systems = {} }: PluginConfig) {
  checkKeys(`${name}.systems`, systems, Object.values(Phase));
  const phases = new Map<string, Phase>();
  return Object.values(Phase).flatMap((phase) =>
    entriesOf<System | PluginSystem>(`${name}.systems.${phase}`, systems[phase]).map(([key, entry]) => {
      const first = phases.getOrInsert(key, phase);
      if (first !== phase) {
        throw new StepwellError(
          "bad-system",
          `${name} has two systems named ${key}, in ${first} and ${phase}: rename one`,
        );
      }
      const handle = systemHandle(name, key, phase);
      const [system, outline] = outlineSystem(handle, entry);
      return { handle, system, outline };
    }),
  );
}

function commandsOf({ name, commands }: PluginConfig, systems: PluginOutline["systems"]): CommandSchema[] {
  const declared = entriesOf(`${name}.commands`, commands);
  for (const system of systems) {
    for (const key of system.answers.filter((answered) => !declared.some(([known]) => known === answered))) {
      const message = `${name}.${system.key} answers "${key}", which ${name} does not declare: add it to its commands`;
      throw new StepwellError("bad-command", message);
    }
  }
  return declared.map(([key, command]) => {
    if (!(command instanceof CommandDeclaration))
      throw wrongArgument(`${name}.${key}`, "defineCommand(fields)", command);
    const answerers = systems
      .filter(({ answers }) => answers.includes(key))
      .map((system) => `${name}.${system.key}`);
    if (answerers.length !== 1) {
      const who = answerers.join(" and ") || "no system";
      throw new StepwellError(
        "bad-command",
        `${name}.${key} is answered by ${who}: give exactly one answers: ["${key}"]`,
      );
    }
    return { key, fields: command.fields, ...(command.perSecond && { perSecond: command.perSecond }) };
  });
}

function actionsOf({ name, actions }: PluginConfig): ActionSchema[] {
  return entriesOf(`${name}.actions`, actions).map(([key, action]) => {
    checkKeys(`${name}.actions.${key}`, action, ["keys"]);
    const { keys = [] } = action;
    if (!Array.isArray(keys))
      throw wrongArgument(`${name}.actions.${key}.keys`, `a list such as ["KeyE"]`, keys);
    return { key, keys: [...keys] };
  });
}

/** The plugins of a list, in order, repeats and all. */
export function flattenPlugins(list: PluginList): Plugin[] {
  if (!Array.isArray(list)) throw wrongArgument("plugins", "a list, such as [characters(), orchard]", list);
  return (list as unknown[]).flat(Infinity).filter(Boolean).map(checkPlugin);
}

function checkPlugin(entry: unknown): Plugin {
  if (scripts.has(entry as object)) return entry as Plugin;
  if (typeof entry === "function") {
    throw new StepwellError(
      "not-a-plugin",
      `plugins lists the factory ${entry.name}: call it, as ${entry.name}()`,
    );
  }
  throw wrongArgument("Each entry of plugins", "to be made by definePlugin", entry);
}
