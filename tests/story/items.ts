import { behaviours, HealthTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { cooldowns } from "stepwell/cooldowns";
import { type Entity } from "stepwell";
import { BagTrait, inventory, registerItem } from "stepwell/inventory";
import { defineResource, resources } from "stepwell/resources";
import { stats } from "stepwell/stats";

export const ManaTrait = defineResource("mana", { maximum: 50, initial: 0 });

registerItem("herb", { maxStack: 10, use: {} });
registerItem("stone", { maxStack: 3 });
registerItem("key", { droppable: false, use: { consumed: false } });
registerItem("ring", { maxStack: 2, equip: { slot: "finger", modifiers: { power: { flat: 2 } } } });
registerItem("band", { equip: { slot: "finger", modifiers: { power: { percent: 50 } } } });
registerItem("potion", {
  maxStack: 5,
  use: {
    heal: 30,
    gain: { mana: 20 },
    modifiers: { power: { flat: 5, seconds: 2 } },
    cooldownSeconds: 1,
    if: ({ entity }) => entity.get(HealthTrait)!.current < 100,
  },
});

export const pluginsWith = (slots: number) => [
  characters(),
  behaviours(),
  cooldowns(),
  resources(),
  stats(),
  inventory({ slots }),
];

export const bagOf = (entity: Entity) =>
  entity
    .get(BagTrait)!
    .stacks.map(({ slot, item, count }) => `${slot}:${item}×${count}`)
    .join(" ");
