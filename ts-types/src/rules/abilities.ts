// The functions of `stepwell/abilities`.
import type { Disposer } from "../define/plugin.ts";
import type { GivenFields } from "../define/values.ts";
import { checkKeys } from "../errors.ts";
import type * as Rust from "../generated/bindings.ts";
import { numberOf, textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import {
  grant,
  granted,
  type GrantOptions,
  revoke,
  type RevokeOptions,
  type Verdict,
  verdictOf,
} from "../world/grants.ts";
import { toJson } from "../world/json.ts";
import { disposerOf } from "../world/registrations.ts";
import { takeResources } from "../world/resources.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

export type CastAim = GivenFields<Omit<Rust.Cast, "ability">>;

export interface AbilityConfig extends GivenFields<Omit<Rust.AbilityDefinition, "damage">> {
  /** One amount, or a range that each blow is drawn from. */
  readonly damage?: number | Readonly<Rust.DamageRange>;
}

/** Adds an ability to this world. Call it in a plugin's `setup`, so that room and page both have it. */
export function registerAbility(world: World, name: string, ability: AbilityConfig): Disposer {
  const store = storeOf("registerAbility", world);
  takeResources(store);
  return disposerOf(
    store,
    store.call.registerAbility(textOf("registerAbility", "name", name), toJson(store, ability)),
  );
}

/** Grants all of `names`, or if one is unknown, none. */
export const grantAbilities = (entity: Entity, names: readonly string[], options: GrantOptions = {}): void =>
  grant("Abilities", entity, names, options);

/** An ability stays while another source grants it. */
export const revokeAbilities = (entity: Entity, which: RevokeOptions): void =>
  revoke("Abilities", entity, which);

/** The abilities that an entity has, oldest first. */
export const listAbilities = (entity: Entity): string[] => granted("Abilities", entity);

/** An ability's numbers as an entity would cast it, with its stats applied. */
export function readAbility(entity: Entity, name: string): Rust.AbilityDefinition {
  const { call } = storeOf("readAbility", entity);
  const json = call.readAbility(slotOf("readAbility", entity), textOf("readAbility", "name", name));
  return JSON.parse(json) as Rust.AbilityDefinition;
}

function judge(call: "castAbility" | "checkCast", caster: Entity, ability: string, aim: CastAim): Verdict {
  const store = storeOf(call, caster);
  checkKeys(call, aim, ["target", "point"]);
  return verdictOf(
    store.call[call](slotOf(call, caster), toJson(store, { ability: textOf(call, "name", ability), ...aim })),
  );
}

/** Starts a cast at once, from a system or the host. A player's screen sends `abilities.commands.cast` instead. */
export const castAbility = (caster: Entity, ability: string, aim: CastAim = {}): Verdict =>
  judge("castAbility", caster, ability, aim);

/** Whether a cast would start now, and if not, why. It changes nothing. */
export const checkCast = (caster: Entity, ability: string, aim: CastAim = {}): Verdict =>
  judge("checkCast", caster, ability, aim);

/** Ends a cast or an approach at no cost, as a stun would. Says whether there was one. */
export const cancelCast = (caster: Entity): boolean =>
  storeOf("cancelCast", caster).call.cancelCast(slotOf("cancelCast", caster));

/** The foes within `range` that no cover hides, nearest first. */
export function findTargets(caster: Entity, range: number): Entity[] {
  const store = storeOf("findTargets", caster);
  const slots = store.call.findTargets(
    slotOf("findTargets", caster),
    numberOf("findTargets", "range", range),
  );
  return Array.from(slots, (slot) => store.entityAt(slot));
}
