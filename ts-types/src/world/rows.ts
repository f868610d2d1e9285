// Live rows: objects whose fields read and write a table in place. They are closures, never `eval`.
import { StepwellError } from "../errors.ts";
import { Follower } from "../wasm/memory.ts";
import type { Access } from "./access.ts";
import type { Shape, Table } from "./table.ts";

/** Where a loop's row points. */
export class Cursor {
  /** Absent between loops. */
  table: Table | undefined;
  slot = 0;
  writable = false;
  /** Writable, with no witness to tell. */
  direct = false;
  readonly followers: Follower[] = [];
  readonly row: object;

  constructor(shape: Shape) {
    this.row = loopRow(this, shape.fields, shape.watched);
  }
}

function outsideLoop(): never {
  const fix = "copy its values out, or keep entity.edit(Trait)";
  throw new StepwellError("stale-row", `a loop's row lasts only as long as its callback: ${fix}`);
}

function readOnly(): never {
  throw new StepwellError("read-only-row", "readEach gives rows that cannot be written: use updateEach");
}

/** Writes one field of a row, or one part of the vector `whole`. */
function assign(table: Table, slot: number, field: Access, value: unknown, whole: Access | undefined): void {
  if (field.fits(value, table)) field.write(table, slot, value as never);
  else if (whole)
    table.patch(slot, { [whole.name]: { ...(whole.read(table, slot) as object), [field.name]: value } });
  else table.patch(slot, { [field.name]: value ?? null });
  table.wrote(slot);
}

function loopRow(cursor: Cursor, fields: readonly Access[], watched: boolean, whole?: Access): object {
  // A prototype of its own keeps the row a fast object, whose accessors can be inlined.
  const row = Object.create(Object.create(null) as object) as object;
  for (const field of fields) {
    Object.defineProperty(row, field.name, { enumerable: true, ...accessors(cursor, field, watched, whole) });
  }
  return Object.preventExtensions(row);
}

function accessors(cursor: Cursor, field: Access, watched: boolean, whole?: Access): PropertyDescriptor {
  const { read, parts, plain } = field;
  const set = (value: unknown) => {
    const table = cursor.table ?? outsideLoop();
    if (!cursor.writable) readOnly();
    assign(table, cursor.slot, field, value, whole);
  };
  if (parts) {
    const vector = loopRow(cursor, parts, watched, field);
    return { get: () => vector, set };
  }
  if (plain < 0) return { get: () => read(cursor.table ?? outsideLoop(), cursor.slot), set };

  const view = new Follower(plain);
  cursor.followers.push(view);
  // The engine's numbers and authors' have closures of their own, so that each meets one type of array.
  if (watched) {
    return {
      get: () => view.array[cursor.slot] ?? outsideLoop(),
      set(value: unknown) {
        if (typeof value !== "number" || !cursor.direct) return set(value);
        view.array[cursor.slot] = value;
        cursor.table!.touch(cursor.slot);
      },
    };
  }
  return {
    get: () => view.array[cursor.slot] ?? outsideLoop(),
    set(value: unknown) {
      if (typeof value === "number" && cursor.direct) view.array[cursor.slot] = value;
      else set(value);
    },
  };
}

const spareCursors = new WeakMap<Shape, Cursor[]>();

/** A row that no other loop is using, so a nested loop never moves its parent's. */
export function borrowCursor(table: Table, writable: boolean): Cursor {
  const cursor = spareCursors.get(table.shape)?.pop() ?? new Cursor(table.shape);
  cursor.table = table;
  cursor.writable = writable;
  cursor.direct = writable && table.store.witness?.watching !== true;
  table.views.follow(cursor.followers);
  return cursor;
}

export function returnCursor(cursor: Cursor): void {
  spareCursors.getOrInsertComputed(cursor.table!.shape, () => []).push(cursor);
  cursor.table!.views.unfollow();
  cursor.table = undefined;
  cursor.writable = cursor.direct = false;
}

/** Gives the slot of an entity while it lives, and then one that holds nothing. */
interface Placed {
  liveSlot(): number;
}

/** The row that `edit` gives. It stays with its entity, so each access checks that it still holds the trait. */
class EntityRow {
  readonly #table: Table;
  readonly #entity: Placed;

  constructor(table: Table, entity: Placed) {
    this.#table = table;
    this.#entity = entity;
  }

  static classOf(fields: readonly Access[], whole?: Access): typeof EntityRow {
    class Row extends EntityRow {}
    for (const field of fields) {
      const { read, parts } = field;
      const Vector = parts && EntityRow.classOf(parts, field);
      Object.defineProperty(Row.prototype, field.name, {
        enumerable: true,
        get(this: EntityRow) {
          const [table, slot] = [this.#table, this.#entity.liveSlot()];
          if (!table.holds(slot)) table.checkWritable(slot);
          return Vector ? new Vector(table, this.#entity) : read(table, slot);
        },
        set(this: EntityRow, value: unknown) {
          const [table, slot] = [this.#table, this.#entity.liveSlot()];
          table.checkWritable(slot);
          assign(table, slot, field, value, whole);
        },
      });
    }
    return Row;
  }

  toJSON(): object {
    const copy: Record<string, unknown> = {};
    for (const name in this) copy[name] = this[name];
    return copy;
  }
}

const rowClasses = new WeakMap<Shape, typeof EntityRow>();
const rowClassOf = (shape: Shape) => EntityRow.classOf(shape.fields);

export function entityRow(table: Table, entity: Placed): object {
  return new (rowClasses.getOrInsertComputed(table.shape, rowClassOf))(table, entity);
}
