import { createGameWorld, onEvent, randomInt, sendCommand, TransformTrait, type World } from "stepwell";
import {
  addItem,
  BagTrait,
  EquipmentTrait,
  inventory,
  ItemUsedEvent,
  LootTrait,
  readItem,
  spawnLoot,
  transferItem,
} from "stepwell/inventory";
import { createTestRoom } from "stepwell/testing";
import { expect, test } from "vitest";
import { build, join } from "./games.ts";
import { bagOf, pluginsWith } from "./items.ts";

const ITEMS = ["herb", "stone", "key", "ring", "band"];
const SLOTS = 4;
const { commands } = inventory;

/** Every item in a bag, on a body or on the ground. */
function census(world: World): Record<string, number> {
  const totals = Object.fromEntries(ITEMS.map((item) => [item, 0]));
  world.query(BagTrait).readEach(([{ stacks, slots }]) => {
    const overfull = stacks.filter(
      ({ item, count, slot }) => count < 1 || count > readItem(item)!.maxStack! || slot >= slots,
    );
    if (overfull.length > 0 || new Set(stacks.map(({ slot }) => slot)).size < stacks.length) {
      throw new Error(`a bag is broken: ${JSON.stringify(stacks)}`);
    }
    for (const { item, count } of stacks) totals[item] += count;
  });
  world.query(EquipmentTrait).readEach(([{ worn }]) => worn.forEach(({ item }) => totals[item]++));
  world.query(LootTrait).readEach(([{ item, count }]) => (totals[item] += count));
  return totals;
}

test.each([1, 2, 3])("two players' random verbs change no count except by use (seed %i)", async (seed) => {
  using room = await createTestRoom({ plugins: pluginsWith(SLOTS), build, seed });
  using dice = createGameWorld([], { seed });
  const roll = (most: number) => randomInt(dice, 0, most);
  const item = () => ITEMS[roll(ITEMS.length - 1)];
  const pages = join(room, 2);
  const players = pages.map((page) => room.characterOf(page));
  const chest = room.world.spawn(BagTrait({ slots: 2 }));
  for (const player of players)
    for (const name of ["ring", "band", "stone", "herb"]) addItem(player, name, name === "herb" ? 99 : 1);
  for (const name of ITEMS)
    spawnLoot(room.world, { item: name, count: name === "herb" ? 60 : 4, position: [roll(1) * 3, 0, 0] });

  const expected = census(room.world);
  onEvent(room.world, ItemUsedEvent, ({ value }) => (expected.herb -= Number(value.item === "herb")));
  const verbs = {
    move: (world: World) => sendCommand(world, commands.move, { from: roll(SLOTS), to: roll(SLOTS) }),
    split: (world: World) =>
      sendCommand(world, commands.split, { from: roll(SLOTS), to: roll(SLOTS), count: 1 + roll(3) }),
    drop: (world: World) => sendCommand(world, commands.drop, { slot: roll(SLOTS), count: 1 + roll(2) }),
    equip: (world: World) => sendCommand(world, commands.equip, { item: item() }),
    unequip: (world: World) => sendCommand(world, commands.unequip, { slot: "finger" }),
    use: (world: World) => sendCommand(world, commands.use, { item: item() }),
  };
  const outcomes: Promise<string>[] = [];
  for (let tick = 0; tick < 900; tick++) {
    const [name, verb] = Object.entries(verbs)[roll(5)];
    outcomes.push(verb(pages[roll(1)].world).then(({ ok }) => `${name} ${ok}`));
    if (roll(20) === 0) players[roll(1)].set(TransformTrait, { position: [roll(3) * 3, 0, 0] });
    if (roll(10) === 0)
      transferItem([...players, chest][roll(2)], [...players, chest][roll(2)], item(), roll(5));
    room.step();
    expect(census(room.world)).toEqual(expected);
  }
  room.step(60);
  expect(census(room.world)).toEqual(expected);
  expect(pages.map((page) => bagOf(page.character))).toEqual(players.map(bagOf));
  // Every verb was both done and refused, or the run shows little.
  expect(new Set(await Promise.all(outcomes)).size).toBe(12);
});
