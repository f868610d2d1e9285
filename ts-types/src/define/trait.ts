// Traits: the pieces of state that an entity or a world holds.
import { checkKeys, isPlainObject, StepwellError, wrongArgument } from "../errors.ts";
import type { Audience, Schema } from "../generated/bindings.ts";
import type { Entity } from "../world/entity.ts";
import { type Fields, fieldSchemas, type FieldValues, type NarrowField } from "./fields.ts";
import { checkName, Registry } from "./registry.ts";
import type { ColumnsOf, GivenFields } from "./values.ts";

declare const types: unique symbol;

/** What every world knows a trait by. */
export interface TraitDefinition {
  /** Counts the traits of this process, so a world finds its table without a search. */
  readonly key: number;
  /** Empty for a scratch trait. */
  readonly name: string;
  readonly isTag: boolean;
  /** Absent for one of the engine's, which Rust declares. */
  readonly schema: Schema | undefined;
  /** A scratch trait's fields: each a default, or a function that makes one. */
  readonly scratch: Readonly<Record<string, unknown>> | undefined;
}

/** A trait with its first value, for `spawn` and `add`. */
export interface TraitWithValue {
  readonly definition: TraitDefinition;
  readonly value: unknown;
}

export interface Trait<Value = unknown, Columns = unknown, Input = never> {
  (value?: Input): TraitWithValue;
  readonly definition: TraitDefinition;
  readonly [types]: { value: Value; columns: Columns };
}

/** A trait whose fields are numbers, vectors and the other kinds that the engine stores. */
export type StoredTrait<Value, Numbers = Float64Array> = Trait<
  Value,
  ColumnsOf<Value, Numbers>,
  GivenFields<Value>
>;
/** A trait with no fields. */
export type Tag = Trait<Record<never, never>, Record<never, never>, undefined>;

export type ValueOf<T extends Trait> = T[typeof types]["value"];
export type ColumnsOfTrait<T extends Trait> = T[typeof types]["columns"];
export type InputOf<T extends Trait> = T extends (value?: infer Input) => unknown ? Input : never;

export interface AudienceOptions {
  /** Only the room and the page of the player whose character holds it get it. */
  readonly ownerOnly?: boolean;
  /** It never leaves the room. */
  readonly serverOnly?: boolean;
}

export interface TraitOptions<
  Key extends string = string,
  Entities extends Key = Key,
> extends AudienceOptions {
  /** Fields that hold an entity, as if each were `entity()`. */
  readonly entities?: readonly Entities[];
  /** The step in which other players' pages receive a number or vector, such as `{ heat: 0.1 }`. */
  readonly precision?: { readonly [Field in Key]?: number };
}

export const traits = new Registry<Trait>("trait");
let keys = 0;

function makeTrait<T extends Trait>(parts: Omit<TraitDefinition, "key">): T {
  const { name, isTag, schema, scratch } = parts;
  const definition = { key: keys++, name, isTag, schema, scratch };
  // A computed key gives the function the trait's name.
  const made = { [name]: (value?: unknown): TraitWithValue => ({ definition, value }) }[name];
  return Object.assign(made, { definition }) as unknown as T;
}

export function audienceOf(name: string, { ownerOnly, serverOnly }: AudienceOptions): Audience {
  if (ownerOnly && serverOnly) {
    throw new StepwellError("bad-option", `${name} is both ownerOnly and serverOnly: keep one`);
  }
  return serverOnly ? "server" : ownerOnly ? "owner" : "everyone";
}

type WithEntities<Value, Entities> = [Entities] extends [never]
  ? Value
  : { [Key in keyof Value]: Key extends Entities ? Entity | undefined : Value[Key] };

type Narrowed<Schema, Columns> = {
  [Key in keyof Columns]: Schema[Key & keyof Schema] extends NarrowField<infer Column>
    ? Column
    : Columns[Key];
};
type Declared<Schema, Value> = [Extract<Schema[keyof Schema], NarrowField<unknown>>] extends [never]
  ? StoredTrait<Value>
  : Trait<Value, Narrowed<Schema, ColumnsOf<Value>>, GivenFields<Value>>;

/** Defines a trait, once, at module scope. It is dumped, hashed, streamed and rewound. With no fields it is a tag. */
export function defineTrait(name: string, fields?: undefined, options?: AudienceOptions): Tag;
export function defineTrait<const Schema extends Fields, Entities extends keyof Schema & string = never>(
  name: string,
  fields: Schema,
  options?: TraitOptions<keyof Schema & string, Entities>,
): Declared<Schema, WithEntities<FieldValues<Schema>, Entities>>;
export function defineTrait(name: string, declared: Fields = {}, options: TraitOptions = {}): Trait {
  checkName("defineTrait", name);
  return defineTraitAs(defineTrait, name, declared, options);
}

/** Defines a trait on behalf of `callee`, so that an error about its name points at that call. */
export function defineTraitAs(
  callee: (...parameters: never) => unknown,
  name: string,
  declared: Fields,
  options: TraitOptions,
): Trait {
  checkKeys(`The options of ${name}`, options, ["ownerOnly", "serverOnly", "entities", "precision"]);
  const fields = fieldSchemas(name, declared);
  const fieldNamed = (option: string, key: string) => {
    const field = fields.find((each) => each.name === key);
    if (field) return field;
    throw new StepwellError("unknown-field", `${name} has no field "${key}": take it out of ${option}`);
  };
  for (const key of options.entities ?? []) {
    const field = fieldNamed("entities", key);
    if (field.kind.type !== "list") Object.assign(field, { kind: { type: "entity" }, default: null });
    else field.kind = { type: "list", item: { type: "entity" } };
  }
  for (const [key, precision] of Object.entries(options.precision ?? {})) {
    const field = fieldNamed("precision", key);
    if (
      !["number", "float32", "vector"].includes(field.kind.type) ||
      !(Number.isFinite(precision) && precision! > 0)
    ) {
      throw wrongArgument(
        `The precision of ${name}.${key}`,
        "a number or vector field, and a step above 0",
        precision,
      );
    }
    field.precision = precision;
  }
  const schema: Schema = { name, fields, audience: audienceOf(name, options) };
  return traits.define(callee, schema, () =>
    makeTrait({ name, isTag: fields.length === 0, schema, scratch: undefined }),
  );
}

type ScratchValues<Schema> = {
  [Key in keyof Schema]: Schema[Key] extends () => infer Made ? Made : Schema[Key];
};
type ScratchTrait<Value> = Trait<Value, { readonly [Key in keyof Value]: Value[Key][] }, Partial<Value>>;

/**
 * Makes scratch state, which is never dumped, hashed or streamed and may hold any JavaScript value.
 * A function in the schema makes each entity's own default: `trait({ path: () => new Path() })`.
 */
export function trait(): Tag;
export function trait<Schema extends object>(fields: Schema): ScratchTrait<ScratchValues<Schema>>;
export function trait(scratch: object = {}): Trait {
  if (!isPlainObject(scratch))
    throw wrongArgument("trait", "an object of fields, as in trait({ mesh: null })", scratch);
  const schema: Schema = { name: "", fields: [], audience: "local" };
  return makeTrait({ name: "", isTag: Object.keys(scratch).length === 0, schema, scratch });
}

/** A trait that Rust declares. Its numbers are as wide as Rust made them. */
export type EngineTrait<Value> = StoredTrait<Value, Float32Array | Float64Array | Uint32Array>;

export const engineTrait = <Value>(name: string): EngineTrait<Value> =>
  makeTrait({ name, isTag: false, schema: undefined, scratch: undefined });

export const engineTag = (name: string): Tag =>
  makeTrait({ name, isTag: true, schema: undefined, scratch: undefined });
