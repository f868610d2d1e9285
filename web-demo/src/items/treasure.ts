// What there is to find, and how it is left lying about. An item's `data` is its icon: a path in a square of 24.
import { defineTrait, LifetimeTrait, TransformTrait, type VectorLike, type World } from "stepwell";
import { PickupTrait } from "stepwell/behaviours";
import { registerItem, spawnLoot } from "stepwell/inventory";
import "../spells/mana.plugin.ts";

export const mango = registerItem("mango", {
  label: "Mango",
  description: "Heals 45.",
  maxStack: 9,
  use: { heal: 45, cooldownSeconds: 4 },
  data: { path: "M14 6c5 0 7 5 4 10s-9 6-13 4c4-3 2-14 9-14zM14 6c0-2-2-4-6-3", color: "#ffb02e" },
});

export const chai = registerItem("chai", {
  label: "Chai",
  description: "Restores 60 mana.",
  maxStack: 9,
  use: { gain: { mana: 60 }, cooldownSeconds: 4 },
  data: { path: "M6 10h12l-2 11H8zM10 7c-2-2 2-2 0-4M14 7c-2-2 2-2 0-4", color: "#7cc4ff" },
});

export const ring = registerItem("ring", {
  label: "Garnet ring",
  description: "A fifth more damage.",
  equip: { slot: "hand", modifiers: { power: { percent: 20 } } },
  data: { path: "M12 9a6 6 0 1 0 .1 0zM12 9L8 5l2-2h4l2 2z", color: "#ff5c7a" },
});

export const beads = registerItem("beads", {
  label: "Sandalwood beads",
  description: "50 more health.",
  equip: { slot: "neck", modifiers: { vigour: { flat: 50 } } },
  data: { path: "M5 4v1M5 8v1M7 12v1M10 14v1M14 14v1M17 12v1M19 8v1M19 4v1M12 17l2 4h-4z", color: "#7dffb0" },
});

export const feather = registerItem("feather", {
  label: "Peacock feather",
  description: "A fifth more speed.",
  equip: { slot: "head", modifiers: { speed: { percent: 20 } } },
  data: { path: "M4 21l9-10M7 17C5 8 12 3 20 3c0 9-4 15-13 14zM15 7a2 2 0 1 0 .1 0z", color: "#4fe3e0" },
});

export const moonstone = registerItem("moonstone", {
  label: "Moonstone",
  description: "Mana returns twice as fast.",
  equip: { slot: "neck", modifiers: { focus: { percent: 100 } } },
  data: { path: "M12 2l8 7-8 13L4 9zM4 9h16M12 2L9 9l3 13 3-13z", color: "#cfd8ff" },
});

export const trident = registerItem("trident", {
  label: "Brass trident",
  description: "Half as much damage again.",
  equip: { slot: "hand", modifiers: { power: { percent: 50 } } },
  data: { path: "M12 2v20M5 4v4a7 6 0 0 0 14 0V4M9 18h6", color: "#ffd75c" },
});

export const crown = registerItem("crown", {
  label: "Crown of the well",
  description: "More of everything.",
  equip: {
    slot: "head",
    modifiers: { power: { percent: 25 }, speed: { percent: 20 }, vigour: { flat: 50 } },
  },
  data: { path: "M5 19L3 7l5 5 4-8 4 8 5-5-2 12z", color: "#ffe9a8" },
});

export const CoinTrait = defineTrait("coin");
const fades = LifetimeTrait({ seconds: 45 });

export function spawnCoin(world: World, position: VectorLike, { amount = 1, radius = 2.4 }): void {
  world.spawn(CoinTrait, TransformTrait({ position }), PickupTrait({ amount, radius }), fades);
}

export function dropSnack(world: World, position: VectorLike, item: string): void {
  spawnLoot(world, { item, position, radius: 1.5 }).add(fades);
}
