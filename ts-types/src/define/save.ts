// What a plugin keeps in a save.
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { checkKeys, isPlainObject, StepwellError, wrongArgument } from "../errors.ts";
import type { SaveOutline } from "../generated/bindings.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { definitionOf } from "./query.ts";
import { checkName } from "./registry.ts";
import type { Trait } from "./trait.ts";
import type { JsonValue } from "./values.ts";

/** Whose save is being read or restored. */
export type SaveSubject<Scope> = { readonly world: World } & (Scope extends "world"
  ? unknown
  : {
      readonly character: Entity;
      /** What the room's `authenticate` called her. With no room, `save.player`. */
      readonly player: string;
    });

export interface Referring {
  /** Text that stands for an entity in the data, or `null` for one that no restore could find. */
  readonly refer: (entity: Entity | undefined) => string | null;
}

export interface Finding {
  /** The entity that `refer` named, if it is in this world. */
  readonly find: (reference: string | null) => Entity | undefined;
}

/** An entity as a save holds it, with each trait's fields under the trait's name. */
export interface SavedEntity {
  /** What references call it, after `saved:`. One of the scene's has a `name` instead. */
  id?: number;
  name?: string;
  /** Absent from one of the scene's that the game has destroyed. */
  traits?: Record<string, Record<string, JsonValue> | null>;
}

/** Gives the next version's data from the last one's. It may change `entities` in place. */
export type Migration = { migrate(data: unknown, entities: SavedEntity[]): unknown }["migrate"];

export interface PluginSave<Input = unknown, Output = Input, Scope extends SaveScope = SaveScope> {
  /** From 1. Raise it with each change to what is kept, and add a migration under the new number. */
  readonly version: number;
  /** Whose save holds it: each player's, unless given. */
  readonly scope?: Scope;
  /** Its name in the save: the plugin's, unless given. */
  readonly key?: string;
  /** Any Standard Schema validator. It checks the data as it is loaded, and before it is written. */
  readonly schema?: StandardSchemaV1<Input, Output>;
  /** Gives the data, as JSON can hold it. It must change nothing. */
  read?(subject: SaveSubject<Scope> & Referring): NoInfer<Input>;
  /** Runs after every `onCharacterSpawn`, once the saved entities are back. */
  restore?(subject: SaveSubject<Scope> & Finding, data: NoInfer<Output>): void;
  /** `migrations[n]` makes version `n` out of the one before. */
  readonly migrations?: Readonly<Record<number, Migration>>;
  /** Keeps each entity that holds the trait `with`, and those of `traits` that it holds too. */
  readonly entities?: {
    readonly with: Trait;
    readonly traits?: readonly Trait[];
    /** In a player's save, the field of `with` that points at her. Her entities leave with her. */
    readonly owner?: string;
  };
}

export type SaveScope = "player" | "world";

const MOST_TRAITS = 64;

export const savedTraits = (save: PluginSave | undefined): Trait[] =>
  save?.entities ? [...new Set([save.entities.with, ...(save.entities.traits ?? [])])] : [];

export function outlineSave(name: string, save: PluginSave): SaveOutline {
  const place = `${name}.save`;
  const bad = (fault: string) => new StepwellError("bad-save", `${place} ${fault}`);
  if (Array.isArray(save)) throw bad("is a list, and a plugin has one save key: give it one save");
  checkKeys(place, save, ["version", "scope", "key", "schema", "read", "restore", "migrations", "entities"]);
  const { version, scope = "player", key = name, schema, migrations = {}, entities } = save;
  checkName(`${place}.key`, key);
  if (!Number.isInteger(version) || version < 1 || version > 1e9)
    throw wrongArgument(`${place}.version`, "a whole number from 1", version);
  if (scope !== "player" && scope !== "world")
    throw wrongArgument(`${place}.scope`, '"player" or "world"', scope);
  if (!entities || ["schema", "read", "restore"].some((part) => part in save)) {
    if (typeof schema?.["~standard"]?.validate !== "function")
      throw wrongArgument(
        `${place}.schema`,
        "a Standard Schema validator, such as Zod's or Valibot's",
        schema,
      );
    for (const part of ["read", "restore"] as const)
      if (typeof save[part] !== "function") throw wrongArgument(`${place}.${part}`, "a function", save[part]);
  }
  if (!isPlainObject(migrations))
    throw wrongArgument(`${place}.migrations`, "{ 2: (data) => … }", migrations);
  for (let next = 2; next <= version; next++) {
    if (typeof migrations[next] !== "function")
      throw bad(`cannot open a save of version ${next - 1}: add migrations: { ${next}: (data) => … }`);
  }
  if (Object.keys(migrations).length >= version)
    throw bad(
      `has a migration that never runs: number each by the version that it makes, from 2 to its version`,
    );
  if (!entities) return { key, version, scope };

  checkKeys(`${place}.entities`, entities, ["with", "traits", "owner"]);
  const definitions = savedTraits(save).map((trait) => definitionOf(`${place}.entities`, trait));
  const traits = definitions.map((definition) => definition.name);
  if (traits.includes("")) throw bad("lists a scratch trait, which has no name: make it with defineTrait");
  if (traits.length > MOST_TRAITS) throw bad(`lists over ${MOST_TRAITS} traits: split it between plugins`);
  const { owner } = entities;
  const pointsAtHer =
    definitions[0].schema?.fields.some((it) => it.name === owner && it.kind.type === "entity") ??
    typeof owner === "string";
  if (scope === "player" && !pointsAtHer)
    throw bad(`must tell whose each entity is: set entities.owner to an entity() field of ${traits[0]}`);
  if (scope === "world" && owner !== undefined) throw bad(`is the world's: drop entities.owner`);
  return { key, version, scope, entities: { traits, owner } };
}
