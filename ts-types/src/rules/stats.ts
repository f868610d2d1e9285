// The functions of `stepwell/stats`.
import type { Disposer } from "../define/plugin.ts";
import type { Trait, ValueOf } from "../define/trait.ts";
import { checkKeys, isPlainObject, wrongArgument } from "../errors.ts";
import type { NewModifier } from "../generated/bindings.ts";
import { numberOf, textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { disposerOf } from "../world/registrations.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

export interface StatOptions {
  readonly base: number;
  /** The least that it comes to, whatever its modifiers. */
  readonly min?: number;
  readonly max?: number;
}

/** A stat comes to (base + Σ flat) × (1 + Σ percent / 100) × Π (1 + more / 100), within its limits. */
export type ModifierOptions = Readonly<NewModifier> & { readonly source: string };

const STAT_KEYS = ["base", "min", "max"];
const MODIFIER_KEYS = ["source", "flat", "percent", "more", "seconds", "replace"];

/** Gives an entity stats, each in place of any that it has by that name. A bare number is a base. */
export function declareStats(entity: Entity, declared: Readonly<Record<string, StatOptions | number>>): void {
  const store = storeOf("declareStats", entity);
  if (!isPlainObject(declared)) throw wrongArgument("declareStats", "an object of stats by name", declared);
  const [names, numbers] = [Object.keys(declared), [] as number[]];
  for (const name of names) {
    const [place, given] = [`The stat "${name}"`, declared[name]];
    const stat = typeof given === "number" ? { base: given } : given;
    checkKeys(place, stat, STAT_KEYS);
    const { base, min = -Infinity, max = Infinity } = stat;
    numbers.push(numberOf(place, "base", base), numberOf(place, "min", min), numberOf(place, "max", max));
  }
  store.call.declareStats(slotOf("declareStats", entity), JSON.stringify(names), numbers);
}

/** A stat with its modifiers applied. It throws for one that was never declared. */
export const readStat = (entity: Entity, name: string): number =>
  storeOf("readStat", entity).call.readStat(slotOf("readStat", entity), textOf("readStat", "name", name));

export const hasStat = (entity: Entity, name: string): boolean =>
  storeOf("hasStat", entity).call.hasStat(slotOf("hasStat", entity), textOf("hasStat", "name", name));

/** A stat before its modifiers. */
export function readStatBase(entity: Entity, name: string): number {
  const store = storeOf("readStatBase", entity);
  return store.call.readStatBase(slotOf("readStatBase", entity), textOf("readStatBase", "name", name));
}

/** Changes a stat's base. Its limits and its modifiers stay. */
export function setStatBase(entity: Entity, name: string, base: number): void {
  storeOf("setStatBase", entity).call.setStatBase(
    slotOf("setStatBase", entity),
    textOf("setStatBase", "name", name),
    numberOf("setStatBase", "base", base),
  );
}

/** Changes a stat until its `seconds` pass or its `source` is removed. */
export function addModifier(entity: Entity, stat: string, modifier: ModifierOptions): void {
  const store = storeOf("addModifier", entity);
  checkKeys("addModifier", modifier, MODIFIER_KEYS);
  const { source, flat = 0, percent = 0, more = 0, seconds, replace = false } = modifier;
  store.call.addModifier(
    slotOf("addModifier", entity),
    textOf("addModifier", "stat", stat),
    textOf("addModifier", "source", source),
    numberOf("addModifier", "flat", flat),
    numberOf("addModifier", "percent", percent),
    numberOf("addModifier", "more", more),
    numberOf("addModifier", "seconds", seconds ?? Infinity),
    replace,
  );
}

/** Removes every modifier that came from `source`, on whichever stat. */
export function removeModifiers(entity: Entity, source: string): void {
  const store = storeOf("removeModifiers", entity);
  store.call.removeModifiers(slotOf("removeModifiers", entity), textOf("removeModifiers", "source", source));
}

type NumberField<Value> = { [Key in keyof Value]: number extends Value[Key] ? Key : never }[keyof Value];

/** Keeps a trait's field equal to a stat, on every entity that has both. Call it in a plugin's `setup`. */
export function registerStatField<T extends Trait>(
  world: World,
  stat: string,
  trait: T,
  field: NumberField<ValueOf<T>> & string,
): Disposer {
  const store = storeOf("registerStatField", world);
  const number = store.call.registerStatField(
    textOf("registerStatField", "stat", stat),
    store.tableOf(trait).id,
    textOf("registerStatField", "field", field),
  );
  return disposerOf(store, number);
}
