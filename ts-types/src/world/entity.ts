import type { InputOf, Trait, TraitWithValue, ValueOf } from "../define/trait.ts";
import { NO_SLOT } from "../generated/constants.ts";
import { entityRow } from "./rows.ts";
import type { Store } from "./store.ts";

/** What entities and worlds have alike: traits. */
export interface TraitHolder {
  has(trait: Trait): boolean;
  /** Adds traits, with values or with their defaults. One that it holds already takes the given fields. */
  add(...traits: readonly (Trait | TraitWithValue)[]): void;
  remove(...traits: readonly Trait[]): void;
  /** A copy of a trait's value, or `undefined` if it is not held. */
  get<T extends Trait>(trait: T): Readonly<ValueOf<T>> | undefined;
  /** Writes some fields of a trait that it holds. */
  set<T extends Trait>(trait: T, value: InputOf<T>): void;
  /** A live row of a trait that it holds: `entity.edit(BasketTrait).apples += 1`. */
  edit<T extends Trait>(trait: T): ValueOf<T>;
}

/** A handle that compares with `===`, and never comes back to life. */
export interface Entity extends TraitHolder {
  /** A serial that the room issues once. An entity that only a page has is negative. */
  readonly id: number;
  /** Its index in the arrays that `useStores` hands out, for as long as it lives. */
  readonly slot: number;
  isAlive(): boolean;
  /** Destroying it again does nothing. */
  destroy(): void;
}

/** An entity that was made with these traits, so reading them needs no check. */
export type EntityWith<Held extends Trait> = { get<T extends Held>(trait: T): Readonly<ValueOf<T>> } & Entity;

/** V8 leaves out a branch whose load has never run, and then need not allocate the copy that `get` gives. */
const ABSENT = { value: undefined };

export class EntityHandle implements Entity {
  readonly #store: Store;
  readonly slot: number;
  /** Tells it from the other entities that its slot has held. */
  readonly birth: number;
  #id: number;

  constructor(store: Store, slot: number, birth: number) {
    this.#store = store;
    this.slot = slot;
    this.birth = birth;
    this.#id = store.memory.ids[slot];
  }

  static storeOf(entity: EntityHandle): Store {
    return entity.#store;
  }

  get id(): number {
    // A page's entity takes the room's id when the two are bound.
    return this.isAlive() ? (this.#id = this.#store.memory.ids[this.slot]) : this.#id;
  }

  isAlive(): boolean {
    return this.#store.memory.births[this.slot] === this.birth;
  }

  liveSlot(): number {
    return this.isAlive() ? this.slot : NO_SLOT;
  }

  has(trait: Trait): boolean {
    return this.isAlive() && this.#store.tableOf(trait).holds(this.slot);
  }

  add(...traits: readonly (Trait | TraitWithValue)[]): void {
    this.#store.add(this, traits);
  }

  remove(...traits: readonly Trait[]): void {
    for (const trait of traits) {
      if (this.has(trait)) this.#store.call.remove(this.slot, this.#store.tableOf(trait).id);
    }
    this.#store.releaseScratch();
  }

  get<T extends Trait>(trait: T): Readonly<ValueOf<T>> | undefined {
    if (!this.isAlive()) return ABSENT.value;
    const table = this.#store.tableOf(trait);
    return table.holds(this.slot)
      ? (table.shape.copy(table, this.slot) as ValueOf<T> & object)
      : ABSENT.value;
  }

  set<T extends Trait>(trait: T, value: InputOf<T>): void {
    const table = this.#store.tableOf(trait);
    table.checkWritable(this.liveSlot());
    table.write(this.slot, value);
  }

  edit<T extends Trait>(trait: T): ValueOf<T> {
    const table = this.#store.tableOf(trait);
    table.checkWritable(this.liveSlot());
    return entityRow(table, this);
  }

  destroy(): void {
    if (!this.isAlive()) return;
    this.#store.call.destroy(this.slot);
    this.#store.releaseScratch();
  }

  toJSON(): number {
    return this.id;
  }

  toString(): string {
    return `entity ${this.id}`;
  }
}
