// Wallets, for `stepwell/behaviours`. The currency is "coins" unless one is named.
import { numberOf, textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { slotOf, storeOf } from "../world/world.ts";

const currencyOf = (call: string, given: string | undefined) =>
  given === undefined ? given : textOf(call, "currency", given);

/** How much of a currency an entity has. */
export function readWallet(entity: Entity, currency?: string): number {
  const store = storeOf("readWallet", entity);
  return store.call.readWallet(slotOf("readWallet", entity), currencyOf("readWallet", currency));
}

export function creditWallet(entity: Entity, amount: number, currency?: string): void {
  storeOf("creditWallet", entity).call.creditWallet(
    slotOf("creditWallet", entity),
    currencyOf("creditWallet", currency),
    numberOf("creditWallet", "amount", amount),
  );
}

/** Takes all of `amount`, or none of it, and says which. */
export function debitWallet(entity: Entity, amount: number, currency?: string): boolean {
  return storeOf("debitWallet", entity).call.debitWallet(
    slotOf("debitWallet", entity),
    currencyOf("debitWallet", currency),
    numberOf("debitWallet", "amount", amount),
  );
}
