// The functions of `stepwell/cooldowns`.
import type { CooldownReading } from "../generated/bindings.ts";
import { numberOf, textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { slotOf, storeOf } from "../world/world.ts";

/** Starts a cooldown, in place of any that is running under its name. */
export function startCooldown(entity: Entity, name: string, seconds: number): void {
  storeOf("startCooldown", entity).call.startCooldown(
    slotOf("startCooldown", entity),
    textOf("startCooldown", "name", name),
    numberOf("startCooldown", "seconds", seconds),
  );
}

/** A running cooldown, or `undefined` once it is over. */
export function readCooldown(entity: Entity, name: string): CooldownReading | undefined {
  const store = storeOf("readCooldown", entity);
  if (!store.call.readCooldown(slotOf("readCooldown", entity), textOf("readCooldown", "name", name))) return;
  const { answer } = store.memory;
  return { secondsLeft: answer[0], seconds: answer[1] };
}

export function clearCooldown(entity: Entity, name: string): void {
  const store = storeOf("clearCooldown", entity);
  store.call.clearCooldown(slotOf("clearCooldown", entity), textOf("clearCooldown", "name", name));
}

/** Ends every cooldown that an entity has. */
export function clearCooldowns(entity: Entity): void {
  storeOf("clearCooldowns", entity).call.clearCooldown(slotOf("clearCooldowns", entity), undefined);
}
