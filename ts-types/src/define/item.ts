// An item's definition.
import { checkKeys, isPlainObject, StepwellError, wrongArgument } from "../errors.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { checkAmount, checkFlag, checkList, closuresOf, file } from "./library.ts";
import { checkName } from "./registry.ts";
import { resourceNamed } from "./resource.ts";
import type { Trait } from "./trait.ts";
import type { JsonValue } from "./values.ts";

export interface ItemScope {
  readonly world: World;
  /** Who uses it. */
  readonly entity: Entity;
}

export interface ItemModifier {
  readonly flat?: number;
  readonly percent?: number;
  readonly more?: number;
}

export interface ItemUse {
  /** Whether a use takes one from the bag; true unless given. */
  readonly consumed?: boolean;
  readonly cooldownSeconds?: number;
  /** The name of its cooldown, which several items may share; `item:<name>` unless given. */
  readonly cooldown?: string;
  readonly heal?: number;
  /** By the name of the resource. */
  readonly gain?: { readonly [resource: string]: number };
  /** By stat. A second use starts them again, and does not stack. */
  readonly modifiers?: { readonly [stat: string]: ItemModifier & { readonly seconds?: number } };
  /** A use is refused, and costs nothing, unless this holds. */
  readonly if?: (scope: ItemScope) => boolean;
  readonly do?: (scope: ItemScope) => void;
}

export interface ItemEquip {
  /** Such as "hand" or "ring". Each holds one item. */
  readonly slot: string;
  /** By stat. */
  readonly modifiers?: { readonly [stat: string]: ItemModifier };
  readonly abilities?: readonly string[];
}

export interface ItemConfig {
  /** The most in one slot; 1 unless given. */
  readonly maxStack?: number;
  /** True unless given. */
  readonly droppable?: boolean;
  readonly use?: ItemUse;
  readonly equip?: ItemEquip;
  /** What a view calls it. */
  readonly label?: string;
  readonly description?: string;
  /** The game's own, such as an icon or a price. */
  readonly data?: JsonValue;
}

const { closure } = closuresOf((world, entity): ItemScope => ({ world, entity }));
const configs = new Map<string, ItemConfig>();

function entriesOf<Value>(place: string, given: Readonly<Record<string, Value>> = {}): [string, Value][] {
  if (!isPlainObject(given)) throw wrongArgument(place, "an object", given);
  return Object.entries(given);
}

function modifiersOf(owner: string, given: ItemUse["modifiers"], keys: readonly string[]) {
  return entriesOf(`${owner}.modifiers`, given).map(([stat, modifier]) => {
    const place = `${owner}.modifiers.${stat}`;
    checkName(place, stat);
    checkKeys(place, modifier, keys);
    for (const [key, value = 0] of Object.entries(modifier) as [string, number | undefined][]) {
      if (key === "seconds") checkAmount(`${place}.seconds`, value);
      else if (!(Number.isFinite(value) && Math.abs(value) <= 1e15)) {
        throw wrongArgument(`${place}.${key}`, "a number within ±1e15", value);
      }
    }
    return [stat, { ...modifier }];
  });
}

function usageOf(name: string, place: string, use: ItemUse, resources: Trait[]) {
  checkKeys(place, use, ["consumed", "cooldownSeconds", "cooldown", "heal", "gain", "modifiers", "if", "do"]);
  const { consumed = true, cooldownSeconds = 0, cooldown = `item:${name}`, heal = 0 } = use;
  checkName(`${place}.cooldown`, cooldown);
  const gain = entriesOf(`${place}.gain`, use.gain).map(([resource, amount]) => {
    const trait = resourceNamed(resource);
    if (trait) resources.push(trait);
    else if (resource !== "health") {
      const message = `${place}.gain names "${resource}", which is no resource: call defineResource("${resource}", …) first`;
      throw new StepwellError("unknown-resource", message);
    }
    return [resource, checkAmount(`${place}.gain.${resource}`, amount)];
  });
  return {
    consumed: checkFlag(`${place}.consumed`, consumed),
    cooldown,
    cooldownSeconds: checkAmount(`${place}.cooldownSeconds`, cooldownSeconds),
    heal: checkAmount(`${place}.heal`, heal),
    gain,
    modifiers: modifiersOf(place, use.modifiers, ["flat", "percent", "more", "seconds"]),
    condition: closure(`${place}.if`, "verdict", use.if),
    action: closure(`${place}.do`, "nothing", use.do),
  };
}

function equipOf(place: string, equip: ItemEquip) {
  checkKeys(place, equip, ["slot", "modifiers", "abilities"]);
  const { slot, abilities = [] } = equip;
  checkName(`${place}.slot`, slot);
  for (const ability of checkList(`${place}.abilities`, abilities)) checkName(`${place}.abilities`, ability);
  return {
    slot,
    modifiers: modifiersOf(place, equip.modifiers, ["flat", "percent", "more"]),
    abilities: [...abilities],
  };
}

/** Declares an item for every world, once, at module scope. Gives its name. */
export function registerItem<const Name extends string>(name: Name, config: ItemConfig = {}): Name {
  checkName("registerItem", name);
  const place = `The item "${name}"`;
  checkKeys(place, config, ["maxStack", "droppable", "use", "equip", "label", "description", "data"]);
  const { maxStack = 1, droppable = true, use, equip, ...looks } = config;
  if (!Number.isInteger(maxStack) || maxStack < 1 || maxStack > 1e9) {
    throw wrongArgument(place, "a whole maxStack from 1 to 1e9", maxStack);
  }
  const resources: Trait[] = [];
  const item = {
    maxStack,
    droppable: checkFlag(`${place}, droppable`, droppable),
    use: use === undefined ? use : usageOf(name, `${place}, use`, use, resources),
    equip: equip === undefined ? equip : equipOf(`${place}, equip`, equip),
    looks,
  };
  file(registerItem, ["item", name], item, resources);
  configs.set(name, Object.freeze({ ...config, maxStack, droppable }));
  return name;
}

/** What an item was registered with, for a view; `undefined` if none has that name. */
export const readItem = (name: string): ItemConfig | undefined => configs.get(name);
