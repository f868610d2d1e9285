import { dumpWorld, sendCommand, TransformTrait } from "stepwell";
import { abilities, grantAbilities, listAbilities, registerAbility } from "stepwell/abilities";
import { weapons } from "stepwell/weapons";
import { HealthTrait } from "stepwell/behaviours";
import {
  addItem,
  BagTrait,
  countItem,
  dropItem,
  equipItem,
  EquipmentTrait,
  inventory,
  LootedEvent,
  LootTrait,
  moveItem,
  readItem,
  registerItem,
  removeItem,
  spawnLoot,
  TakenLootTrait,
  transferItem,
  unequipItem,
  useItem,
} from "stepwell/inventory";
import { declareStats, ModifiersTrait, readStat } from "stepwell/stats";
import { createHeadlessGame, createTestRoom, placeCharacter, sendInput } from "stepwell/testing";
import { expect, test } from "vitest";
import { answer, at, build, heard, join, refused, thrownBy } from "./games.ts";
import { bagOf, ManaTrait, pluginsWith } from "./items.ts";

const { commands } = inventory;

async function camp(slots: number, items = {}) {
  const game = await createHeadlessGame({ plugins: pluginsWith(slots), build });
  const her = placeCharacter(game.world, { position: [0, 0, 0], items });
  declareStats(her, { power: { base: 10 } });
  return Object.assign(game, { her });
}

test("adding tops up stacks, then fills slots, and says how many fitted", async () => {
  using game = await camp(3, { herb: 3 });
  const { her } = game;
  expect([addItem(her, "stone"), addItem(her, "herb", 25), addItem(her, "key")]).toEqual([1, 17, 0]);
  expect(bagOf(her)).toBe("0:herb×10 1:stone×1 2:herb×10");
  expect([removeItem(her, "herb", 12), countItem(her, "herb"), removeItem(her, "stone", 4)]).toEqual([
    12, 8, 1,
  ]);
  for (const count of [-1, 1.5, NaN]) expect(() => addItem(her, "herb", count)).toThrow("addItem's count");
  expect(() => addItem(her, "hreb")).toThrow('no item is named "hreb": declare it with registerItem("hreb")');
  const chest = game.world.spawn(BagTrait({ slots: 1 }));
  addItem(chest, "herb", 5);
  expect([transferItem(her, chest, "herb", 8), bagOf(her), bagOf(chest)]).toEqual([
    5,
    "0:herb×3",
    "0:herb×10",
  ]);
  expect(readItem("stone")).toMatchObject({ maxStack: 3 });
});

test("a move splits, merges and trades", async () => {
  using game = await camp(4, { herb: 14, stone: 1 });
  const after = (from: number, to: number, count?: number) =>
    moveItem(game.her, from, to, count).ok && bagOf(game.her);
  expect(after(0, 3, 2)).toBe("0:herb×8 1:herb×4 2:stone×1 3:herb×2");
  expect(after(1, 0)).toBe("0:herb×10 1:herb×2 2:stone×1 3:herb×2");
  expect(after(2, 0)).toBe("0:stone×1 1:herb×2 2:herb×10 3:herb×2");
  expect([after(1, 0, 1), after(1, 4), after(1, 3, 3)]).toEqual([false, false, false]);
  expect(after(1, 1)).toBe("0:stone×1 1:herb×2 2:herb×10 3:herb×2");
});

test("a use has its effects and its cooldown, and a refused one costs nothing", async () => {
  using game = await camp(4, { potion: 3, key: 1, stone: 1 });
  const { her } = game;
  her.add(HealthTrait, ManaTrait);
  expect(useItem(her, "potion")).toEqual(refused("potion cannot be used now"));
  her.set(HealthTrait, { current: 20 });
  expect(await answer(game, sendCommand(game.world, commands.use, { item: "potion" }))).toEqual({ ok: true });
  expect([her.get(HealthTrait)!.current, her.get(ManaTrait)!.current, readStat(her, "power")]).toEqual([
    50, 20, 15,
  ]);
  game.step(59);
  expect(useItem(her, "potion")).toEqual(refused("potion is not ready yet"));
  game.step();
  expect([useItem(her, "potion").ok, useItem(her, "key").ok, useItem(her, "stone").ok]).toEqual([
    true,
    true,
    false,
  ]);
  expect([bagOf(her), readStat(her, "power")]).toEqual(["0:key×1 1:potion×1 2:stone×1", 15]);
  game.step(120);
  expect(readStat(her, "power")).toBe(10);
});

test("an item's own function may call the engine, and its error keeps its stack", async () => {
  registerItem("parcel", {
    use: {
      do: function unwrap({ entity }) {
        addItem(entity, "stone", 2);
        throw new RangeError("string");
      },
    },
  });
  using game = await camp(1, { parcel: 1 });
  void sendCommand(game.world, commands.use, { item: "parcel" });
  expect(thrownBy(() => game.step()).stack).toMatch(
    /RangeError: string\n.*unwrap[^]*The item "parcel", use.do/,
  );
  expect(bagOf(game.her)).toBe("0:stone×2");
});

test("equipment trades places with the bag, never when the old piece has nowhere to go", async () => {
  using game = await camp(2, { band: 1, ring: 2 });
  const { her } = game;
  expect([equipItem(her, "band").ok, readStat(her, "power")]).toEqual([true, 15]);
  addItem(her, "stone");
  expect([equipItem(her, "ring"), unequipItem(her, "finger")]).toEqual([
    refused("the bag is full"),
    refused("the bag is full"),
  ]);
  removeItem(her, "ring");
  expect([equipItem(her, "ring").ok, readStat(her, "power"), bagOf(her)]).toEqual([
    true,
    12,
    "0:stone×1 1:band×1",
  ]);
  removeItem(her, "stone");
  expect([unequipItem(her, "finger").ok, readStat(her, "power")]).toEqual([true, 10]);
});

test("equipment lends abilities, and takes back only its own", async () => {
  registerItem("wand", { equip: { slot: "hand", abilities: ["spark", "frost"] } });
  registerItem("fake wand", { equip: { slot: "hand", abilities: ["sprak"] } });
  using game = await createHeadlessGame({ plugins: [pluginsWith(2), weapons(), abilities()], build });
  for (const name of ["spark", "frost"]) registerAbility(game.world, name, { kind: "area", radius: 1 });
  const her = placeCharacter(game.world, { items: { wand: 1 } });
  const known = () => ["spark", "frost"].map((name) => listAbilities(her).includes(name));
  grantAbilities(her, ["frost"]);
  equipItem(her, "wand");
  expect(known()).toEqual([true, true]);
  unequipItem(her, "hand");
  expect(known()).toEqual([false, true]);
  expect(() => addItem(her, "fake wand")).toThrow(/the item "fake wand".*sprak/);
});

test.each([true, false])("a restored ring counts once (modifiers restored too: %s)", async (both) => {
  using game = await camp(2, { ring: 1 });
  equipItem(game.her, "ring");
  using later = await camp(2);
  later.her.add(EquipmentTrait(game.her.get(EquipmentTrait)));
  if (both) later.her.add(ModifiersTrait(game.her.get(ModifiersTrait)));
  later.step(3);
  expect(readStat(later.her, "power")).toBe(12);
  later.her.remove(EquipmentTrait);
  later.step();
  expect(readStat(later.her, "power")).toBe(10);
});

test("loot that does not fit stays, and what she drops waits until she has stepped away", async () => {
  using game = await camp(1);
  const { her, world } = game;
  const taken = heard(world, LootedEvent);
  const loot = spawnLoot(world, { item: "stone", count: 5, position: [0.5, 0, 0] });
  game.step(5);
  expect([bagOf(her), loot.get(LootTrait).count, taken.map(({ value }) => value.count)]).toEqual([
    "0:stone×3",
    2,
    [3],
  ]);
  loot.destroy();
  expect(dropItem(her, 0, 2)).toEqual({ ok: true });
  game.step(60);
  expect(countItem(her, "stone")).toBe(1);
  for (const x of [5, 0]) {
    her.set(TransformTrait, { position: [x, 0, 0] });
    game.step(2);
  }
  expect([countItem(her, "stone"), world.query(LootTrait).length]).toEqual([3, 0]);
  expect(() => spawnLoot(world, { item: "gold" })).toThrow('no item is named "gold"');
  expect(() => world.spawn(at(0, 0, 0), LootTrait({ item: "gold" }))).toThrow('no item is named "gold"');
});

test("named loot is taken whole and once, and is gone for a player who restores that", async () => {
  using game = await camp(1, { stone: 2 });
  const hoard = { item: "stone", count: 2, name: "hoard" };
  spawnLoot(game.world, hoard);
  game.step();
  expect(removeItem(game.her, "stone", 3)).toBe(2);
  game.step();
  expect([countItem(game.her, "stone"), game.her.get(TakenLootTrait)]).toEqual([2, { names: ["hoard"] }]);

  using later = await camp(1);
  const again = spawnLoot(later.world, hoard);
  later.her.add(TakenLootTrait(game.her.get(TakenLootTrait)));
  later.step();
  expect([countItem(later.her, "stone"), again.isAlive()]).toEqual([0, false]);
});

test("a bad command is refused with its reason, and changes nothing", async () => {
  using game = await camp(3, { key: 1, stone: 2 });
  const { world } = game;
  game.step(5);
  const before = dumpWorld(world).entities;
  const sent = [
    sendCommand(world, commands.move, { from: 2, to: 0 }),
    sendCommand(world, commands.move, { from: 0, to: 3 }),
    sendCommand(world, commands.split, { from: 1, to: 0, count: 1 }),
    sendCommand(world, commands.drop, { slot: 1, count: 3 }),
    sendCommand(world, commands.drop, { slot: 0, count: 1 }),
    sendCommand(world, commands.equip, { item: "stone" }),
    sendCommand(world, commands.unequip, { slot: "hat" }),
    sendCommand(world, commands.use, { item: "made up" }),
    sendCommand(world, commands.drop, { slot: 1, count: -1 }),
  ];
  game.step();
  expect((await Promise.all(sent)).map((result) => !result.ok && result.reason)).toEqual([
    "slot 2 is empty",
    "the bag has no slot 3",
    "slot 0 has no room for that",
    "slot 1 holds only 2",
    "key cannot be dropped",
    "stone cannot be equipped",
    "nothing is equipped as hat",
    "there is no made up in the bag",
    expect.stringContaining("inventory.drop.count"),
  ]);
  expect(dumpWorld(world).entities).toEqual(before);
});

test("in a room a bag is its owner's alone, equipment is everyone's, and a page changes neither", async () => {
  using room = await createTestRoom({
    plugins: pluginsWith(4),
    build(world) {
      build(world);
      spawnLoot(world, { item: "ring", count: 2, position: [3, 0, 0] });
    },
  });
  const [one, other] = join(room, 2);
  expect([addItem(one.character, "herb"), useItem(one.character, "herb").ok]).toEqual([0, false]);
  sendInput(one.character, { move: [1, 0] });
  room.step(60);
  expect(await answer(room, sendCommand(one.world, commands.equip, { item: "ring" }), 30)).toEqual({
    ok: true,
  });
  expect([bagOf(one.character), bagOf(room.characterOf(one)), bagOf(other.character)]).toEqual([
    "0:ring×1",
    "0:ring×1",
    "",
  ]);
  const seen = other.world.entity(one.character.id)!;
  expect([seen.has(BagTrait), seen.get(EquipmentTrait)!.worn]).toEqual([
    false,
    [{ slot: "finger", item: "ring" }],
  ]);
  expect([other.world.query(LootTrait).length, one.stats.replays, other.stats.replays]).toEqual([0, 0, 0]);
});
