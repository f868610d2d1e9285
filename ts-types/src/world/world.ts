import type { Disposer, Plugin } from "../define/plugin.ts";
import { type Query, type QueryArguments, queryOf, type Term } from "../define/query.ts";
import type { InputOf, Trait, TraitWithValue, ValueOf } from "../define/trait.ts";
import { StepwellError, wrongArgument } from "../errors.ts";
import { SIGNAL } from "../generated/constants.ts";
import type { PluginsTrait, SystemsTrait } from "../generated/handles.ts";
import { type Entity, EntityHandle, type TraitHolder } from "./entity.ts";
import { LiveQuery, type Matches, type QueryResult } from "./matches.ts";
import { Store } from "./store.ts";

/** Entities and their traits, the world's own traits, and the step that its plugins make. */
export interface World extends TraitHolder, Disposable {
  /** How many ticks it has stepped, counting one in progress. */
  readonly tick: number;
  /** The listed plugins, each once, in the order listed. */
  readonly plugins: readonly Plugin[];
  /** True after `destroy()`, or a crash. */
  readonly destroyed: boolean;

  get<T extends typeof SystemsTrait | typeof PluginsTrait>(trait: T): Readonly<ValueOf<T>>;
  get<T extends Trait>(trait: T): Readonly<ValueOf<T>> | undefined;

  spawn(...traits: readonly (Trait | TraitWithValue)[]): Entity;
  /** The living entity with this id. */
  entity(id: number): Entity | undefined;
  query<Terms extends readonly Term[]>(query: Query<Terms>): QueryResult<Terms>;
  query<const Terms extends readonly Term[]>(...terms: Terms): QueryResult<Terms>;
  queryFirst(...query: QueryArguments): Entity | undefined;

  /** Hears of each entity that gains a trait, once it holds its value. */
  onAdd(trait: Trait, listener: (entity: Entity) => void): Disposer;
  /** Hears of each entity that loses a trait or is destroyed with it, while it still holds its value. */
  onRemove(trait: Trait, listener: (entity: Entity) => void): Disposer;
  /** Hears of the end of each tick. */
  onStep(listener: () => void): Disposer;
  /** Hears of the end of each reset. */
  onReset(listener: () => void): Disposer;

  /** Steps one tick. If a system throws, the others still run, and then its error comes out. */
  step(): void;
  /** Puts the world back as it was made. Listeners stay, unless a `setup` added them. */
  reset(): void;
  /** Runs the plugins' disposers and frees the world's memory. Destroying it again does nothing. */
  destroy(): void;
}

type Moment = "step" | "reset" | "closing" | "destroy";

export class GameWorld implements World {
  readonly #store = new Store(this);
  plugins: readonly Plugin[];
  /** By the key of the query. */
  readonly #queries = new Map<number, LiveQuery>();
  readonly #moments: Record<Moment, readonly (() => void)[]> = {
    step: [],
    reset: [],
    closing: [],
    destroy: [],
  };
  /** While a `setup` runs, what stops each listener that it adds. */
  #setupListeners: Disposer[] | undefined;

  constructor(plugins: readonly Plugin[]) {
    this.plugins = Object.freeze([...new Set(plugins)]);
  }

  static storeOf(world: GameWorld): Store {
    return world.#store;
  }

  /** The entity in slot 0, which holds the world's own traits. */
  get #self(): EntityHandle {
    this.#store.instance.checkRunning();
    return this.#store.entityAt(0);
  }

  get tick(): number {
    this.#store.instance.checkRunning();
    return this.#store.memory.signals[SIGNAL.tick];
  }

  get destroyed(): boolean {
    return this.#store.instance.ended;
  }

  has(trait: Trait): boolean {
    return this.#self.has(trait);
  }

  add(...traits: readonly (Trait | TraitWithValue)[]): void {
    this.#self.add(...traits);
  }

  remove(...traits: readonly Trait[]): void {
    this.#self.remove(...traits);
  }

  get<T extends Trait>(trait: T): Readonly<ValueOf<T>> {
    return this.#self.get(trait)!;
  }

  /** There is only one world, so setting a trait that it lacks can only mean adding it. */
  set<T extends Trait>(trait: T, value: InputOf<T>): void {
    if (this.has(trait)) this.#self.set(trait, value);
    else this.add({ definition: trait.definition, value });
  }

  edit<T extends Trait>(trait: T): ValueOf<T> {
    return this.#self.edit(trait);
  }

  spawn(...traits: readonly (Trait | TraitWithValue)[]): Entity {
    return this.#store.spawn(traits);
  }

  entity(id: number): Entity | undefined {
    this.#store.instance.checkRunning();
    return Number.isSafeInteger(id) ? this.#store.entityWithId(id) : undefined;
  }

  liveQuery(given: QueryArguments): LiveQuery {
    const query = queryOf(given);
    return (
      this.#queries.get(query.key) ?? this.#queries.getOrInsert(query.key, new LiveQuery(this.#store, query))
    );
  }

  query(...given: QueryArguments): Matches {
    return this.liveQuery(given).run();
  }

  queryFirst(...given: QueryArguments): Entity | undefined {
    const { slots } = this.liveQuery(given).run();
    return slots.length > 0 ? this.#store.entityAt(slots[0]) : undefined;
  }

  onAdd(trait: Trait, listener: (entity: Entity) => void): Disposer {
    return this.#listen(false, trait, listener);
  }

  onRemove(trait: Trait, listener: (entity: Entity) => void): Disposer {
    return this.#listen(true, trait, listener);
  }

  #listen(removal: boolean, trait: Trait, listener: (entity: Entity) => void): Disposer {
    const store = this.#store;
    if (typeof listener !== "function")
      throw wrongArgument(removal ? "onRemove" : "onAdd", "a function", listener);
    const table = store.tableOf(trait);
    const callback = store.instance.register((slot) => {
      if (slot > 0) listener(store.entityAt(slot));
    });
    const id = store.call.listen(removal, table.id, callback);
    if (!removal) table.addListeners++;
    return this.subscribed(() => {
      store.call.unlisten(table.id, id);
      store.instance.release(callback);
      if (!removal) table.addListeners--;
    });
  }

  onStep(listener: () => void): Disposer {
    return this.#on("step", listener);
  }

  onReset(listener: () => void): Disposer {
    return this.#on("reset", listener);
  }

  /** Adds a listener for the rest of the world's life. */
  always(moment: Moment, listener: () => void): void {
    this.#store.instance.checkRunning();
    this.#moments[moment] = [...this.#moments[moment], listener];
  }

  #on(moment: Moment, listener: () => void): Disposer {
    const own = () => listener();
    this.always(moment, own);
    return this.subscribed(
      () => (this.#moments[moment] = this.#moments[moment].filter((each) => each !== own)),
    );
  }

  /** A disposer that acts once, and by itself when the `setup` that made it is undone. */
  subscribed(unsubscribe: () => void): Disposer {
    let subscribed = true;
    const stop = () => {
      if (subscribed && !this.destroyed) unsubscribe();
      subscribed = false;
    };
    this.#setupListeners?.push(stop);
    return stop;
  }

  /** Runs a `setup`. The listeners that it adds go into `stops`, as the next one will add them again. */
  duringSetup<Result>(stops: Disposer[], setup: () => Result): Result {
    this.#setupListeners = stops;
    try {
      return setup();
    } finally {
      this.#setupListeners = undefined;
    }
  }

  step(): void {
    this.advance(this.#store.call.step);
  }

  /** Runs an export that steps one tick, as a room's and a page's do too, and tells the listeners. */
  advance(step: () => void): void {
    const outermost = !this.#store.instance.nested;
    try {
      step();
    } finally {
      if (outermost) this.#announce("step");
    }
  }

  reset(): void {
    const outermost = !this.#store.instance.nested;
    try {
      this.#store.call.reset();
    } finally {
      if (outermost) this.#announce("reset");
    }
  }

  destroy(): void {
    const { instance, call } = this.#store;
    if (instance.ended) return this.#announce("destroy");
    if (instance.nested || instance.pins > 0) {
      const fix = "call it from the code that drives the world";
      throw new StepwellError(
        "nested-step",
        `world.destroy() cannot be called from inside a system or listener: ${fix}`,
      );
    }
    try {
      this.#announce("closing");
      call.destroyWorld();
    } finally {
      instance.end(
        () =>
          new StepwellError("world-destroyed", "this world is destroyed: make another with createGameWorld"),
      );
      this.#announce("destroy");
    }
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  #announce(moment: Moment): void {
    this.#store.releaseScratch();
    // A crash ends a world as surely as `destroy` does.
    const listeners = this.#moments[this.destroyed ? "destroy" : moment];
    if (this.destroyed) Object.assign(this.#moments, { step: [], reset: [], closing: [], destroy: [] });
    for (let index = 0; index < listeners.length; index++) listeners[index]();
  }
}

/** The store behind a world or an entity that an author passed to `call`. */
export function storeOf(call: string, owner: World | Entity): Store {
  if (owner instanceof GameWorld) return GameWorld.storeOf(owner);
  if (owner instanceof EntityHandle) return EntityHandle.storeOf(owner);
  throw wrongArgument(call, "a world or an entity", owner);
}

/** The slot that Rust knows an entity by. A dead one's makes the export fail with the reason. */
export function slotOf(call: string, entity: Entity, store?: Store): number {
  if (!(entity instanceof EntityHandle)) throw wrongArgument(call, "an entity", entity);
  if (store && EntityHandle.storeOf(entity) !== store) {
    throw new StepwellError(
      "wrong-argument",
      `${call} was given an entity of another world: use this world's own`,
    );
  }
  return entity.liveSlot();
}
