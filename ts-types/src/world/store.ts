// JavaScript's side of one world's store: handles and tables, all of them caches over wasm memory.
import { definitionOf } from "../define/query.ts";
import type { Trait, TraitDefinition, TraitWithValue } from "../define/trait.ts";
import { ANSWERS, NO_SLOT } from "../generated/constants.ts";
import type { Exports } from "../generated/glue.ts";
import { Instance } from "../wasm/instance.ts";
import type { Memory } from "../wasm/memory.ts";
import { EntityHandle } from "./entity.ts";
import { Table } from "./table.ts";
import type { GameWorld } from "./world.ts";

type Added = readonly (Trait | TraitWithValue)[];

const valueOf = (trait: Added[number]) => (typeof trait === "function" ? undefined : trait.value);

/** Hears of the writes in place that a recording must hold, as they pass no export. */
export interface Witness {
  /** Whether it wants the writes of the code that is running. */
  readonly watching: boolean;
  wrote(table: Table, slot: number): void;
}

export class Store {
  readonly instance = new Instance();
  readonly call: Exports = this.instance.call;
  readonly memory: Memory = this.instance.memory;
  readonly world: GameWorld;
  witness: Witness | undefined;

  /** By the key of the trait. */
  readonly #tables: (Table | undefined)[] = [];
  /** By slot. A handle is made when an author first meets its entity. */
  readonly #handles: (EntityHandle | undefined)[] = [];
  /** Each handle's birth again, so that a loop which ignores its entities never fetches one from memory. */
  readonly #handleBirths: number[] = [];
  /** The targets of entity fields that have been read. */
  readonly #targets = new Map<number, EntityHandle>();
  /** Slots that have lost a scratch trait, whose objects the table still holds. */
  readonly #released: [Table, number][] = [];

  constructor(world: GameWorld) {
    this.world = world;
  }

  tableOf(trait: Pick<Trait, "definition">): Table {
    const definition = definitionOf("This call", trait);
    return this.#tables[definition.key] ?? this.#takeIn(definition);
  }

  #takeIn(definition: TraitDefinition): Table {
    const table = new Table(this, definition);
    if (table.scratch.length > 0) {
      const release = this.instance.register((slot) => void this.#released.push([table, slot]));
      this.call.listen(true, table.id, release);
    }
    while (this.#tables.length < definition.key) this.#tables.push(undefined);
    return (this.#tables[definition.key] = table);
  }

  /** The entity that lives in a slot, or with `birth` the one that an event record names. */
  entityAt(slot: number, birth = this.memory.births[slot]): EntityHandle {
    const known = slot < this.#handles.length && this.#handleBirths[slot] === birth;
    return known ? this.#handles[slot]! : this.#makeHandle(slot, birth);
  }

  #makeHandle(slot: number, birth: number): EntityHandle {
    // A gap would make either array a dictionary.
    while (this.#handles.length <= slot) {
      this.#handles.push(undefined);
      this.#handleBirths.push(-1);
    }
    this.#handleBirths[slot] = birth;
    return (this.#handles[slot] = new EntityHandle(this, slot, birth));
  }

  /** As `entityAt`, for an export that gives `NO_SLOT` for none. */
  entityOrNone(slot: number): EntityHandle | undefined {
    return slot === NO_SLOT ? undefined : this.entityAt(slot);
  }

  entityWithId(id: number): EntityHandle | undefined {
    if (id === 0) return undefined;
    const known = this.#targets.get(id);
    if (known?.isAlive() && known.id === id) return known;
    const found = this.entityOrNone(this.call.findSlot(id));
    if (this.#targets.size > this.memory.births.length) this.#targets.clear(); // Most are dead by now.
    if (found) this.#targets.set(id, found);
    return found;
  }

  spawn(traits: Added): EntityHandle {
    // The tables first, as taking one in may overwrite the answer.
    for (const trait of traits) this.tableOf(trait);
    const handed = Math.min(traits.length, ANSWERS);
    for (let index = 0; index < handed; index++) this.memory.answer[index] = this.tableOf(traits[index]).id;
    const entity = this.entityAt(this.call.spawn(handed));

    let heard: Set<Table> | undefined;
    try {
      for (let index = 0; index < traits.length; index++) {
        const table = this.tableOf(traits[index]);
        if (index >= handed) this.call.attach(entity.slot, table.id);
        table.start(entity.slot, valueOf(traits[index]));
        if (table.isHeard) (heard ??= new Set()).add(table);
      }
    } catch (error) {
      if (entity.isAlive()) this.call.discard(entity.slot);
      throw error;
    }
    if (heard) this.#announce(entity, heard);
    return entity;
  }

  add(entity: EntityHandle, traits: Added): void {
    for (const trait of traits) {
      const table = this.tableOf(trait);
      const value = valueOf(trait);
      if (!this.call.attach(entity.liveSlot(), table.id)) {
        if (value !== undefined) table.write(entity.slot, value);
        continue;
      }
      try {
        table.start(entity.slot, value);
      } catch (error) {
        if (entity.isAlive()) this.call.detach(entity.slot, table.id);
        throw error;
      }
      if (table.isHeard) this.call.announceAdded(entity.slot, table.id);
    }
  }

  #announce(entity: EntityHandle, tables: Iterable<Table>): void {
    const errors: unknown[] = [];
    for (const { id } of tables) {
      try {
        if (entity.isAlive()) this.call.announceAdded(entity.slot, id);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  /** Lets go of removed scratch values, once every removal listener has had them. */
  releaseScratch(): void {
    if (this.#released.length === 0 || this.instance.nested) return;
    for (const [table, slot] of this.#released.splice(0)) {
      if (!table.holds(slot)) for (const column of table.scratch) column[slot] = undefined;
    }
  }
}
