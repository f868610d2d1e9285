// How each kind of field is read from its lanes and written to them, with no call into wasm.
import type { FieldShape } from "../generated/bindings.ts";
import { MAX_COORDINATE } from "../generated/constants.ts";
import { EntityHandle } from "./entity.ts";
import { holdsEntities, revive } from "./json.ts";
import type { Table } from "./table.ts";

export interface Access {
  readonly name: string;
  readonly read: (table: Table, slot: number) => unknown;
  /** Whether a value is plainly good. Rust judges any other, and stores it or words the refusal. */
  readonly fits: (value: unknown, table: Table) => boolean;
  /** Stores a value that fits. */
  readonly write: (table: Table, slot: number, value: never) => void;
  /** What `useStores` hands out for it. */
  readonly column: (table: Table) => unknown;
  /** A vector's x, y and z, or a rotation's four. */
  readonly parts: readonly Access[] | undefined;
  /** Its lane, if it takes any number and reads as that number. Otherwise -1. */
  readonly plain: number;
}

type Reads = Pick<Access, "read" | "fits" | "write">;

const isNumber = (value: unknown) => typeof value === "number";
const never = () => false;

export function accessTo(field: FieldShape): Access {
  const { name, lane, lanes, width } = field;
  if (lanes > 1) return vectorAccess(field);
  const { read, fits, write } = width === "held" ? held(field) : scalar(field);
  return {
    name,
    read,
    fits,
    write,
    column: (table) => (width === "held" ? undefined : table.lanes[lane]),
    parts: undefined,
    plain: fits === isNumber ? lane : -1,
  };
}

export const columnsOf = (table: Table, fields: readonly Access[]): object =>
  Object.freeze(Object.fromEntries(fields.map(({ name, column }) => [name, column(table)])));

function numeric(lane: number, fits: Access["fits"]): Reads {
  return {
    read: (table, slot) => table.lanes[lane][slot],
    write: (table, slot, value: number) => void (table.lanes[lane][slot] = value),
    fits,
  };
}

function scalar({ kind, lane }: FieldShape): Reads {
  switch (kind.type) {
    case "boolean":
      return {
        read: (table, slot) => table.lanes[lane][slot] !== 0,
        write: (table, slot, value: boolean) => void (table.lanes[lane][slot] = value ? 1 : 0),
        fits: (value) => typeof value === "boolean",
      };
    case "oneOf":
      return {
        read: (table, slot) => kind.values[table.lanes[lane][slot]] ?? kind.values[0],
        write: (table, slot, value: string) => void (table.lanes[lane][slot] = kind.values.indexOf(value)),
        fits: (value) => kind.values.includes(value as string),
      };
    case "entity":
      return {
        read: (table, slot) => table.store.entityWithId(table.lanes[lane][slot]),
        write: (table, slot, value?: EntityHandle) =>
          void (table.lanes[lane][slot] = value?.isAlive() ? value.id : 0),
        fits: (value, { store }) =>
          value === undefined || (value instanceof EntityHandle && EntityHandle.storeOf(value) === store),
      };
    case "number":
      return numeric(lane, kind.whole || kind.min !== undefined || kind.max !== undefined ? never : isNumber);
    case "float32":
      return numeric(lane, isNumber);
    case "float":
      return numeric(lane, (value) => isNumber(value) && !Number.isNaN(value));
    default:
      return numeric(lane, (value) => isNumber(value) && value >>> 0 === value);
  }
}

function vectorAccess({ name, kind, lane, lanes }: FieldShape): Access {
  const axes = ["x", "y", "z", "w"].slice(0, lanes);
  const parts = axes.map((axis, index): Access => {
    const { read, fits, write } = numeric(lane + index, isNumber);
    const column = (table: Table) => table.lanes[lane + index];
    return { name: axis, read, fits, write, column, parts: undefined, plain: lane + index };
  });
  const limit = kind.type === "vector" ? Number.MAX_VALUE : MAX_COORDINATE;
  const inRange = (part: unknown) => isNumber(part) && Math.abs(part) <= limit;
  const part = (value: Record<string, number>, index: number) =>
    (Array.isArray(value) ? value[index] : value[axes[index]]) as number;
  return {
    name,
    read({ lanes: all }, slot) {
      const [x, y, z] = [all[lane][slot], all[lane + 1][slot], all[lane + 2][slot]];
      return lanes === 3 ? { x, y, z } : { x, y, z, w: all[lane + 3][slot] };
    },
    fits(value) {
      if (typeof value !== "object" || value === null || (Array.isArray(value) && value.length !== lanes))
        return false;
      let size = 0;
      for (let index = 0; index < lanes; index++) {
        const each = part(value as Record<string, number>, index);
        if (!inRange(each)) return false;
        size += Math.abs(each);
      }
      return lanes === 3 || size > 0.01;
    },
    write(table, slot, value: Record<string, number>) {
      for (let index = 0; index < lanes; index++) table.lanes[lane + index][slot] = part(value, index);
    },
    column: (table) => columnsOf(table, parts),
    parts,
    plain: -1,
  };
}

/** Rust holds the value. What was last made of it is kept until its stamp changes. */
function held({ kind, lane }: FieldShape): Reads {
  // An entity may die while the value stays the same, so those are looked up on every read.
  const live = holdsEntities(kind);
  return {
    read(table, slot) {
      const { store, id } = table;
      store.instance.checkFree();
      const stamp = table.lanes[lane][slot];
      const cache = (table.held[lane] ??= new Map());
      let cached = cache.get(slot);
      if (cached?.stamp !== stamp) {
        const value: unknown = JSON.parse(store.call.readHeld(slot, id, lane));
        if (value === null && kind.type !== "json") return undefined; // The entity has lost the trait.
        cache.set(slot, (cached = { stamp, value: live ? value : revive(store, kind, value) }));
      }
      return live ? revive(store, kind, cached.value) : cached.value;
    },
    fits: never,
    write() {},
  };
}

/** A scratch trait's field, which lives in a plain array. */
export function scratchAccess(name: string, index: number): Access {
  return {
    name,
    read: (table, slot) => table.scratch[index][slot],
    fits: () => true,
    write: (table, slot, value) => void (table.scratch[index][slot] = value),
    column: (table) => table.scratch[index],
    parts: undefined,
    plain: -1,
  };
}
