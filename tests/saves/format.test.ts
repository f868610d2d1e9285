// The format: what an earlier release wrote must open, and whatever a world holds must come back.
import { readFileSync } from "node:fs";
import {
  boolean,
  definePlugin,
  defineTrait,
  entity,
  type Entity,
  json,
  list,
  oneOf,
  record,
  TransformTrait,
  vector,
  type World,
} from "stepwell";
import { countItem, inventory } from "stepwell/inventory";
import { memoryStore } from "stepwell/saves";
import { createHeadlessGame } from "stepwell/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { buildChest, chests, ChestTrait, shut, storeWith } from "./games.ts";

const fixture = readFileSync(new URL("fixtures/world-1.json", import.meta.url), "utf8");
const openChests = async (text: string) =>
  createHeadlessGame({
    plugins: [inventory(), chests],
    build: buildChest,
    save: { store: await storeWith({ "world/": text }) },
  });

test("a world's save of format 1 opens", async () => {
  using game = await openChests(fixture);
  expect(Array.from(game.world.query(ChestTrait), (chest) => countItem(chest, "sword"))).toEqual([1, 2]);
});

/** A small seeded generator, apart from the engine's own. */
function dice(seed: number) {
  return (sides: number) => (seed = (seed * 48_271) % 2_147_483_647) % sides;
}

test("a save with any one character changed opens, or is refused: it never crashes the engine", async () => {
  const roll = dice(7);
  const text = JSON.stringify(JSON.parse(fixture));
  const outcomes = new Set();
  for (let round = 0; round < 120; round++) {
    const at = roll(text.length);
    const changed =
      text.slice(0, at) + ['"', "9", "-", "x", "", "e9", "[]", "null"][roll(8)] + text.slice(at + 1);
    outcomes.add(
      await openChests(changed).then(
        (game) => (game.step(), game.destroy(), "opened"),
        (error) => error.code,
      ),
    );
  }
  expect(outcomes).toEqual(new Set(["opened", "save-damaged", "save-refused"]));
});

const MixTrait = defineTrait("mix", {
  index: 0,
  amount: 0,
  flag: boolean(),
  words: "",
  mood: oneOf(["calm", "cross"]),
  aim: vector(),
  friend: entity(),
  debts: list(record({ to: entity(), size: 0 })),
  anything: json(),
});
const NUMBERS = [0, 1, -1, 0.1, 1e-320, 2 ** 53, -1.7976931348623157e308, 1 / 3];
const WORDS = ["", "\0", '"', "\\u0000", "\n", "𝄞é", "saved:1", "__proto__", "NaN"];

test.each([1, 2, 3, 4, 5, 6, 7, 8])("every kind of field comes back exactly, from seed %i", async (seed) => {
  const roll = dice(seed * 7919);
  const pick = <Item>(items: readonly Item[]) => items[roll(items.length)];
  const number = () => (roll(2) ? pick(NUMBERS) : (roll(2 ** 30) - 2 ** 29) / (1 + roll(1000)));
  const anything = (depth: number): never =>
    (depth === 0
      ? pick([null, true, number(), pick(WORDS)])
      : pick([
          () => [anything(depth - 1), anything(0)],
          () => ({ [`k${pick(WORDS)}`]: anything(depth - 1) }),
        ])()) as never;
  const data = [anything(200), "\ud800"];
  let restored;
  const mixes = definePlugin({
    name: "mixes",
    save: {
      version: 1,
      scope: "world",
      entities: { with: MixTrait, traits: [TransformTrait] },
      schema: z.unknown(),
      read: () => data,
      restore: (_, saved) => void (restored = saved),
    },
  });
  const describe = (world: World) => {
    const indexOf = (target: Entity | undefined) => target?.get(MixTrait)?.index;
    return Array.from(world.query(MixTrait), (each) => {
      const { friend, debts, ...plain } = each.get(MixTrait)!;
      return [
        plain,
        indexOf(friend),
        debts.map(({ to, size }) => [indexOf(to), size]),
        each.get(TransformTrait),
      ] as const;
    }).toSorted(([one], [other]) => one.index - other.index);
  };

  const options = { plugins: [mixes], save: { store: memoryStore() } };
  const first = await createHeadlessGame(options);
  const all = Array.from({ length: 1 + roll(600) }, (_, index) => first.world.spawn(MixTrait({ index })));
  for (const each of all) {
    const debts = Array.from({ length: roll(3) }, () => ({ to: pick(all), size: number() }));
    const aim = [number(), number(), number()] as const;
    each.set(MixTrait, {
      flag: roll(2) > 0,
      words: pick(WORDS),
      mood: pick(["calm", "cross"] as const),
      aim,
      debts,
    });
    each.set(MixTrait, { friend: pick(all), anything: anything(roll(4)) });
    if (roll(2)) each.add(TransformTrait({ position: [roll(1e6) / 7, 0, roll(1e6) / -7 - 1] }));
  }
  first.world.query(MixTrait).useStores(([{ amount }], slots) => {
    for (const slot of slots) amount[slot] = roll(4) ? number() : pick([NaN, Infinity, -Infinity]);
  });
  for (const each of all) if (roll(10) === 0) each.destroy();
  const before = describe(first.world);
  expect(await shut(first)).toEqual({ ok: true });

  using second = await createHeadlessGame({ ...options, build: (world) => world.spawn() });
  expect(describe(second.world)).toEqual(before);
  expect(restored).toEqual(data);
});
