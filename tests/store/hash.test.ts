import {
  buildScene,
  defineTrait,
  dumpWorld,
  entity,
  forkRandom,
  hashWorld,
  json,
  math,
  random,
  randomInt,
} from "stepwell";
import { describe, expect, test } from "vitest";
import { worldOf, worldRunning } from "./worlds.ts";

const FirstTrait = defineTrait("first", { amount: 0, friend: entity() });
const SecondTrait = defineTrait("second", { notes: json() });
const UnusedTrait = defineTrait("unused", { amount: 0 });

describe("the dump and the hash", () => {
  test("show state, not the order of first use or of an object's keys", () => {
    const [one, other] = [worldOf(), worldOf()];
    one.spawn(FirstTrait({ amount: 2 }), SecondTrait({ notes: { a: 1, b: 2 } }));
    other.query(UnusedTrait);
    other.spawn(SecondTrait({ notes: { b: 2, a: 1 } }), FirstTrait({ amount: 2 }));
    expect(hashWorld(other)).toBe(hashWorld(one));
    expect(dumpWorld(other).entities).toEqual([
      { id: 1, traits: { first: { amount: 2, friend: null }, second: { notes: { a: 1, b: 2 } } } },
    ]);
  });

  test("the hash changes with each field, the tick and the random state", () => {
    const world = worldOf();
    const subject = world.spawn(FirstTrait, SecondTrait);
    const changes = [
      () => {},
      () => subject.set(FirstTrait, { amount: Number.MIN_VALUE }),
      () => subject.set(FirstTrait, { friend: subject }),
      () => subject.set(SecondTrait, { notes: [] }),
      () => world.add(UnusedTrait),
      () => world.step(),
      () => random(world),
      () => random(forkRandom(world, "loot")),
    ];
    expect(new Set(changes.map((change) => (change(), hashWorld(world)))).size).toBe(changes.length);
  });

  test("every NaN hashes alike", () => {
    const hashes = [0x7ff8000000000000n, 0xfff8000000000123n].map((bits) => {
      const world = worldOf();
      const { slot } = world.spawn(FirstTrait);
      world.query(FirstTrait).useStores(([{ amount }]) => {
        new BigUint64Array(amount.buffer, amount.byteOffset, amount.length)[slot] = bits;
      });
      return hashWorld(world);
    });
    expect(hashes[0]).toBe(hashes[1]);
  });
});

describe("random numbers", () => {
  const draws = (source) => Array.from({ length: 4 }, () => random(source));

  test("follow the seed, and differ without one", () => {
    expect(draws(worldOf([], { seed: 7 }))).toEqual(draws(worldOf([], { seed: 7 })));
    expect(draws(worldOf([], { seed: 7 }))).not.toEqual(draws(worldOf([], { seed: 8 })));
    expect(draws(worldOf([], {}))).not.toEqual(draws(worldOf([], {})));
  });

  test("forks and scenes have streams of their own", () => {
    const [quiet, busy] = [worldOf(), worldOf()];
    const loot = forkRandom(busy, "loot");
    const others = [draws(loot), draws(forkRandom(loot, "rare")), buildScene(busy, draws)];
    const main = draws(busy);
    expect(main).toEqual(draws(quiet));
    expect(others[0]).toEqual(draws(forkRandom(quiet, "loot")));
    expect(new Set([main, ...others].flat()).size).toBe(16);
  });

  test("randomInt gives both ends and nothing else", () => {
    const world = worldOf();
    expect(new Set(Array.from({ length: 200 }, () => randomInt(world, -1, 2)))).toEqual(
      new Set([-1, 0, 1, 2]),
    );
    expect(() => randomInt(world, 2, 1)).toThrow("the smaller first");
  });

  test("a predicted system cannot draw the room's", () => {
    const world = worldRunning({ dash: { character: true, system: (step) => void random(step.world) } });
    expect(() => world.step()).toThrow("draw from random(character)");
  });
});

test("the engine's math agrees with JavaScript's", () => {
  for (const [name, own] of Object.entries(math))
    expect(own(0.3, 1.7), name).toBeCloseTo(Math[name](0.3, 1.7), 14);
});
