// The behaviours of `stepwell/behaviours`, as children of `<Entity>`.
import type { ReactNode } from "react";
import { type Behaviour as Rule, type BehaviourConfig, defineRule } from "../../define/behaviour.ts";
import type { Fields, FieldValues } from "../../define/fields.ts";
import type { InputOf, StoredTrait, Trait } from "../../define/trait.ts";
import {
  BobTrait,
  ChaseTrait,
  HealthTrait,
  InteractTrait,
  InvulnerableTrait,
  PickupTrait,
  RespawnTrait,
  SpinTrait,
  TriggerTrait,
  WalletTrait,
} from "../../generated/handles.ts";
import { behaviourOf, type TraitComponent, traitComponent } from "../../react/behaviour.tsx";
import { HeldTrait } from "../../react/held-trait.ts";

const PLUGIN = "behaviours";

export const Bob = /* @__PURE__ */ behaviourOf(PLUGIN, BobTrait);
export const Interact = /* @__PURE__ */ behaviourOf(PLUGIN, InteractTrait);
export const Invulnerable = /* @__PURE__ */ behaviourOf(PLUGIN, InvulnerableTrait);
export const Pickup = /* @__PURE__ */ behaviourOf(PLUGIN, PickupTrait);
export const Respawn = /* @__PURE__ */ behaviourOf(PLUGIN, RespawnTrait);
export const Spin = /* @__PURE__ */ behaviourOf(PLUGIN, SpinTrait);
export const Trigger = /* @__PURE__ */ behaviourOf(PLUGIN, TriggerTrait);
export const Wallet = /* @__PURE__ */ behaviourOf(PLUGIN, WalletTrait);

/** It starts full, unless `current` is given. */
export function Health(fields: InputOf<typeof HealthTrait>): ReactNode {
  return (
    <HeldTrait plugin={PLUGIN} trait={HealthTrait} fields={fields} defaults={{ current: fields.maximum }} />
  );
}

export interface ChaseProps extends Omit<InputOf<typeof ChaseTrait>, "accepts" | "ignores"> {
  /** A trait that its target must hold, or that trait's name. It chases players unless given. */
  readonly accepts?: Trait | string;
  readonly ignores?: Trait | string;
}

const nameOf = (trait?: Trait | string) => (typeof trait === "function" ? trait.definition.name : trait);

export function Chase(props: ChaseProps): ReactNode {
  const fields = { ...props, accepts: nameOf(props.accepts), ignores: nameOf(props.ignores) };
  return <HeldTrait plugin={PLUGIN} trait={ChaseTrait} fields={fields} />;
}

/** A trait, with the entry that a plugin lists among its systems, and the child that gives it to an `<Entity>`. */
export type Behaviour<Value> = Rule<Value> & { readonly component: TraitComponent<StoredTrait<Value>> };

/** Defines a behaviour, once, at module scope. */
export function defineBehaviour<const Schema extends Fields = Record<never, never>>(
  name: string,
  config: BehaviourConfig<Schema>,
): Behaviour<FieldValues<Schema>> {
  const rule = defineRule(defineBehaviour, name, config);
  return Object.assign(rule, { component: traitComponent<StoredTrait<FieldValues<Schema>>>(rule) });
}
