import {
  ControlledTrait,
  defineEvent,
  definePlugin,
  defineTrait,
  emitEvent,
  type Entity,
  firstCharacter,
  random,
  sendCommand,
  spawnCollider,
  type Step,
  TransformTrait,
} from "stepwell";
import { abilities } from "stepwell/abilities";
import { behaviours, ChaseTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { cooldowns, readCooldown, startCooldown } from "stepwell/cooldowns";
import { inventory } from "stepwell/inventory";
import { resources } from "stepwell/resources";
import { stats } from "stepwell/stats";
import { checkDeterminism } from "stepwell/testing";
import { weapons } from "stepwell/weapons";
import { expect, test } from "vitest";
import { floor, obstacles } from "./arena.ts";
import { shop } from "./shop.ts";

const MoodTrait = defineTrait("determinism.mood", { value: 0 });
const SighEvent = defineEvent("determinism.sigh", { depth: 0 });

/** The suspect runs between two sound systems, the last of which spreads what it wrote. */
function game(suspect: (her: Entity, step: Step) => number | void, character = false) {
  const each = (rule: typeof suspect) => (step: Step) => {
    for (const her of step.world.query(ControlledTrait)) {
      const value = rule(her, step);
      if (value !== undefined) her.set(MoodTrait, { value });
    }
  };
  const moods = definePlugin({
    name: "moods",
    systems: {
      rules: {
        first: { character: true, system: each((her) => random(her)) },
        suspect: { character, system: each(suspect) },
        last: { character: true, system: each((her) => her.get(MoodTrait)!.value * 2) },
      },
    },
    onCharacterSpawn: (_, her) => her.add(MoodTrait),
  });
  return { plugins: [characters(), cooldowns(), moods], build: floor, ticks: 60 };
}

function counter() {
  let count = 0;
  return () => ++count;
}

function latch() {
  let fired = false;
  return (_: Entity, { tick }: Step) => (tick > 40 && !fired ? Number((fired = true)) : undefined);
}

test.each([
  ["Math.random", 1, () => Math.random()],
  ["Math.random, once", 33, (_: Entity, { tick }: Step) => (tick === 33 ? Math.random() : undefined)],
  ["Date.now", 1, () => Date.now()],
  ["Date.now, to the minute", 1, () => Math.floor(Date.now() / 60_000)],
  ["new Date", 1, () => new Date().getDay()],
  ["performance.now", 1, () => Math.floor(performance.now() / 1e7)],
  ["a count in a closure", 1, counter()],
  ["a flag in a closure", 41, latch()],
])("it catches %s, on its tick, in its system", async (_, tick, suspect) => {
  const [before, now] = [Date, Reflect.get(performance, "now")];
  await expect(checkDeterminism(game(suspect))).rejects.toMatchObject({
    code: "not-deterministic",
    system: "moods.suspect",
    tick,
    message: expect.stringMatching(
      /^moods\.suspect is not deterministic.* for determinism\.mood\.value of entity \d/,
    ),
  });
  expect([Date, Reflect.get(performance, "now")]).toEqual([before, now]);
});

test("it catches a random event before anything reads it", async () => {
  const sighing = game((her) => emitEvent(her, SighEvent, { depth: Math.random() }));
  await expect(checkDeterminism(sighing)).rejects.toMatchObject({ system: "moods.suspect", tick: 1 });
});

test.each([
  ["counts", (kept: number) => kept + 1],
  ["remembers the last tick", (_: number, tick: number) => tick],
])("it catches a predicted system whose closure %s for each entity", async (_, next) => {
  const memory = new WeakMap<Entity, number>();
  const suspect = (her: Entity, { tick }: Step) => {
    const kept = memory.get(her) ?? 0;
    memory.set(her, next(kept, tick));
    return kept;
  };
  await expect(checkDeterminism(game(suspect, true))).rejects.toMatchObject({
    system: "moods.suspect",
    message: expect.stringContaining("rewound"),
  });
});

test("it names a build and a spawn hook", async () => {
  const value = () => MoodTrait({ value: Math.random() });
  await expect(checkDeterminism({ build: (world) => world.spawn(value()) })).rejects.toMatchObject({
    system: expect.stringContaining("build"),
    tick: 0,
  });
  const fickle = definePlugin({ name: "fickle", onCharacterSpawn: (_, her) => her.add(value()) });
  await expect(checkDeterminism({ plugins: [characters(), fickle] })).rejects.toMatchObject({
    system: "onCharacterSpawn",
  });
});

test("a sound game passes, with the same hash each time", async () => {
  const { plugins } = game((her) => {
    if (!readCooldown(her, "sigh")) startCooldown(her, "sigh", random(her));
    emitEvent(her, SighEvent, { depth: random(her) });
  }, true);
  const check = () =>
    checkDeterminism({
      plugins: [plugins, behaviours(), stats(), resources(), weapons(), abilities(), inventory(), shop],
      build(world) {
        obstacles(world);
        world.spawn(TransformTrait({ position: [9, 0, 9] }), ChaseTrait);
        spawnCollider(world, {
          shape: { kind: "sphere", radius: 0.5 },
          body: "dynamic",
          position: [1, 2, 0],
        });
      },
    });
  expect(await check()).toEqual({ ...(await check()), ticks: 300 });
});

test("beforeTick drives every run", async () => {
  const sides = new Set<unknown>();
  await checkDeterminism({
    plugins: [characters(), shop],
    ticks: 30,
    beforeTick(world, tick) {
      if (tick === 30) sides.add(firstCharacter(world));
      if (tick % 20 === 0) void sendCommand(world, shop.commands.buy, { slot: 1 });
    },
  });
  expect(sides.size).toBe(3);
});
