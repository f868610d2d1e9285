import { definePlugin, defineTrait, hashWorld, sendInput, TransformTrait } from "stepwell";
import { behaviours, HealthTrait } from "stepwell/behaviours";
import { characters, CharacterTrait } from "stepwell/characters";
import {
  addModifier,
  declareStats,
  hasStat,
  ModifiersTrait,
  readStat,
  readStatBase,
  registerStatField,
  removeModifiers,
  setStatBase,
  stats,
} from "stepwell/stats";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { build, positionOf } from "./games.ts";

const LampTrait = defineTrait("lamp", { glow: 0, lit: true });
const plugins = [stats()];

test("flat, percent and more combine as stated, within the limits", async () => {
  using game = await createHeadlessGame({ plugins });
  const hero = game.world.spawn();
  declareStats(hero, { power: { base: 10, min: 1, max: 99 }, luck: 3 });
  addModifier(hero, "power", { source: "ring", flat: 2, percent: 50 });
  expect(readStat(hero, "power")).toBe(18);
  addModifier(hero, "power", { source: "song", percent: 50, more: 50 });
  addModifier(hero, "power", { source: "rage", more: 100 });
  expect(readStat(hero, "power")).toBe(12 * 2 * 1.5 * 2);
  addModifier(hero, "power", { source: "rage", more: 100 });
  expect(readStat(hero, "power")).toBe(99);
  addModifier(hero, "power", { source: "curse", flat: -50 });
  expect([readStat(hero, "power"), readStatBase(hero, "power"), readStat(hero, "luck")]).toEqual([1, 10, 3]);
  expect([hasStat(hero, "luck"), hasStat(hero, "wit")]).toEqual([true, false]);
});

test("a source is removed from every stat, and a new base keeps the modifiers", async () => {
  using game = await createHeadlessGame({ plugins });
  const hero = game.world.spawn();
  declareStats(hero, { power: { base: 10, max: 30 }, luck: 3 });
  addModifier(hero, "power", { source: "ring", flat: 2 });
  addModifier(hero, "luck", { source: "ring", flat: 1 });
  addModifier(hero, "power", { source: "boots", flat: 5 });
  removeModifiers(hero, "ring");
  setStatBase(hero, "power", 20);
  expect([readStat(hero, "power"), readStat(hero, "luck")]).toEqual([25, 3]);
  setStatBase(hero, "power", 28);
  expect(readStat(hero, "power")).toBe(30);
});

test("a timed modifier ends on its exact tick, and `replace` renews one without stacking", async () => {
  using game = await createHeadlessGame({ plugins });
  const hero = game.world.spawn();
  declareStats(hero, { power: 10 });
  const brew = { source: "brew", flat: 5, seconds: 1.4, replace: true };
  addModifier(hero, "power", brew);
  game.step(40);
  addModifier(hero, "power", brew);
  game.step(83);
  expect(readStat(hero, "power")).toBe(15);
  game.step();
  expect([readStat(hero, "power"), hero.get(ModifiersTrait)!.list]).toEqual([10, []]);
});

test("speed and maximum health follow their stats, at once and when a modifier ends", async () => {
  const body = definePlugin({
    name: "body",
    setup(world) {
      registerStatField(world, "speed", CharacterTrait, "speed");
      registerStatField(world, "vigour", HealthTrait, "maximum");
    },
  });
  using game = await createHeadlessGame({ plugins: [plugins, characters(), behaviours(), body], build });
  const her = placeCharacter(game.world);
  her.add(HealthTrait);
  declareStats(her, { speed: 4, vigour: 100 });
  addModifier(her, "speed", { source: "haste", percent: 50, seconds: 1 });
  addModifier(her, "vigour", { source: "plague", percent: -40, seconds: 1 });
  expect([her.get(CharacterTrait).speed, her.get(HealthTrait)!.maximum]).toEqual([6, 60]);
  sendInput(her, { move: [1, 0] });
  game.step(119);
  expect(positionOf(her).x).toBeCloseTo((59 * 6 + 60 * 4) / 60, 3);
  expect(her.get(HealthTrait)).toEqual({ current: 60, maximum: 100 });

  game.world.reset();
  const wolf = game.world.spawn(HealthTrait);
  declareStats(wolf, { vigour: 30 });
  expect(wolf.get(HealthTrait)!.maximum).toBe(30);
});

test.each([
  ["an author's", LampTrait, "glow"],
  ["the engine's", HealthTrait, "maximum"],
] as const)(
  "a field of %s trait follows when added late or written over, until disposed",
  async (_, given, name) => {
    using game = await createHeadlessGame({ plugins });
    const [trait, field] = [given as typeof LampTrait, name as "glow"];
    const dispose = registerStatField(game.world, "light", trait, field);
    const lamp = game.world.spawn();
    declareStats(lamp, { light: 7 });
    game.step();
    lamp.add(trait);
    game.step();
    expect(lamp.get(trait)![field]).toBe(7);
    lamp.edit(trait)[field] = 1;
    game.step();
    expect(lamp.get(trait)![field]).toBe(7);
    dispose();
    setStatBase(lamp, "light", 9);
    game.step();
    expect(lamp.get(trait)![field]).toBe(7);
  },
);

test("a bad stat, modifier or field is refused by name, and changes nothing", async () => {
  using game = await createHeadlessGame({ plugins });
  const { world } = game;
  const hero = world.spawn(LampTrait, TransformTrait);
  declareStats(hero, { power: 10 });
  registerStatField(world, "light", LampTrait, "glow");
  const before = hashWorld(world);
  expect(() => declareStats(hero, { wit: 1, luck: { base: 1, min: 5, max: 2 } })).toThrow(
    'the stat "luck" has a min of 5, above its max of 2',
  );
  expect(() => declareStats(hero, { luck: NaN })).toThrow('the stat "luck": base is NaN');
  expect(() => declareStats(hero, { luck: { bass: 1 } as never })).toThrow('The stat "luck" has no "bass"');
  expect(() => readStat(hero, "powre")).toThrow('has no stat "powre" (it has power)');
  expect(() => addModifier(hero, "wit", { source: "ring" })).toThrow('has no stat "wit"');
  expect(() => addModifier(hero, "power", { flat: 1 } as never)).toThrow("addModifier's source");
  expect(() => addModifier(hero, "power", { source: "ring", more: Infinity })).toThrow("modifier's more");
  expect(() => addModifier(hero, "power", { source: "ring", seconds: -1 })).toThrow("modifier's seconds");
  // @ts-expect-error: `lit` is no number.
  expect(() => registerStatField(world, "power", LampTrait, "lit")).toThrow("cannot drive lamp.lit");
  expect(() => registerStatField(world, "power", LampTrait, "glow")).toThrow('follows the stat "light"');
  expect(hashWorld(world)).toBe(before);
});
