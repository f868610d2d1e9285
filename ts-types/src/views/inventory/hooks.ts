"use client";
import { useMemo, useState } from "react";
import type { ItemStack, WornItem } from "../../generated/bindings.ts";
import { BagTrait, EquipmentTrait, inventoryHandles } from "../../generated/handles.ts";
import { useWorld } from "../../react/context.ts";
import { countItem } from "../../rules/inventory.ts";
import { type CommandResult, sendCommand } from "../../world/commands.ts";
import { NONE, type Subject, useReading } from "../reading.ts";

/** The commands act on the bag of this page's character, whichever bag is read. */
export interface BagState {
  /** One for each slot, `undefined` where it is empty. */
  readonly slots: readonly (Readonly<ItemStack> | undefined)[];
  readonly worn: readonly Readonly<WornItem>[];
  /** Why the last command was refused. */
  readonly refusal: string | undefined;
  readonly use: (item: string) => Promise<CommandResult>;
  readonly equip: (item: string) => Promise<CommandResult>;
  readonly unequip: (slot: string) => Promise<CommandResult>;
  /** The whole stack, unless `count` is given. */
  readonly drop: (slot: number, count?: number) => Promise<CommandResult>;
  /** The whole stack, unless `count` is given. */
  readonly move: (from: number, to: number, count?: number) => Promise<CommandResult>;
}

/** A bag's slots and what is worn, with functions that send her item commands. */
export function useBag(...of: Subject): BagState {
  const world = useWorld();
  const bag = useReading(of, (entity) => entity.get(BagTrait));
  const worn = useReading(of, (entity) => entity.get(EquipmentTrait)?.worn) ?? NONE;
  const [refusal, setRefusal] = useState<string>();
  const slots = useMemo(() => {
    const all = Array.from<ItemStack | undefined>({ length: bag?.slots ?? 0 });
    for (const stack of bag?.stacks ?? NONE) all[stack.slot] = stack;
    return all;
  }, [bag]);
  async function noted(answer: Promise<CommandResult>): Promise<CommandResult> {
    const result = await answer;
    setRefusal(result.ok ? undefined : result.reason);
    return result;
  }
  const { commands } = inventoryHandles;
  return {
    slots,
    worn,
    refusal,
    use: (item) => noted(sendCommand(world, commands.use, { item })),
    equip: (item) => noted(sendCommand(world, commands.equip, { item })),
    unequip: (slot) => noted(sendCommand(world, commands.unequip, { slot })),
    drop: (slot, count = slots[slot]?.count ?? 1) =>
      noted(sendCommand(world, commands.drop, { slot, count })),
    move: (from, to, count) =>
      noted(
        count === undefined
          ? sendCommand(world, commands.move, { from, to })
          : sendCommand(world, commands.split, { from, to, count }),
      ),
  };
}

/** How many are in the bag. What is equipped is not. */
export const useItemCount = (item: string, ...of: Subject): number =>
  useReading(of, (entity) => (entity.has(BagTrait) ? countItem(entity, item) : 0)) ?? 0;
