// Damage, healing and standing up again, for `stepwell/behaviours`.
import type { Disposer } from "../define/plugin.ts";
import type { JsonValue } from "../define/values.ts";
import { checkKeys, wrongArgument } from "../errors.ts";
import { numberOf, textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { deepFreeze, toJson } from "../world/json.ts";
import { disposerOf } from "../world/registrations.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

export interface DamageOptions {
  readonly amount: number;
  /** Who dealt it. If it kills, `DiedEvent` names her as the killer. */
  readonly source?: Entity;
  readonly weapon?: string;
  /** The part that it struck. */
  readonly zone?: string;
  readonly critical?: boolean;
  /** Whatever else the game says of it, for filters and events to read. */
  readonly data?: JsonValue;
}

/** A blow that is about to land. */
export interface Damage extends Required<Omit<DamageOptions, "source">> {
  readonly target: Entity;
  readonly source: Entity | undefined;
}

/** Gives the amount to deal in place of the blow's, `false` to stop it, or nothing to let it be. */
export type DamageFilter = (damage: Damage) => number | boolean | void;

const DAMAGE_KEYS = ["amount", "source", "weapon", "zone", "critical", "data"];
const NO_DETAILS = ["", "", null] as const;

/** Gives the health that the target lost: none if it is dead or safe, and none on a page that has a room. */
export function dealDamage(target: Entity, damage: DamageOptions): number {
  const store = storeOf("dealDamage", target);
  checkKeys("dealDamage", damage, DAMAGE_KEYS);
  const { amount, source, weapon, zone, critical = false, data } = damage;
  if (source !== undefined) slotOf("dealDamage's source", source, store);
  return store.call.dealDamage(
    slotOf("dealDamage", target),
    numberOf("dealDamage", "amount", amount),
    source?.id ?? 0,
    weapon === undefined ? weapon : textOf("dealDamage", "weapon", weapon),
    zone === undefined ? zone : textOf("dealDamage", "zone", zone),
    critical,
    data === undefined ? data : toJson(store, data),
  );
}

/** Passes every blow through `filter` before it lands, after the filters that were registered earlier. */
export function registerDamageFilter(world: World, filter: DamageFilter): Disposer {
  const store = storeOf("registerDamageFilter", world);
  if (typeof filter !== "function") throw wrongArgument("registerDamageFilter", "a function", filter);
  const callback = store.instance.register((slot, json) => {
    const { answer } = store.memory;
    const [amount, sourceId, critical] = [answer[0], answer[1], answer[2] === 1];
    const [weapon, zone, data] = json ? (deepFreeze(JSON.parse(json)) as typeof NO_DETAILS) : NO_DETAILS;
    const [target, source] = [store.entityAt(slot), store.entityWithId(sourceId)];
    const verdict: unknown = filter({ target, amount, source, weapon, zone, critical, data });
    if (verdict === undefined || typeof verdict === "boolean") return verdict === false ? 0 : amount;
    if (typeof verdict === "number" && !Number.isNaN(verdict)) return verdict;
    throw wrongArgument("A damage filter", "to give a number, false or nothing", verdict);
  });
  return disposerOf(store, store.call.registerDamageFilter(callback), callback);
}

/** Gives the health that was restored: none to the dead, and none on a page that has a room. */
export const heal = (entity: Entity, amount: number): number =>
  storeOf("heal", entity).call.heal(slotOf("heal", entity), numberOf("heal", "amount", amount));

/** For at least `seconds` more, or with none until `InvulnerableTrait` is removed. */
export function makeInvulnerable(entity: Entity, seconds = Infinity): void {
  storeOf("makeInvulnerable", entity).call.makeInvulnerable(
    slotOf("makeInvulnerable", entity),
    numberOf("makeInvulnerable", "seconds", seconds),
  );
}

/** Ends a downed entity's wait now, as if it had run out. Says whether it was down. */
export const respawn = (entity: Entity): boolean =>
  storeOf("respawn", entity).call.respawn(slotOf("respawn", entity));

/** Stands a downed entity where it lies, with `health` or else all of it. Says whether it was down. */
export function revive(entity: Entity, health?: number): boolean {
  const given = health === undefined ? health : numberOf("revive", "health", health);
  return storeOf("revive", entity).call.revive(slotOf("revive", entity), given);
}
