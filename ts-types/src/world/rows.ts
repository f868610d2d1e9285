// Live rows: objects whose fields read and write a table in place. They are closures, never `eval`.
import { StepwellError } from "../errors.ts";
import type { Access } from "./access.ts";
import type { Shape, Table } from "./table.ts";

/** Where a loop's row points. */
export class Cursor {
  /** Absent between loops. */
  table: Table | undefined;
  slot = 0;
  writable = false;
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

/** Has Rust judge a value that does not plainly fit. A part of a vector goes with the rest of it. */
function patch(table: Table, slot: number, field: Access, value: unknown, whole: Access | undefined): void {
  const given = value === undefined ? null : value;
  const { name } = whole ?? field;
  table.patch(slot, {
    [name]: whole ? { ...(whole.read(table, slot) as object), [field.name]: given } : given,
  });
}

function loopRow(cursor: Cursor, fields: readonly Access[], watched: boolean, whole?: Access): object {
  // A prototype of its own keeps the row a fast object, whose accessors can be inlined.
  const row = Object.create(Object.create(null) as object) as object;
  for (const field of fields) {
    const { read, fits, write, parts } = field;
    const vector = parts && loopRow(cursor, parts, watched, field);
    Object.defineProperty(row, field.name, {
      enumerable: true,
      get: vector ? () => vector : () => read(cursor.table ?? outsideLoop(), cursor.slot),
      set(value: never) {
        const table = cursor.table ?? outsideLoop();
        if (!cursor.writable) readOnly();
        if (fits(value, table)) write(table, cursor.slot, value);
        else patch(table, cursor.slot, field, value, whole);
        if (watched) table.touch(cursor.slot);
      },
    });
  }
  return Object.preventExtensions(row);
}

const spareCursors = new WeakMap<Shape, Cursor[]>();

/** A row that no other loop is using, so a nested loop never moves its parent's. */
export function borrowCursor(table: Table, writable: boolean): Cursor {
  const cursor = spareCursors.get(table.shape)?.pop() ?? new Cursor(table.shape);
  cursor.table = table;
  cursor.writable = writable;
  return cursor;
}

export function returnCursor(cursor: Cursor): void {
  spareCursors.getOrInsertComputed(cursor.table!.shape, () => []).push(cursor);
  cursor.table = undefined;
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

  static classOf(fields: readonly Access[], watched: boolean, whole?: Access): typeof EntityRow {
    class Row extends EntityRow {}
    for (const field of fields) {
      const { read, fits, write, parts } = field;
      const Vector = parts && EntityRow.classOf(parts, watched, field);
      Object.defineProperty(Row.prototype, field.name, {
        enumerable: true,
        get(this: EntityRow) {
          const [table, slot] = [this.#table, this.#entity.liveSlot()];
          if (!table.holds(slot)) table.checkWritable(slot);
          return Vector ? new Vector(table, this.#entity) : read(table, slot);
        },
        set(this: EntityRow, value: never) {
          const [table, slot] = [this.#table, this.#entity.liveSlot()];
          table.checkWritable(slot);
          if (fits(value, table)) write(table, slot, value);
          else patch(table, slot, field, value, whole);
          if (watched) table.touch(slot);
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
const rowClassOf = (shape: Shape) => EntityRow.classOf(shape.fields, shape.watched);

export function entityRow(table: Table, entity: Placed): object {
  return new (rowClasses.getOrInsertComputed(table.shape, rowClassOf))(table, entity);
}
