// The kinds of field that traits, events and commands are made of.
import { isPlainObject, StepwellError, wrongArgument } from "../errors.ts";
import type { Field as FieldSchema, Kind } from "../generated/bindings.ts";
import type { Entity } from "../world/entity.ts";
import type { Trait } from "./trait.ts";
import type { Given, JsonValue, Vec3, VectorLike } from "./values.ts";

declare const valueType: unique symbol;
declare const columnType: unique symbol;

/** What `integer`, `vector`, `list` and their kin give, for a trait, an event or a command. */
export class Field<Value = unknown> {
  declare readonly [valueType]: Value;
  readonly kind: Kind;
  readonly initial: unknown;

  constructor(kind: Kind, initial?: unknown) {
    this.kind = kind;
    this.initial = initial;
  }
}

/** A number whose column is half as wide as others. */
export interface NarrowField<Column> extends Field<number> {
  readonly [columnType]: Column;
}

/** A field, or the default of a number, boolean or text field. */
export type FieldLike = number | boolean | string | Field;
export type Fields = Readonly<Record<string, FieldLike>>;

export type FieldValue<Like> =
  Like extends Field<infer Value>
    ? Value
    : Like extends number
      ? number
      : Like extends boolean
        ? boolean
        : string;
export type FieldValues<Schema> = { -readonly [Key in keyof Schema]: FieldValue<Schema[Key]> };

function numberField(call: string, whole: boolean, min = -Infinity, max = Infinity): Field<number> {
  if (typeof min !== "number" || typeof max !== "number" || !(min <= max) || min === Infinity) {
    throw new StepwellError("bad-field", `${call}(${min}, ${max}) allows nothing: write ${call}(min, max)`);
  }
  const [low, high] = whole ? [Math.ceil(min), Math.floor(max)] : [min, max];
  return new Field({
    type: "number",
    whole,
    ...(low > -Infinity && { min: low }),
    ...(high < Infinity && { max: high }),
  });
}

/** A whole number from `min` to `max`. */
export const integer = (min?: number, max?: number): Field<number> => numberField("integer", true, min, max);

/** A finite number from `min` to `max`. */
export const number = (min?: number, max?: number): Field<number> => numberField("number", false, min, max);

/** JSON has no NaN or infinities, so those defaults cross by name. */
const spelled = (initial: number) =>
  typeof initial === "number" && !Number.isFinite(initial) ? String(initial) : initial;

/** A number with 7 digits, in half the memory. Loops over many of them run faster. */
export const float32 = (initial = 0): NarrowField<Float32Array> =>
  new Field({ type: "float32" }, spelled(initial)) as NarrowField<Float32Array>;

/** A whole number from 0 to 2³² − 1, in half the memory. */
export const uint32 = (initial = 0): NarrowField<Uint32Array> =>
  new Field({ type: "count" }, initial) as NarrowField<Uint32Array>;

export const boolean = (): Field<boolean> => new Field({ type: "boolean" });

/** Text of at most `maxLength` characters. */
export function text(maxLength: number): Field<string> {
  if (!Number.isInteger(maxLength) || maxLength < 1 || maxLength >= 2 ** 32) {
    throw wrongArgument("text(maxLength)", "a whole number above 0", maxLength);
  }
  return new Field({ type: "text", maxLength });
}

/** A vector, which is zero unless given a default. */
export function vector(initial?: VectorLike): Field<Vec3>;
export function vector(x: number, y: number, z: number): Field<Vec3>;
export function vector(...parts: [(VectorLike | number)?, number?, number?]): Field<Vec3> {
  const [first] = parts;
  const initial =
    typeof first === "number" ? parts : first && "x" in first ? [first.x, first.y, first.z] : first;
  return new Field({ type: "vector" }, initial);
}

type Choice = string | number;

/** One of some words or numbers, given as a list, as arguments or as an object's values. The first is the default. */
export function oneOf<const Value extends Choice>(...values: readonly Value[]): Field<Value>;
export function oneOf<const Value extends Choice>(
  values: readonly Value[] | Readonly<Record<string, Value>>,
  initial?: NoInfer<Value>,
): Field<Value>;
export function oneOf(...given: unknown[]): Field {
  const [first, second] = given;
  const listed = typeof first === "object" && first !== null;
  const values: unknown[] = Array.isArray(first) ? [...first] : listed ? enumValues(first) : given;
  if (!values.every((value): value is Choice => typeof value === "string" || Number.isFinite(value))) {
    throw new StepwellError("bad-field", `oneOf takes only words and numbers: write oneOf(["a", "b"])`);
  }
  if (values.length === 0 || new Set(values).size < values.length) {
    throw new StepwellError(
      "bad-field",
      `oneOf(${JSON.stringify(values)}) needs at least one value, and none twice`,
    );
  }
  return new Field({ type: "oneOf", values }, listed ? second : undefined);
}

/** A numeric TypeScript `enum` also maps each number back to its name. */
function enumValues(choices: object): unknown[] {
  const isReverse = ([key, value]: [string, unknown]) => Reflect.get(choices, String(value)) === Number(key);
  return Object.entries(choices).flatMap((entry) => (isReverse(entry) ? [] : [entry[1]]));
}

/** Another entity, read as `undefined` while it is dead or out of view. A command may ask that it holds a trait. */
export function entity(holding?: Trait): Field<Entity | undefined> {
  if (holding === undefined) return new Field({ type: "entity" });
  if (!holding.definition?.name) throw wrongArgument("entity(Trait)", "a trait made by defineTrait", holding);
  return new Field({ type: "entity", holding: holding.definition.name });
}

/** A list, read frozen and assigned whole. */
export function list<const Item extends FieldLike>(
  item: Item,
  initial?: readonly Given<FieldValue<Item>>[],
): Field<readonly FieldValue<Item>[]> {
  return new Field({ type: "list", item: fieldOf("list(field)", item).kind }, initial);
}

/** A record of fields, read frozen and assigned whole. */
export function record<const Schema extends Fields>(fields: Schema): Field<Readonly<FieldValues<Schema>>> {
  return new Field({ type: "record", fields: fieldSchemas("record", fields) });
}

/** Any JSON value, read frozen and assigned whole. It is null unless given a default. */
export function json(initial?: JsonValue): Field<JsonValue>;
export function json<Value>(initial: NoInfer<Value>): Field<Value>;
export function json<Value>(): Field<Value | null>;
export function json(initial?: unknown): Field {
  return new Field({ type: "json" }, initial);
}

function fieldOf(place: string, like: unknown): Field {
  if (like instanceof Field) return like;
  if (typeof like === "number") return new Field(number().kind, spelled(like));
  if (typeof like === "boolean") return new Field({ type: "boolean" }, like);
  if (typeof like === "string") return new Field({ type: "text" }, like);
  const kinds = "vector(), oneOf(), entity(), list(), record() or json()";
  throw wrongArgument(place, `a number, boolean or text as its default, or ${kinds}`, like);
}

export function fieldSchemas(owner: string, fields: unknown): FieldSchema[] {
  if (!isPlainObject(fields)) throw wrongArgument(owner, "an object of fields", fields);
  return Object.entries(fields).map(([name, like]) => {
    if (name === "__proto__" || name === "toJSON" || name.includes("\0")) {
      throw new StepwellError(
        "bad-field",
        `${owner} cannot have a field named ${JSON.stringify(name)}: rename it`,
      );
    }
    const { kind, initial } = fieldOf(`${owner}.${name}`, like);
    return { name, kind, default: initial ?? null };
  });
}
