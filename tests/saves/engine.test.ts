// What the engine's own plugins keep of a player.
import { readFileSync } from "node:fs";
import { definePlugin, spawnCollider, TransformTrait, type World } from "stepwell";
import {
  creditWallet,
  dealDamage,
  DownedTrait,
  HealthTrait,
  readWallet,
  RespawnTrait,
} from "stepwell/behaviours";
import { CooldownsTrait, readCooldown, startCooldown } from "stepwell/cooldowns";
import { addItem, equipItem, EquipmentTrait, LootTrait, spawnLoot, unequipItem } from "stepwell/inventory";
import { gainResource } from "stepwell/resources";
import { defineLevels, isLevelUnlocked, rounds, startRound, winRound } from "stepwell/rounds";
import { memoryStore } from "stepwell/saves";
import { addModifier, declareStats, readStat, setStatBase } from "stepwell/stats";
import { placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { bagOf, ManaTrait, pluginsWith } from "../story/items.ts";
import { PetTrait, pets, play, shut, storeWith, textOf } from "./games.ts";

const outfit = definePlugin({
  name: "outfit",
  onCharacterSpawn(_, her) {
    her.add(ManaTrait, HealthTrait, RespawnTrait);
    declareStats(her, { power: 10 });
    addModifier(her, "power", { source: "class", flat: 1 });
    addItem(her, "herb", 1);
  },
  requires: ["inventory", "stats"],
});
const levels = defineLevels([{ name: "meadow" }, { name: "cave" }, { name: "peak" }]);
const options = {
  plugins: [pluginsWith(8), rounds({ levels }), outfit, pets],
  build(world: World) {
    spawnCollider(world, { shape: { kind: "box", size: [100, 1, 100] }, position: [0, -0.5, 0] });
    spawnLoot(world, { item: "key", name: "gate-key", position: [20, 0, 5] });
  },
};

async function adventure() {
  const store = memoryStore();
  const game = await play(store, options);
  const { her, world } = game;
  game.step(100);
  her.set(TransformTrait, { position: [20, 0, 5], rotation: [0, 1, 0, 0] });
  addItem(her, "ring");
  equipItem(her, "ring");
  setStatBase(her, "power", 20);
  addModifier(her, "power", { source: "brew", flat: 100, seconds: 2 });
  startCooldown(her, "roll", 3);
  gainResource(her, ManaTrait, 35);
  dealDamage(her, { amount: 40 });
  creditWallet(her, 12);
  startRound(world);
  winRound(world);
  world.spawn(PetTrait({ owner: her, tricks: 2, called: "Pip" }), TransformTrait({ position: [1, 2, 3] }));
  game.step(60);
  expect(await shut(game)).toEqual({ ok: true });
  return store;
}

const fixture = () =>
  storeWith({ "player/local": readFileSync(new URL("fixtures/player-1.json", import.meta.url), "utf8") });

test.each([
  ["her last game", adventure],
  ["a save of format 1", fixture],
])("she comes back from %s with all that she had", async (_, saved) => {
  using game = await play(await saved(), options);
  const { her, world } = game;
  expect(her.get(TransformTrait)).toMatchObject({ position: { x: 20, z: 5 }, rotation: { y: 1 } });
  expect(bagOf(her)).toBe("0:herb×1 1:key×1");
  expect(her.get(EquipmentTrait)!.worn).toEqual([{ slot: "finger", item: "ring" }]);
  expect([her.get(ManaTrait)!.current, her.get(HealthTrait)!.current, readWallet(her)]).toEqual([35, 60, 12]);
  expect(readCooldown(her, "roll")).toEqual({ secondsLeft: 2, seconds: 3 });
  expect(levels.map(({ name }) => isLevelUnlocked(her, name))).toEqual([true, true, false]);
  expect(world.queryFirst(PetTrait)!.get(PetTrait)).toEqual({ owner: her, tricks: 2, called: "Pip" });

  game.step(59);
  expect(readStat(her, "power")).toBe(20 + 1 + 2 + 100);
  game.step();
  expect(readStat(her, "power")).toBe(20 + 1 + 2);
  expect(world.query(LootTrait)).toHaveLength(0);
  expect(bagOf(her)).toBe("0:herb×1 1:key×1");
  unequipItem(her, "finger");
  expect(readStat(her, "power")).toBe(20 + 1);
});

test("her position holds only in the world that it was saved in", async () => {
  using game = await play(await adventure(), { ...options, save: { world: "cave" } });
  expect([game.her.get(TransformTrait).position.x, readWallet(game.her)]).toEqual([0, 12]);
});

test("after a reset, or in another scene, she keeps all but her position", async () => {
  using game = await play(await adventure(), options);
  for (const end of [() => game.world.reset(), () => game.world.queryFirst(HealthTrait)!.destroy()]) {
    end();
    const her = placeCharacter(game.world, { position: [3, 0, 0] });
    expect([her.get(TransformTrait).position.x, readWallet(her)]).toEqual([3, 12]);
    expect(game.world.query(PetTrait)).toHaveLength(1);
  }
});

test("one who leaves while she is down comes back standing, at the spawn point", async () => {
  const store = await adventure();
  const first = await play(store, options);
  dealDamage(first.her, { amount: 1000 });
  first.step(2);
  expect(first.her.has(DownedTrait)).toBe(true);
  await shut(first);
  using game = await play(store, options);
  expect([game.her.get(HealthTrait)!.current, game.her.get(TransformTrait).position.x]).toEqual([100, 0]);
});

test("a resource and a worn item that the game no longer defines are not lost", async () => {
  const store = await storeWith({
    "player/local": {
      resources: { version: 1, data: { rage: { current: 7 } } },
      inventory: {
        version: 1,
        data: { slots: 2, stacks: [], worn: [{ slot: "head", item: "crown" }], taken: [] },
      },
    },
  });
  const game = await play(store, options);
  game.step();
  expect(bagOf(game.her)).toBe("0:crown×1");
  await shut(game);
  expect(await textOf(store, "player/local")).toContain('"rage":{"current":7}');
});

test("a saved entity's cooldown has the time that it had left", async () => {
  const traits = [CooldownsTrait];
  const tame = definePlugin({
    name: "tame",
    save: { version: 1, entities: { with: PetTrait, owner: "owner", traits } },
  });
  const [store, plugins] = [memoryStore(), [pluginsWith(1), tame]];
  const first = await play(store, { ...options, plugins });
  first.step(600);
  startCooldown(first.world.spawn(PetTrait({ owner: first.her })), "bite", 3);
  first.step(60);
  await shut(first);
  using game = await play(store, { ...options, plugins });
  expect(readCooldown(game.world.queryFirst(PetTrait)!, "bite")).toEqual({ secondsLeft: 2, seconds: 3 });
});
