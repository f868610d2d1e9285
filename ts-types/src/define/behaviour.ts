// Behaviours: a trait, and the rule that runs for each entity that holds it.
import { checkKeys, wrongArgument } from "../errors.ts";
import type { Entity } from "../world/entity.ts";
import type { Fields, FieldValues } from "./fields.ts";
import { createQuery } from "./query.ts";
import { checkName } from "./registry.ts";
import type { PluginSystem, Step } from "./system.ts";
import { defineTraitAs, type StoredTrait, type TraitOptions } from "./trait.ts";

type Placement = Pick<PluginSystem, "description" | "runsOn" | "character">;

export interface BehaviourConfig<Schema extends Fields>
  extends Placement, Omit<TraitOptions<keyof Schema & string>, "entities"> {
  /** The fields of its trait. With none, it is a tag. */
  readonly fields?: Schema;
  /** Runs on each tick for each entity that holds the trait. `row` is that entity's, and is live. */
  readonly update: (step: Step, entity: Entity, row: NoInfer<FieldValues<Schema>>) => void;
}

/** A trait, with the entry that a plugin lists among its systems to make it act. */
export type Behaviour<Value> = StoredTrait<Value> & {
  readonly system: Placement & Pick<PluginSystem, "system">;
};

const KEYS = [
  "fields",
  "update",
  "description",
  "runsOn",
  "character",
  "ownerOnly",
  "serverOnly",
  "precision",
];

const NO_FIELDS = Object.freeze({});

/** Defines a behaviour's trait and system on behalf of `callee`, which adds its component. */
export function defineRule<Schema extends Fields>(
  callee: (...parameters: never) => unknown,
  name: string,
  config: BehaviourConfig<Schema>,
): Behaviour<FieldValues<Schema>> {
  checkName("defineBehaviour", name);
  checkKeys(`The behaviour "${name}"`, config, KEYS);
  const { fields = {}, update, description, runsOn, character, ...options } = config;
  if (typeof update !== "function")
    throw wrongArgument(`The behaviour "${name}"`, "an update function", update);
  const trait = defineTraitAs(callee, name, fields, options);
  const holders = createQuery(trait as StoredTrait<{ field: unknown }>);
  const system = (step: Step) =>
    step.world
      .query(holders)
      .updateEach(([row], entity) =>
        update(step, entity, (trait.definition.isTag ? NO_FIELDS : row) as FieldValues<Schema>),
      );
  return Object.assign(trait, { system: { system, description, runsOn, character } }) as Behaviour<
    FieldValues<Schema>
  >;
}
