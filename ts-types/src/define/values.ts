// The types of a field's value: as it is read, as it may be given, and as its columns hold it.
import type { Entity } from "../world/entity.ts";

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Quat extends Vec3 {
  w: number;
}

/** `[x, y, z]` or `{ x, y, z }`, so a three.js `Vector3` will do. */
export type VectorLike = readonly number[] | Readonly<Vec3>;
/** `[x, y, z, w]` or `{ x, y, z, w }`, so a three.js `Quaternion` will do. */
export type RotationLike = readonly number[] | Readonly<Quat>;

export type JsonValue =
  | string
  | number
  | boolean
  | null
  | readonly JsonValue[]
  | { readonly [key: string]: JsonValue | undefined };

type Scalar = string | number | boolean | null | undefined | Entity;
type IsJson<Value> = [JsonValue] extends [Value] ? true : false;
type Is<Value, Shape> = Value extends Shape ? (keyof Value extends keyof Shape ? true : false) : false;

/** What may be given for a value: any form of a vector, and a record with fields left to their defaults. */
export type Given<Value> =
  IsJson<Value> extends true
    ? Value
    : Value extends Scalar
      ? Value
      : Is<Value, Quat> extends true
        ? RotationLike
        : Is<Value, Vec3> extends true
          ? VectorLike
          : Value extends readonly (infer Item)[]
            ? readonly Given<Item>[]
            : GivenFields<Value>;

export type GivenFields<Fields> = { readonly [Key in keyof Fields]?: Given<Fields[Key]> };

/** The typed arrays of a trait, each indexed by slot. Text, lists, records and JSON have none. */
export type ColumnsOf<Fields, Numbers = Float64Array> = {
  readonly [Key in keyof Fields as [ColumnOf<Fields[Key], Numbers>] extends [never] ? never : Key]: ColumnOf<
    Fields[Key],
    Numbers
  >;
};

type ColumnOf<Value, Numbers> = [Value] extends [Entity | undefined]
  ? Float64Array
  : [Value] extends [number]
    ? number extends Value
      ? Numbers
      : Uint32Array
    : [Value] extends [string | boolean]
      ? string extends Value
        ? never
        : Uint32Array
      : [Value] extends [Vec3]
        ? { readonly [Axis in keyof Value]: Numbers }
        : never;
