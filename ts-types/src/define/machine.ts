// A machine's definition: checked, and flattened into the list of states that Rust runs.
import { checkKeys, isPlainObject, wrongArgument } from "../errors.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import type { Fields, FieldValues } from "./fields.ts";
import { checkAmount, checkList, closuresOf, file, leadsNowhere } from "./library.ts";
import { checkName } from "./registry.ts";
import { defineTraitAs, type StoredTrait, type Tag, type Trait } from "./trait.ts";

const MOST_DEPTH = 32;

/** What a machine's functions are handed. */
export interface MachineScope<Context> {
  readonly world: World;
  readonly entity: Entity;
  /** A live row: `context.visits += 1`. */
  readonly context: Context;
}

export interface Transition<Context> {
  /** A sibling, a state further out, or a path from one, such as "alive.hunting". Without it, only `do` runs. */
  readonly to?: string;
  readonly if?: (scope: MachineScope<Context>) => boolean;
  /** Runs after the exits, and before the entries. */
  readonly do?: (scope: MachineScope<Context>) => void;
}

type OneOrMore<Item> = Item | readonly Item[];

export interface StateConfig<Context> {
  /** Of `states`; the first unless given. */
  readonly initial?: string;
  readonly states?: { readonly [name: string]: StateConfig<Context> };
  /** What each event does. Of several transitions, the first whose `if` holds is taken. */
  readonly on?: { readonly [event: string]: OneOrMore<string | Transition<Context>> };
  /** Tried on every tick. */
  readonly when?: OneOrMore<Transition<Context> & Required<Pick<Transition<Context>, "if">>>;
  /** Taken once it has been in this state for `seconds`. */
  readonly wait?: Omit<Transition<Context>, "if"> & {
    readonly seconds: number | ((scope: MachineScope<Context>) => number);
  };
  readonly enter?: (scope: MachineScope<Context>) => void;
  readonly exit?: (scope: MachineScope<Context>) => void;
}

/** Lets TypeScript read the tree of names from a config, whatever functions are in it. */
type Outline<States> = {
  readonly [Name in keyof States]: { readonly states?: Outline<States[Name]> } & OtherFields;
};
type OtherFields = { readonly [Field in Exclude<keyof StateConfig<never>, "states">]?: unknown };

type PathsOf<States> = {
  [Name in keyof States & string]: Name | `${Name}.${PathsOf<States[Name]>}`;
}[keyof States & string];

export interface Machine<Context = unknown, Path extends string = string> {
  readonly name: string;
  /** Held by each entity that runs it. Its fields are the context. */
  readonly trait: StoredTrait<Context>;
  /** For each state, a tag that an entity holds while it is there, or in a state within it. */
  readonly tags: { readonly [State in Path]: Tag };
  /** The path of every state, each after its parent. */
  readonly states: readonly Path[];
}

class Scope implements MachineScope<unknown> {
  readonly world: World;
  readonly entity: Entity;
  readonly #trait: Trait;

  constructor(world: World, entity: Entity, trait: Trait) {
    this.world = world;
    this.entity = entity;
    this.#trait = trait;
  }

  get context(): unknown {
    return this.entity.edit(this.#trait);
  }
}

interface Node {
  readonly path: string;
  readonly place: string;
  readonly config: StateConfig<unknown>;
  readonly parent: Node | undefined;
}

const join = (parent: Node, name: string) => (parent.path ? `${parent.path}.${name}` : name);

function flatten(machine: string, node: Node, nodes: Node[], depth: number): Node[] {
  checkKeys(node.place, node.config, ["initial", "states", "on", "when", "wait", "enter", "exit"]);
  const { states = {} } = node.config;
  if (!isPlainObject(states) || depth > MOST_DEPTH) {
    throw wrongArgument(node.place, `an object of states, nested at most ${MOST_DEPTH} deep`, states);
  }
  nodes.push(node);
  for (const [name, config] of Object.entries(states)) {
    if (!/^[^.]+$/.test(name)) throw wrongArgument(node.place, "states whose names have no dot", name);
    const path = join(node, name);
    flatten(machine, { path, place: `${machine}, state "${path}"`, config, parent: node }, nodes, depth + 1);
  }
  return nodes;
}

function chartOf(nodes: readonly Node[], tagOf: (path: string) => string, trait: () => Trait) {
  const { closure, supplied } = closuresOf((world, entity) => new Scope(world, entity, trait()));
  const indexes = new Map(nodes.map(({ path }, index) => [path, index]));
  const paths = nodes.slice(1).map(({ path }) => path);

  function target(place: string, from: Node, name: string | undefined): number | undefined {
    if (name === undefined) return undefined;
    for (let scope: Node | undefined = from.parent ?? from; scope; scope = scope.parent) {
      const index = indexes.get(join(scope, name));
      if (index) return index;
    }
    throw leadsNowhere(place, name, paths);
  }

  function transition(place: string, from: Node, given: string | Transition<unknown>) {
    const full = typeof given === "string" ? { to: given } : given;
    checkKeys(place, full, ["to", "if", "do"]);
    if (full.to === undefined && full.do === undefined) throw wrongArgument(place, "a `to` or a `do`", full);
    const [condition, action] = [
      closure(`${place}, if`, "verdict", full.if),
      closure(`${place}, do`, "nothing", full.do),
    ];
    return { to: target(place, from, full.to), condition, action };
  }

  function wait(place: string, from: Node, given: NonNullable<StateConfig<unknown>["wait"]>) {
    checkKeys(place, given, ["seconds", "to", "do"]);
    const { seconds, ...rest } = given;
    return {
      seconds: supplied(`${place}, seconds`, seconds, checkAmount),
      transition: transition(place, from, rest),
    };
  }

  return nodes.map((node) => {
    const { path, place, config, parent } = node;
    const children = Object.keys(config.states ?? {});
    const { initial = children[0], on = {}, when = [] } = config;
    if (initial !== undefined && !children.includes(initial))
      throw leadsNowhere(`${place}, initial`, initial, children);
    if (!isPlainObject(on)) throw wrongArgument(`${place}, on`, "an object of events", on);
    return {
      path,
      tag: tagOf(path),
      parent: parent && indexes.get(parent.path),
      initial: initial && indexes.get(join(node, initial)),
      on: Object.entries(on).flatMap(([event, all]) =>
        [all].flat().map((each) => ({ event, ...transition(`${place}, on ${event}`, node, each) })),
      ),
      when: checkList(place, [when].flat()).map((each) => {
        if (!each?.if) throw wrongArgument(`${place}, when`, "{ if, to }", each);
        return transition(`${place}, when`, node, each);
      }),
      wait: config.wait === undefined ? undefined : wait(`${place}, wait`, node, config.wait),
      enter: closure(`${place}, enter`, "nothing", config.enter),
      exit: closure(`${place}, exit`, "nothing", config.exit),
    };
  });
}

/** Defines a state machine, once, at module scope. `context` takes a trait's fields. */
export function defineMachine<const Context extends Fields = Record<never, never>, States = unknown>(
  name: string,
  config: StateConfig<NoInfer<FieldValues<Context>>> & {
    readonly context?: Context;
    readonly states: Outline<States>;
  },
): Machine<FieldValues<Context>, PathsOf<States>>;
export function defineMachine(
  name: string,
  config: StateConfig<never> & { readonly context?: Fields },
): Machine {
  checkName("defineMachine", name);
  const place = `The machine "${name}"`;
  if (!isPlainObject(config)) throw wrongArgument(place, "an object with states", config);
  const { context = {}, ...root } = config as StateConfig<unknown> & { context?: Fields };
  const nodes = flatten(place, { path: "", place, config: root, parent: undefined }, [], 0);
  if (nodes.length === 1) throw wrongArgument(place, "at least one state in `states`", root.states);

  const tagOf = (path: string) => `machine:${name}${path && ":"}${path}`;
  const chart = chartOf(nodes, tagOf, () => trait);
  const trait = defineTraitAs(defineMachine, tagOf(""), context, {});
  const states = nodes.slice(1).map(({ path }) => path);
  const tags = states.map((path) => [path, defineTraitAs(defineMachine, tagOf(path), {}, {})] as const);
  file(defineMachine, ["machine", name], { name, states: chart }, [trait, ...tags.map(([, tag]) => tag)]);
  return Object.freeze({
    name,
    trait,
    tags: Object.freeze(Object.fromEntries(tags)),
    states,
  }) as unknown as Machine;
}
