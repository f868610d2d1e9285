// What a player can do: send a command, or press an action.
import { checkKeys, wrongArgument } from "../errors.ts";
import type { Field as FieldSchema } from "../generated/bindings.ts";
import type { Entity } from "../world/entity.ts";
import { type Fields, fieldSchemas, type FieldValue } from "./fields.ts";

declare const payloadType: unique symbol;

export interface CommandOptions {
  /** How many one player may send in a second; 4 unless given. At 0.5 she may send one in two seconds. */
  readonly perSecond?: number;
}

/** What `defineCommand` gives, for a plugin's `commands`. */
export class CommandDeclaration<Payload = unknown> {
  declare readonly [payloadType]: Payload;
  readonly fields: FieldSchema[];
  readonly perSecond: number | undefined;

  constructor(fields: FieldSchema[], perSecond: number | undefined) {
    this.fields = fields;
    this.perSecond = perSecond;
  }
}

/** A command's entity is alive when its system reads it. */
type Present<Value> = [Value] extends [Entity | undefined] ? Entity : Value;
type PayloadOf<Schema> = { -readonly [Key in keyof Schema]: Present<FieldValue<Schema[Key]>> };

/** Declares a command by the fields of its payload, for a plugin's `commands`. */
export function defineCommand<const Schema extends Fields>(
  fields: Schema,
  options: CommandOptions = {},
): CommandDeclaration<PayloadOf<Schema>> {
  checkKeys("The options of defineCommand", options, ["perSecond"]);
  const { perSecond } = options;
  if (perSecond !== undefined && !(Number.isFinite(perSecond) && perSecond > 0)) {
    throw wrongArgument("perSecond", "a finite number above 0", perSecond);
  }
  return new CommandDeclaration(fieldSchemas("defineCommand", fields), perSecond);
}

/** Something that a plugin declares under a key. */
export interface Handle<Key extends string = string> {
  readonly plugin: string;
  readonly key: Key;
  /** `plugin.key`. */
  readonly name: string;
}

/** What `sendCommand` and `readCommands` take: `siege.commands.pick`. */
export interface CommandHandle<Payload = unknown, Key extends string = string> extends Handle<Key> {
  readonly kind: "command";
  readonly [payloadType]: Payload;
}

export type PayloadOfCommand<Command> = Command extends { readonly [payloadType]: infer Payload }
  ? Payload
  : never;

/** What `sendInput`, `isHeld` and `wasPressed` take: `dash.actions.dash`. */
export interface ActionHandle<Key extends string = string> extends Handle<Key> {
  readonly kind: "action";
}

export interface ActionDeclaration {
  /** The values of `KeyboardEvent.code` that press it, such as `"ShiftLeft"`. */
  readonly keys?: readonly string[];
}

export const commandHandle = <Payload, Key extends string>(plugin: string, key: Key) =>
  Object.freeze({ kind: "command", plugin, key, name: `${plugin}.${key}` }) as CommandHandle<Payload, Key>;

export const actionHandle = <Key extends string>(plugin: string, key: Key): ActionHandle<Key> =>
  Object.freeze({ kind: "action", plugin, key, name: `${plugin}.${key}` });
