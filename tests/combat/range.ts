// What the combat tests share: a floor, a player, and things to shoot at.
import { definePlugin, type Entity, type PluginList, spawnCollider, type World } from "stepwell";
import { abilities, type AbilityConfig, registerAbility } from "stepwell/abilities";
import { behaviours, HealthTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { cooldowns } from "stepwell/cooldowns";
import { defineResource, resources } from "stepwell/resources";
import { stats } from "stepwell/stats";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { registerWeapon, type WeaponConfig, weapons } from "stepwell/weapons";
import { onTestFinished } from "vitest";
import { at, build } from "../rules/games.ts";

export { at, build, heard, positionOf } from "../rules/games.ts";

export const ManaTrait = defineResource("mana", { maximum: 100 });
/** The height at which a default character's shots start. */
export const EYE = 1.53;
export const AHEAD = [0, 0, -1];

export interface Kit {
  weapons?: Record<string, WeaponConfig>;
  abilities?: Record<string, AbilityConfig>;
}

/** The engine's plugins, and one that registers a kit and gives each player health and mana. */
export const pluginsWith = (kit: Kit): PluginList => [
  [characters(), behaviours(), stats(), cooldowns(), resources(), weapons(), abilities()],
  definePlugin({
    name: "kit",
    requires: ["abilities"],
    setup(world) {
      for (const [name, weapon] of Object.entries(kit.weapons ?? {})) registerWeapon(world, name, weapon);
      for (const [name, spell] of Object.entries(kit.abilities ?? {})) registerAbility(world, name, spell);
    },
    onCharacterSpawn: (_, her) => her.add(HealthTrait, ManaTrait),
  }),
];

export const propsOf = (kit: Kit) => ({
  weapons: Object.keys(kit.weapons ?? {}),
  abilities: Object.keys(kit.abilities ?? {}),
});

/** A game whose one player stands at the origin with the whole kit. */
export async function range(kit: Kit) {
  const game = await createHeadlessGame({ plugins: pluginsWith(kit), build, seed: 1 });
  onTestFinished(() => game.destroy());
  const her = placeCharacter(game.world, propsOf(kit));
  game.step(2);
  return { game, world: game.world, her };
}

/** A ball of radius 0.5 with 100 health. */
export const dummy = (world: World, x: number, z: number, y = EYE) => world.spawn(at(x, y, z), HealthTrait);

export const wall = (world: World, z: number, x = 0, width = 6) =>
  spawnCollider(world, { shape: { kind: "box", size: [width, 6, 0.1] }, position: [x, 3, z] });

export const lost = (entity: Entity) => (entity.isAlive() ? 100 - entity.get(HealthTrait)!.current : 100);
