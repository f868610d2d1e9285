// The functions of `stepwell/inventory`.
import type { InputOf } from "../define/trait.ts";
import type { VectorLike } from "../define/values.ts";
import { checkKeys } from "../errors.ts";
import type { LootTrait, TransformTrait } from "../generated/handles.ts";
import { numberOf, textOf } from "../define/arguments.ts";
import type { CommandResult } from "../world/commands.ts";
import type { Entity, EntityWith } from "../world/entity.ts";
import { toJson } from "../world/json.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

const DONE = Object.freeze({ ok: true });
const resultOf = (reason: string | undefined): CommandResult =>
  reason === undefined ? DONE : { ok: false, reason };
const countOf = (call: string, count?: number) =>
  count === undefined ? count : numberOf(call, "count", count);

/** How many are in the bag. What is equipped is not. */
export const countItem = (entity: Entity, item: string): number =>
  storeOf("countItem", entity).call.countItem(slotOf("countItem", entity), textOf("countItem", "item", item));

/** Gives how many fitted: none on a page that has a room. */
export function addItem(entity: Entity, item: string, count = 1): number {
  const call = "addItem";
  return storeOf(call, entity).call.addItem(
    slotOf(call, entity),
    textOf(call, "item", item),
    numberOf(call, "count", count),
  );
}

/** Gives how many there were to remove: none on a page that has a room. */
export function removeItem(entity: Entity, item: string, count = 1): number {
  const call = "removeItem";
  return storeOf(call, entity).call.removeItem(
    slotOf(call, entity),
    textOf(call, "item", item),
    numberOf(call, "count", count),
  );
}

/** Hands over as many as the one bag has and the other has room for, and gives that number. */
export function transferItem(from: Entity, to: Entity, item: string, count = 1): number {
  const call = "transferItem";
  const store = storeOf(call, from);
  return store.call.transferItem(
    slotOf(call, from),
    slotOf(call, to, store),
    textOf(call, "item", item),
    numberOf(call, "count", count),
  );
}

/** Moves a stack, or `count` of it, to an empty slot, onto its like, or in trade for what is there. */
export function moveItem(entity: Entity, from: number, to: number, count?: number): CommandResult {
  const call = "moveItem";
  const slots = [numberOf(call, "from", from), numberOf(call, "to", to)] as const;
  return resultOf(storeOf(call, entity).call.moveItem(slotOf(call, entity), ...slots, countOf(call, count)));
}

/** Leaves a stack, or `count` of it, as loot where the entity stands. */
export function dropItem(entity: Entity, slot: number, count?: number): CommandResult {
  const call = "dropItem";
  return resultOf(
    storeOf(call, entity).call.dropItem(
      slotOf(call, entity),
      numberOf(call, "slot", slot),
      countOf(call, count),
    ),
  );
}

function byName(call: "useItem" | "equipItem" | "unequipItem", entity: Entity, field: string, name: string) {
  return resultOf(storeOf(call, entity).call[call](slotOf(call, entity), textOf(call, field, name)));
}

/** Uses one of an item from the bag. It is not a React hook. */
export const useItem = (entity: Entity, item: string): CommandResult =>
  byName("useItem", entity, "item", item);

/** Takes an item from the bag and wears it. What was in its slot goes into the bag. */
export const equipItem = (entity: Entity, item: string): CommandResult =>
  byName("equipItem", entity, "item", item);

/** Puts what is worn in a slot back into the bag, if it fits. */
export const unequipItem = (entity: Entity, slot: string): CommandResult =>
  byName("unequipItem", entity, "slot", slot);

export type LootOptions = InputOf<typeof LootTrait> & {
  readonly item: string;
  readonly position?: VectorLike;
};

export function spawnLoot(
  world: World,
  options: LootOptions,
): EntityWith<typeof LootTrait | typeof TransformTrait> {
  const store = storeOf("spawnLoot", world);
  checkKeys("spawnLoot", options, ["item", "count", "position", "radius", "name"]);
  const { position = [0, 0, 0], ...loot } = options;
  const spawned: Entity = store.entityAt(store.call.spawnLoot(toJson(store, loot), toJson(store, position)));
  return spawned as EntityWith<typeof LootTrait | typeof TransformTrait>;
}
