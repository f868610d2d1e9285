// A query's results in one world, and the loops over them.
import type { Query, ReadRows, Rows, Stores, Term } from "../define/query.ts";
import { SIGNAL } from "../generated/constants.ts";
import type { Entity } from "./entity.ts";
import { borrowCursor, type Cursor, returnCursor } from "./rows.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

/**
 * The entities that matched when the query ran. One that has since been destroyed, or no longer matches,
 * is passed over. In a predicted system on a page, iteration, `updateEach` and `useStores` visit only the
 * character that the page predicts.
 */
export interface QueryResult<Terms extends readonly Term[] = readonly Term[]> extends Iterable<Entity> {
  readonly length: number;
  /** Gives each entity's rows to read: one for each trait that has fields. They last one callback. */
  readEach(callback: (rows: ReadRows<Terms>, entity: Entity) => void): void;
  /** As `readEach`, with rows that write in place. */
  updateEach(callback: (rows: Rows<Terms>, entity: Entity) => void): void;
  /** Gives the typed arrays themselves, and the slots to index them by. Neither outlasts the callback. */
  useStores(callback: (columns: Stores<Terms>, slots: Uint32Array) => void): void;
}

const NO_CURSOR = { slot: 0 };

/** One query in one world. */
export class LiveQuery {
  readonly store: Store;
  /** What Rust knows it by. */
  readonly id: number;
  readonly rowTables: Table[];
  readonly #all: Table[];
  readonly #none: Table[];
  readonly #any: Table[][];
  #revision = -1;
  #latest: Matches | undefined;

  constructor(store: Store, { all, none, any }: Query) {
    const tables = (definitions: Readonly<Query["all"]>) =>
      definitions.map((definition) => store.tableOf({ definition }));
    const ids = (each: Table[]) => each.map(({ id }) => id);
    this.store = store;
    [this.#all, this.#none, this.#any] = [tables(all), tables(none), any.map(tables)];
    this.rowTables = this.#all.filter(({ definition }) => !definition.isTag);
    this.id = store.call.takeInQuery({ all: ids(this.#all), none: ids(this.#none), any: this.#any.map(ids) });
  }

  run(): Matches {
    const { instance, memory, call } = this.store;
    instance.checkFree();
    const structure = memory.signals[SIGNAL.structure];
    if (this.#latest?.structure === structure) return this.#latest;
    call.querySlots(this.id);
    const { answer } = memory;
    const same = answer[0] === this.#revision;
    const slots = same ? this.#latest!.slots : new Uint32Array(memory.buffer, answer[1], answer[2]).slice();
    this.#revision = answer[0];
    return (this.#latest = new Matches(this, slots, structure, answer[3]));
  }

  matches(slot: number): boolean {
    for (const table of this.#all) if (!table.holds(slot)) return false;
    for (const table of this.#none) if (table.holds(slot)) return false;
    return this.#any.every((group) => group.some((table) => table.holds(slot)));
  }
}

export class Matches implements QueryResult {
  readonly #query: LiveQuery;
  /** In ascending order, and never written. */
  readonly slots: Uint32Array;
  /** The structure signal when the query ran. While it stands, every slot still matches. */
  readonly structure: number;
  readonly #lastBirth: number;

  constructor(query: LiveQuery, slots: Uint32Array, structure: number, lastBirth: number) {
    this.#query = query;
    this.slots = slots;
    this.structure = structure;
    this.#lastBirth = lastBirth;
  }

  get length(): number {
    return this.slots.length;
  }

  /** Whether a slot still has the entity that matched, and it still does. */
  #stands(slot: number): boolean {
    const { memory } = this.#query.store;
    if (memory.signals[SIGNAL.structure] === this.structure) return true;
    const birth = memory.births[slot];
    return birth > 0 && birth <= this.#lastBirth && this.#query.matches(slot);
  }

  /** The slots that the running system may change. */
  #inFocus(): Uint32Array {
    const { instance, memory } = this.#query.store;
    instance.checkRunning();
    const focus = memory.signals[SIGNAL.focus];
    if (focus === 0) return this.slots;
    const at = this.slots.indexOf(focus - 1);
    return at < 0 ? this.slots.subarray(0, 0) : this.slots.subarray(at, at + 1);
  }

  *[Symbol.iterator](): Iterator<Entity> {
    for (const slot of this.#inFocus()) if (this.#stands(slot)) yield this.#query.store.entityAt(slot);
  }

  readEach(callback: (rows: never, entity: Entity) => void): void {
    this.#query.store.instance.checkRunning();
    this.#each(this.slots, false, callback);
  }

  updateEach(callback: (rows: never, entity: Entity) => void): void {
    this.#each(this.#inFocus(), true, callback);
  }

  #each(slots: Uint32Array, writable: boolean, callback: (rows: never, entity: Entity) => void): void {
    if (slots.length === 0) return;
    const { store, rowTables } = this.#query;
    // Pushed, not mapped: `map` gives another kind of array once it is optimised, and undoes the loop's own.
    const cursors: Cursor[] = [];
    const rows: object[] = [];
    for (const table of rowTables) {
      const cursor = borrowCursor(table, writable);
      cursors.push(cursor);
      rows.push(cursor.row);
    }
    store.memory.signals[SIGNAL.loops]++;
    try {
      this.#visit(slots, cursors, rows as never, callback);
    } finally {
      store.memory.signals[SIGNAL.loops]--;
      for (const cursor of cursors) returnCursor(cursor);
    }
  }

  #visit(
    slots: Uint32Array,
    cursors: Cursor[],
    rows: never,
    callback: (rows: never, entity: Entity) => void,
  ): void {
    const { store } = this.#query;
    const { memory } = store;
    const { structure } = this;
    // Most queries have one row or two, which then need no loop of their own.
    const [first = NO_CURSOR, second = first] = cursors;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index];
      if (memory.signals[SIGNAL.structure] !== structure && !this.#stands(slot)) continue;
      first.slot = second.slot = slot;
      for (let row = 2; row < cursors.length; row++) cursors[row].slot = slot;
      callback(rows, store.entityAt(slot));
    }
  }

  useStores(callback: (columns: never, slots: Uint32Array) => void): void {
    const { store, rowTables } = this.#query;
    const stale = store.memory.signals[SIGNAL.structure] !== this.structure;
    const slots = stale ? this.#inFocus().filter((slot) => this.#stands(slot)) : this.#inFocus();
    const columns = rowTables.map((table) => table.columns()) as never;
    store.instance.pins++;
    try {
      callback(columns, slots);
    } finally {
      store.instance.pins--;
      for (const table of rowTables) if (table.shape.watched) table.touchAll(slots);
      if (store.witness?.watching) for (const table of rowTables) for (const slot of slots) table.wrote(slot);
    }
  }
}
