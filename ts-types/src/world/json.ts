// Values that cross to Rust as JSON, which checks them against their fields, and back.
import { describeValue, isPlainObject } from "../errors.ts";
import type { Field, Kind } from "../generated/bindings.ts";
import { MAX_DEPTH } from "../generated/constants.ts";
import { EntityHandle } from "./entity.ts";
import type { Store } from "./store.ts";

/** Wraps what JSON cannot say, so that Rust can take an entity, or name the field that holds a NaN. */
const marked = (content: number | string) => ({ "\0": content });

function jsonOf(store: Store | undefined, value: unknown, parents: object[]): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : marked(String(value));
  if (typeof value === "string")
    return value.isWellFormed() ? value : marked("text with half a surrogate pair");
  if (value === undefined || value === null || typeof value === "boolean") return value;
  if (typeof value !== "object") return marked(describeValue(value));
  if (value instanceof EntityHandle) {
    if (!value.isAlive()) return null;
    return EntityHandle.storeOf(value) === store ? marked(value.id) : marked("an entity of another world");
  }
  if (parents.includes(value)) return marked("a value that contains itself");
  if (parents.length > MAX_DEPTH + 1) return null; // Rust refuses it for its depth.

  const inner = [...parents, value];
  if (Array.isArray(value)) return value.map((item) => jsonOf(store, item, inner));
  // A vector of any class, such as three.js's or a row's own.
  const fields = isPlainObject(value)
    ? Object.keys(value)
    : ["x", "y", "z", "w"].filter((axis) => axis in value);
  if (fields.length < 3 && !isPlainObject(value)) return marked(describeValue(value));
  return Object.fromEntries(fields.map((key) => [key, jsonOf(store, Reflect.get(value, key), inner)]));
}

export const toJson = (store: Store | undefined, value: unknown): string =>
  JSON.stringify(jsonOf(store, value, []) ?? null);

export function holdsEntities(kind: Kind): boolean {
  if (kind.type === "record") return kind.fields.some((field) => holdsEntities(field.kind));
  return kind.type === "list" ? holdsEntities(kind.item) : kind.type === "entity";
}

export function deepFreeze(value: unknown): unknown {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** A value as authors read it: frozen, with vectors as objects and entities as handles. */
export function revive(store: Store, kind: Kind, value: unknown): unknown {
  switch (kind.type) {
    case "entity":
      return value === null ? undefined : store.entityWithId(value as number);
    case "vector":
    case "vec3":
    case "rotation": {
      const [x, y, z, w] = value as number[];
      return Object.freeze(kind.type === "rotation" ? { x, y, z, w } : { x, y, z });
    }
    case "list":
      return Object.freeze((value as unknown[]).map((item) => revive(store, kind.item, item)));
    case "record":
      return value === null ? undefined : reviveFields(store, kind.fields, value);
    default:
      return deepFreeze(value);
  }
}

export function reviveFields(store: Store, fields: readonly Field[], value: unknown): unknown {
  const revived: Record<string, unknown> = {};
  for (const { name, kind } of fields) revived[name] = revive(store, kind, (value as typeof revived)[name]);
  return Object.freeze(revived);
}
