// A game with something for every view to show.
import { definePlugin, NameTrait, spawnCollider, TransformTrait, type World } from "stepwell";
import { abilities, registerAbility } from "stepwell/abilities";
import { behaviours, HealthTrait } from "stepwell/behaviours";
import { characters, spawnCharacter } from "stepwell/characters";
import { cooldowns } from "stepwell/cooldowns";
import { inventory, registerItem } from "stepwell/inventory";
import { dialog, DialogTrait, npcs } from "stepwell/npcs";
import { defineResource, resources } from "stepwell/resources";
import { defineLevels, rounds } from "stepwell/rounds";
import { declareStats, stats } from "stepwell/stats";
import { tracks } from "stepwell/tracks";
import { registerWeapon, weapons } from "stepwell/weapons";

export const ManaTrait = defineResource("mana", { maximum: 100 });

registerItem("herb", {
  maxStack: 10,
  description: "Restores 20 health.",
  use: { heal: 20, cooldownSeconds: 5 },
});
registerItem("ring", {
  label: "Ring of power",
  equip: { slot: "finger", modifiers: { power: { flat: 2 } } },
});
registerItem("star-shard", { maxStack: 99, droppable: false, data: { icon: "★", color: "#ffd75e" } });

export const toll = dialog("toll", { speaker: "Mira" })
  .node("ask", {
    line: "The bridge is mine, traveller, and the wolves know it. What will you give to cross?",
    choices: [
      { text: "Five coins, and not one more.", to: "pass" },
      { text: "My word that the wolves will trouble you no longer.", to: "pass" },
    ],
  })
  .node("pass", { line: "Go on, then." })
  .start("ask");

export const glade = definePlugin({
  name: "glade",
  description: "Four spells and two weapons.",
  requires: ["abilities"],
  setup(world) {
    registerAbility(world, "arcane-bolt", { castSeconds: 1, damage: 12, speed: 8, cost: { mana: 10 } });
    registerAbility(world, "frost-nova", { kind: "area", radius: 6, damage: 25, cooldownSeconds: 8 });
    registerAbility(world, "spark", { kind: "chain", damage: 9, criticalChance: 1, globalCooldown: false });
    registerAbility(world, "haste", { kind: "buff", cost: { mana: 500 } });
    registerWeapon(world, "rail", { damage: 5, shotsPerSecond: 4 });
    registerWeapon(world, "sling", { kind: "projectile", speed: 10 });
  },
  onCharacterSpawn(_, her) {
    her.add(ManaTrait({ current: 70 }), HealthTrait({ current: 64 }));
    declareStats(her, { power: 10 });
  },
});

export const KIT = {
  abilities: ["arcane-bolt", "frost-nova", "spark", "haste"],
  weapons: ["rail", "sling"],
  items: { herb: 3, ring: 1, "star-shard": 42 },
};

const levels = defineLevels([
  { name: "meadow", target: 3 },
  { name: "deep-cave", target: 10 },
]);

/** All but `abilities()`, whose options tests vary. */
export const others = [
  [characters(), behaviours(), cooldowns(), resources(), stats(), weapons(), tracks()],
  [inventory({ slots: 15 }), npcs(), rounds({ levels, seconds: 600 }), glade],
];
export const plugins = [others, abilities()];

export function build(world: World): void {
  spawnCollider(world, { shape: { kind: "box", size: [40, 1, 40] }, position: [0, -0.5, 0] });
  spawnCollider(world, { shape: { kind: "box", size: [3, 2, 1] }, position: [6, 1, -8] });
  for (const [name, x, z] of [
    ["grey-wolf", 1.6, -3],
    ["old-wolf", -1.5, -5],
    ["hidden-wolf", 7.5, -10],
  ] as const) {
    world.spawn(NameTrait({ name }), TransformTrait({ position: [x, 0.5, z] }), HealthTrait);
  }
  spawnCharacter(world, { position: [-1.4, 0, -0.5] }).add(
    NameTrait({ name: "mira" }),
    DialogTrait({ name: toll }),
  );
}

export const named = (world: World, name: string) =>
  [...world.query(NameTrait)].find((entity) => entity.get(NameTrait)!.name === name)!;
