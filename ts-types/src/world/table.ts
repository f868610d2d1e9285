// One trait in one world: reading and writing whole values.
import type { TraitDefinition } from "../define/trait.ts";
import { StepwellError, wrongArgument } from "../errors.ts";
import type { TableShape } from "../generated/bindings.ts";
import { SIGNAL } from "../generated/constants.ts";
import type { Lane, TableViews } from "../wasm/memory.ts";
import { type Access, accessTo, scratchAccess } from "./access.ts";
import { toJson } from "./json.ts";
import type { Store } from "./store.ts";

/** A trait's fields. Every world shares one, so an author's code meets one kind of row however many rooms run. */
export class Shape {
  readonly fields: readonly Access[];
  readonly byName: ReadonlyMap<string, Access>;
  /** Whether Rust must hear of writes, as it does for the engine's traits. */
  readonly watched: boolean;
  /** An object with every field, which is quicker to copy than to build. */
  readonly blank: Record<string, unknown>;

  constructor({ schema, scratch }: TraitDefinition, { fields }: TableShape) {
    this.fields = scratch ? Object.keys(scratch).map(scratchAccess) : fields.map(accessTo);
    this.byName = new Map(this.fields.map((field) => [field.name, field]));
    this.watched = schema === undefined;
    this.blank = Object.fromEntries(this.fields.map(({ name }) => [name, undefined]));
  }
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

  /** Tells Rust that a slot of one of its traits was written in place. */
  touch(slot: number): void {
    const { signals } = this.store.memory;
    this.views.touched[slot >>> 5] |= 1 << slot;
    if (slot < signals[SIGNAL.touchedFrom]) signals[SIGNAL.touchedFrom] = slot;
    if (slot >= signals[SIGNAL.touchedTo]) signals[SIGNAL.touchedTo] = slot + 1;
  }

  /** Throws Rust's reason unless the running code may write this slot. */
  checkWritable(slot: number): void {
    const focus = this.store.memory.signals[SIGNAL.focus];
    const allowed = focus === 0 || focus === slot + 1 || this.definition.scratch !== undefined;
    if (!allowed || !this.holds(slot)) this.store.call.checkHeld(slot, this.id);
  }

  read(slot: number): Record<string, unknown> {
    const { fields, blank } = this.shape;
    const value = { ...blank };
    for (let index = 0; index < fields.length; index++)
      value[fields[index].name] = fields[index].read(this, slot);
    return value;
  }

  /** What `useStores` hands out. */
  columns(): Record<string, unknown> {
    const columns = { ...this.shape.blank };
    for (const field of this.shape.fields) columns[field.name] = field.column(this);
    return columns;
  }

  /** Writes the given fields: all of them, or on an error none. */
  write(slot: number, given: unknown): void {
    if (typeof given !== "object" || given === null || Array.isArray(given)) {
      throw wrongArgument(this.definition.name || "A scratch trait", "an object of its fields", given);
    }
    const changes = given as Record<string, never>;
    const { byName, watched } = this.shape;
    let rest: Record<string, unknown> | undefined;
    for (const name in changes) {
      if (!byName.get(name)?.fits(changes[name], this))
        (rest ??= Object.create(null) as Record<string, unknown>)[name] = changes[name];
    }
    if (rest) this.patch(slot, rest);
    for (const name in changes) {
      if (rest === undefined || !(name in rest)) byName.get(name)!.write(this, slot, changes[name]);
    }
    if (watched) this.touch(slot);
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

  /** Gives a slot that has just gained a scratch trait its defaults. */
  startScratch(slot: number, given: unknown): void {
    Object.entries(this.definition.scratch ?? {}).forEach(([name, initial], index) => {
      const makes = typeof initial === "function" && !(name in Object(given));
      const column = this.scratch[index];
      while (column.length < slot) column.push(undefined); // A gap would make it a dictionary.
      column[slot] = makes ? (initial as () => unknown)() : initial;
    });
  }
}
