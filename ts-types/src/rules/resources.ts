// The functions of `stepwell/resources`.
import type { Disposer } from "../define/plugin.ts";
import type { Reservation } from "../define/resource.ts";
import { checkKeys, wrongArgument } from "../errors.ts";
import { numberOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { disposerOf } from "../world/registrations.ts";
import { type ResourceLike, resourceName } from "../world/resources.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

export interface HealthOptions {
  /** The health that every standing entity gains in a second; 0 unless given. A negative rate drains it. */
  readonly rate?: number;
}

/** Makes `HealthTrait` a resource in this world, under the name "health". Call it in a plugin's `setup`. */
export function registerHealth(world: World, options: HealthOptions = {}): Disposer {
  const store = storeOf("registerHealth", world);
  checkKeys("registerHealth", options, ["rate"]);
  return disposerOf(store, store.call.registerHealth(numberOf("registerHealth", "rate", options.rate ?? 0)));
}

/** How much an entity could spend now: what it has, less what is reserved. 0 if it lacks the resource. */
export function readAvailable(entity: Entity, resource: ResourceLike): number {
  const store = storeOf("readAvailable", entity);
  const name = resourceName("readAvailable", store, resource);
  return store.call.readAvailable(slotOf("readAvailable", entity), name);
}

/** Whether `spendResource` would succeed. */
export function canSpend(entity: Entity, resource: ResourceLike, amount: number): boolean {
  const store = storeOf("canSpend", entity);
  const name = resourceName("canSpend", store, resource);
  return store.call.canSpend(slotOf("canSpend", entity), name, numberOf("canSpend", "amount", amount));
}

/** Spends all of `amount`, or none of it, and says which. */
export function spendResource(entity: Entity, resource: ResourceLike, amount: number): boolean {
  const store = storeOf("spendResource", entity);
  return store.call.spendResource(
    slotOf("spendResource", entity),
    resourceName("spendResource", store, resource),
    numberOf("spendResource", "amount", amount),
  );
}

/** Gives how much of `amount` fitted under the maximum. */
export function gainResource(entity: Entity, resource: ResourceLike, amount: number): number {
  const store = storeOf("gainResource", entity);
  return store.call.gainResource(
    slotOf("gainResource", entity),
    resourceName("gainResource", store, resource),
    numberOf("gainResource", "amount", amount),
  );
}

function keyOf(call: string, reservation: Reservation): string {
  if (typeof reservation?.key === "string") return reservation.key;
  throw wrongArgument(call, "a key made by defineReservation", reservation);
}

/** Holds `amount` back from spending, in place of what this key held, if that much is free. Says whether it was. */
export function reserveResource(
  entity: Entity,
  resource: ResourceLike,
  reservation: Reservation,
  amount: number,
): boolean {
  const store = storeOf("reserveResource", entity);
  return store.call.reserveResource(
    slotOf("reserveResource", entity),
    resourceName("reserveResource", store, resource),
    keyOf("reserveResource", reservation),
    numberOf("reserveResource", "amount", amount),
  );
}

/** Frees what a key holds, and gives how much that was. */
export function releaseResource(entity: Entity, resource: ResourceLike, reservation: Reservation): number {
  const store = storeOf("releaseResource", entity);
  return store.call.releaseResource(
    slotOf("releaseResource", entity),
    resourceName("releaseResource", store, resource),
    keyOf("releaseResource", reservation),
  );
}
