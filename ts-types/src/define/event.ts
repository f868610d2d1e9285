import { checkKeys } from "../errors.ts";
import type { Schema } from "../generated/bindings.ts";
import { type Fields, fieldSchemas, type FieldValues } from "./fields.ts";
import { checkName, Registry } from "./registry.ts";
import { audienceOf, type AudienceOptions } from "./trait.ts";

declare const valueType: unique symbol;

/** A kind of thing that happens to an entity. */
export class GameEvent<Value = unknown> {
  declare readonly [valueType]: Value;
  readonly name: string;
  /** Absent for one of the engine's, which Rust declares. */
  readonly schema: Schema | undefined;

  constructor(name: string, schema?: Schema) {
    this.name = name;
    this.schema = schema;
  }
}

export const events = new Registry<GameEvent>("event");

/** Defines an event, once, at module scope. Its fields are a trait's. */
export function defineEvent<const Declared extends Fields = Record<never, never>>(
  name: string,
  fields?: Declared,
  options: AudienceOptions = {},
): GameEvent<FieldValues<Declared>> {
  checkName("defineEvent", name);
  checkKeys(`The options of ${name}`, options, ["ownerOnly", "serverOnly"]);
  const schema = { name, fields: fieldSchemas(name, fields ?? {}), audience: audienceOf(name, options) };
  return events.define(defineEvent, schema, () => new GameEvent(name, schema)) as GameEvent<
    FieldValues<Declared>
  >;
}
