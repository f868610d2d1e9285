// One trait in one world: reading and writing whole values.
import type { TraitDefinition } from "../define/trait.ts";
import { StepwellError, wrongArgument } from "../errors.ts";
import type { TableShape } from "../generated/bindings.ts";
import { SIGNAL } from "../generated/constants.ts";
import type { Lane, TableViews } from "../wasm/memory.ts";
import { type Access, accessTo, columnsOf, scratchAccess } from "./access.ts";
import { toJson } from "./json.ts";
import type { Store } from "./store.ts";

/** A trait's fields. Every world shares one, so an author's code meets one kind of row however many rooms run. */
export class Shape {
  readonly fields: readonly Access[];
  readonly byName: ReadonlyMap<string, Access>;
  /** Whether Rust must hear of writes, as it does for the engine's traits. */
  readonly watched: boolean;
  /** Reads a slot's whole value into a new object. */
  readonly copy: (table: Table, slot: number) => Record<string, unknown>;

  constructor({ schema, scratch }: TraitDefinition, { fields }: TableShape) {
    this.fields = scratch ? Object.keys(scratch).map(scratchAccess) : fields.map(accessTo);
    this.byName = new Map(this.fields.map((field) => [field.name, field]));
    this.watched = schema === undefined;
    this.copy = copier(this.fields);
  }
}

/** The first fields are written out one by one: a store that only ever meets one name costs next to nothing. */
function copier(fields: readonly Access[]): Shape["copy"] {
  const count = fields.length;
  const [name0, name1, name2, name3] = fields.map(({ name }) => name);
  const [read0, read1, read2, read3] = fields.map(({ read }) => read);
  return (table, slot) => {
    const value: Record<string, unknown> = {};
    if (count > 0) value[name0] = read0(table, slot);
    if (count > 1) value[name1] = read1(table, slot);
    if (count > 2) value[name2] = read2(table, slot);
    if (count > 3) value[name3] = read3(table, slot);
    for (let index = 4; index < count; index++) value[fields[index].name] = fields[index].read(table, slot);
    return value;
  };
}

const shapes = new WeakMap<TraitDefinition, Shape>();

export class Table {
  readonly store: Store;
  readonly definition: TraitDefinition;
  readonly id: number;
  readonly shape: Shape;
  readonly views: TableViews;
  readonly lanes: Lane[];
  /** By lane and slot, what was made of a held value, and that value's stamp. */
  readonly held: Map<number, { stamp: number; value: unknown }>[] = [];
  /** A scratch trait's values, by field and slot. */
  readonly scratch: unknown[][];
  /** How many `onAdd` listeners it has. */
  addListeners = 0;

  constructor(store: Store, definition: TraitDefinition) {
    const { name, schema } = definition;
    const described = schema ? store.call.takeInTrait(schema) : store.call.takeInEngineTrait(name);
    const widths = described.fields.flatMap(({ width, lanes }) => Array.from({ length: lanes }, () => width));
    this.store = store;
    this.definition = definition;
    this.id = described.id;
    this.shape = shapes.getOrInsertComputed(definition, () => new Shape(definition, described));
    this.views = store.memory.table(this.id, widths);
    this.lanes = this.views.lanes;
    this.scratch = Object.keys(definition.scratch ?? {}).map(() => []);
  }

  holds(slot: number): boolean {
    const { holders } = this.views;
    return slot >>> 5 < holders.length && (holders[slot >>> 5] & (1 << slot)) !== 0;
  }

  /** Follows a write in place. */
  wrote(slot: number): void {
    if (this.shape.watched) this.touch(slot);
    const { witness } = this.store;
    if (witness?.watching) witness.wrote(this, slot);
  }

  /** Tells Rust that a slot of one of its traits was written in place. */
  touch(slot: number): void {
    const { signals } = this.store.memory;
    this.views.touched[slot >>> 5] |= 1 << slot;
    signals[SIGNAL.touchedTables] |= 1 << this.id;
    if (slot < signals[SIGNAL.touchedFrom]) signals[SIGNAL.touchedFrom] = slot;
    if (slot >= signals[SIGNAL.touchedTo]) signals[SIGNAL.touchedTo] = slot + 1;
  }

  /** As `touch`, for slots in rising order. */
  touchAll(slots: Uint32Array): void {
    if (slots.length === 0) return;
    const { touched } = this.views;
    for (let index = 0; index < slots.length; index++) touched[slots[index] >>> 5] |= 1 << slots[index];
    this.touch(slots[0]);
    this.touch(slots[slots.length - 1]);
  }

  /** Throws Rust's reason unless the running code may write this slot. */
  checkWritable(slot: number): void {
    const focus = this.store.memory.signals[SIGNAL.focus];
    const allowed = focus === 0 || focus === slot + 1 || this.definition.scratch !== undefined;
    if (!allowed || !this.holds(slot)) this.store.call.checkHeld(slot, this.id);
  }

  /** What `useStores` hands out. */
  columns(): object {
    return (this.views.columns ??= columnsOf(this, this.shape.fields));
  }

  /** Whether anyone may be listening for entities that gain it. */
  get isHeard(): boolean {
    return this.addListeners > 0 || this.shape.watched;
  }

  /** Writes the first value of a slot that has just gained the trait. On an error, take the trait back. */
  start(slot: number, given: unknown): void {
    if (this.scratch.length > 0) this.#startScratch(slot, given);
    if (given === undefined) return;
    const rest = this.#sift(slot, given, true);
    if (rest) this.patch(slot, rest);
    this.wrote(slot);
  }

  /** Writes the given fields: all of them, or on an error none. */
  write(slot: number, given: unknown): void {
    const rest = this.#sift(slot, given, false);
    if (rest) this.patch(slot, rest);
    this.#sift(slot, given, true);
    this.wrote(slot);
  }

  /** Gives the changes that only Rust can judge, and with `store` writes the others in place. */
  #sift(slot: number, given: unknown, store: boolean): Record<string, unknown> | undefined {
    if (typeof given !== "object" || given === null || Array.isArray(given)) {
      throw wrongArgument(this.definition.name || "A scratch trait", "an object of its fields", given);
    }
    const changes = given as Record<string, unknown>;
    const { fields, byName } = this.shape;
    let rest: Record<string, unknown> | undefined;
    let index = 0;
    for (const name in changes) {
      const value = changes[name];
      // Most values list their fields in the order of the trait's.
      const field = index < fields.length && fields[index].name === name ? fields[index] : byName.get(name);
      index++;
      if (field !== undefined && field.plain >= 0 && typeof value === "number") {
        if (store) this.lanes[field.plain][slot] = value;
      } else if (field?.fits(value, this)) {
        if (store) field.write(this, slot, value as never);
      } else {
        (rest ??= Object.create(null) as Record<string, unknown>)[name] = value;
      }
    }
    return rest;
  }

  /** Has Rust judge and store fields that cannot be written in place. */
  patch(slot: number, changes: Record<string, unknown>): void {
    if (!this.definition.scratch) return this.store.call.patch(slot, this.id, toJson(this.store, changes));
    const known = Object.keys(this.definition.scratch).join(", ") || "none";
    throw new StepwellError(
      "unknown-field",
      `this scratch trait has no field "${Object.keys(changes)[0]}": it has ${known}`,
    );
  }

  #startScratch(slot: number, given: unknown): void {
    Object.entries(this.definition.scratch ?? {}).forEach(([name, initial], index) => {
      const makes = typeof initial === "function" && !(name in Object(given));
      const column = this.scratch[index];
      while (column.length < slot) column.push(undefined); // A gap would make it a dictionary.
      column[slot] = makes ? (initial as () => unknown)() : initial;
    });
  }
}
