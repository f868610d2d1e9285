// `stepwell/inventory`: bags, items that are used or equipped, and loot.
import { pluginFactory, type ViewsOption } from "../define/engine-plugin.ts";
import type { InventoryOptions } from "../generated/bindings.ts";
import { inventoryHandles } from "../generated/handles.ts";
import { defaultViews } from "../views/defaults.tsx";
import { BagPanel } from "../views/inventory/bag.tsx";

export { readItem, registerItem } from "../define/item.ts";
export { Bag, Loot } from "./scene/inventory.ts";
export type { ItemConfig, ItemEquip, ItemModifier, ItemScope, ItemUse } from "../define/item.ts";
export type { InventoryOptions, ItemStack, WornItem } from "../generated/bindings.ts";
export { BagTrait, EquipmentTrait, LootTrait, TakenLootTrait } from "../generated/handles.ts";
export { ItemUsedEvent, LootedEvent } from "../generated/handles.ts";
export * from "../rules/inventory.ts";
export * from "../views/inventory/bag.tsx";
export * from "../views/inventory/hooks.ts";

declare module "../define/plugin.ts" {
  interface EngineSpawnProps {
    /** What her bag starts with, by name. */
    readonly items?: { readonly [item: string]: number };
  }
}

const views = defaultViews("inventory", { bag: BagPanel });

export const inventory = pluginFactory<
  Readonly<InventoryOptions> & ViewsOption<typeof views>,
  typeof inventoryHandles
>("inventory", inventoryHandles, views);
