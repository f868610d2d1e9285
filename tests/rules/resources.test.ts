import { behaviours, dealDamage, DiedEvent, HealthTrait, RespawnTrait } from "stepwell/behaviours";
import {
  canSpend,
  defineReservation,
  defineResource,
  gainResource,
  HealthRateTrait,
  readAvailable,
  registerHealth,
  releaseResource,
  reserveResource,
  resources,
  spendResource,
} from "stepwell/resources";
import { declareStats, registerStatField, stats } from "stepwell/stats";
import { createHeadlessGame } from "stepwell/testing";
import { expect, test } from "vitest";
import { heard } from "./games.ts";

const ManaTrait = defineResource("mana", { maximum: 100, rate: 10 });
const RageTrait = defineResource("rage", { maximum: 50, rate: -20, initial: 0 });
const [aura, ward] = [defineReservation("aura"), defineReservation("ward")];
const plugins = [resources()];

test("a resource fills to its maximum, and one with a negative rate drains to 0, on the exact tick", async () => {
  using game = await createHeadlessGame({ plugins });
  const mage = game.world.spawn(ManaTrait({ current: 0 }), RageTrait);
  expect(gainResource(mage, RageTrait, 80)).toBe(50);
  game.step(149);
  expect(mage.get(RageTrait)!.current).toBeCloseTo(1 / 3);
  game.step();
  expect(mage.get(RageTrait)!.current).toBe(0);
  game.step(449);
  expect(mage.get(ManaTrait)!.current).toBeCloseTo(100 - 1 / 6);
  game.step();
  expect(mage.get(ManaTrait)).toEqual({ current: 100, maximum: 100, rate: 10 });
});

test("what regenerates in a second can be spent after exactly that second", async () => {
  using game = await createHeadlessGame({ plugins });
  const rates = [1, 3, 7, 10, 13, 50];
  const mages = rates.map((rate) => game.world.spawn(ManaTrait({ current: 0, rate })));
  game.step(59);
  expect(mages.some((mage, index) => canSpend(mage, ManaTrait, rates[index]))).toBe(false);
  game.step();
  expect(mages.every((mage, index) => spendResource(mage, ManaTrait, rates[index]))).toBe(true);
});

test("spending takes all or nothing, by trait or by name", async () => {
  using game = await createHeadlessGame({ plugins });
  const mage = game.world.spawn(ManaTrait);
  expect([spendResource(mage, ManaTrait, 70), spendResource(mage, "mana", 31)]).toEqual([true, false]);
  expect(mage.get(ManaTrait)!.current).toBe(30);
  expect([spendResource(mage, "rage", 1), gainResource(mage, RageTrait, 1)]).toEqual([false, 0]);
});

test("a reserved part cannot be spent until it is released", async () => {
  using game = await createHeadlessGame({ plugins });
  const mage = game.world.spawn(ManaTrait);
  expect(reserveResource(mage, ManaTrait, aura, 40)).toBe(true);
  expect(reserveResource(mage, ManaTrait, ward, 61)).toBe(false);
  expect(reserveResource(mage, ManaTrait, aura, 70)).toBe(true);
  expect([readAvailable(mage, ManaTrait), spendResource(mage, ManaTrait, 31)]).toEqual([30, false]);
  expect([releaseResource(mage, ManaTrait, ward), releaseResource(mage, ManaTrait, aura)]).toEqual([0, 70]);
  expect(spendResource(mage, ManaTrait, 100)).toBe(true);
});

test("a maximum that follows a stat caps the amount", async () => {
  using game = await createHeadlessGame({ plugins: [plugins, stats()] });
  registerStatField(game.world, "wisdom", ManaTrait, "maximum");
  const mage = game.world.spawn(ManaTrait);
  declareStats(mage, { wisdom: 40 });
  expect(readAvailable(mage, ManaTrait)).toBe(40);
  game.step();
  expect(mage.get(ManaTrait)!.current).toBe(40);
});

test("registered health regenerates and is spent, but the dead gain none", async () => {
  using game = await createHeadlessGame({ plugins: [plugins, behaviours()] });
  const { world } = game;
  const [troll, poisoned] = [0, 1].map(() => world.spawn(HealthTrait({ current: 30 }), RespawnTrait));
  poisoned.add(HealthRateTrait({ rate: -60 }));
  expect(() => spendResource(troll, HealthTrait, 1)).toThrow("call registerHealth(world)");
  const dispose = registerHealth(world, { rate: 6 });
  const deaths = heard(world, DiedEvent);
  expect(spendResource(troll, "health", 10)).toBe(true);
  game.step(60);
  expect(troll.get(HealthTrait)!.current).toBeCloseTo(26);
  expect(deaths.map(({ entity, tick }) => [entity.id, tick])).toEqual([[poisoned.id, 31]]);
  dealDamage(troll, { amount: 100 });
  expect(gainResource(troll, HealthTrait, 5)).toBe(0);
  game.step(60);
  expect(troll.get(HealthTrait)!.current).toBe(0);

  const late = world.spawn(HealthTrait({ current: 1 }));
  dispose();
  game.step();
  expect(late.get(HealthTrait)!.current).toBe(1);
});

test("a bad definition or amount is refused by name", async () => {
  expect(() => defineResource("ki", { maximum: -1 })).toThrow('The resource "ki" needs a maximum');
  expect(() => defineResource("ki", { maximum: 5, rate: NaN })).toThrow('"ki" needs a finite rate');
  expect(() => defineResource("ki", { maximum: 5, initial: 6 })).toThrow("an initial amount from 0 to 5");
  expect(() => defineResource("health", { maximum: 5 })).toThrow("registerHealth");
  expect(() => defineResource("mana", { maximum: 5 })).toThrow(
    /resources\.test\.ts.* and .*resources\.test\.ts/,
  );
  expect(() => defineReservation("aura")).toThrow('two reservations are named "aura"');

  using game = await createHeadlessGame({ plugins });
  const mage = game.world.spawn(ManaTrait);
  expect(() => spendResource(mage, "ki", 1)).toThrow('there is no resource "ki"');
  expect(() => spendResource(mage, ManaTrait, -5)).toThrow("the amount to spend is -5");
  expect(() => gainResource(mage, ManaTrait, NaN)).toThrow("the amount to gain is NaN");
  expect(() => reserveResource(mage, ManaTrait, "aura" as never, 1)).toThrow("defineReservation");
  expect(mage.get(ManaTrait)!.current).toBe(100);
});

test("a NaN that is written into a resource buys nothing, and is reported by name", async () => {
  using game = await createHeadlessGame({ plugins });
  const mage = game.world.spawn(ManaTrait);
  game.world.query(ManaTrait).useStores(([{ current }]) => void (current[mage.slot] = NaN));
  expect(spendResource(mage, ManaTrait, 1)).toBe(false);
  expect(() => game.step()).toThrow(`resource:mana of entity ${mage.id} held NaN on tick 1`);
  expect(mage.get(ManaTrait)!.current).toBe(0);
});
