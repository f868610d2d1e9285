import { createQuery, defineTrait, math, Not, Or, random, TransformTrait, vector } from "stepwell";
import { expect, test } from "vitest";
import { thrownBy, worldOf } from "./worlds.ts";

const HeatTrait = defineTrait("heat", { degrees: 0, at: vector(), label: "" });
const WetTrait = defineTrait("wet");
const FrozenTrait = defineTrait("frozen");
const ids = (result) => Array.from(result, (entity) => entity.id);

test("traits, Not and Or choose entities, in an order that adding traits does not change", () => {
  const world = worldOf();
  const [dry, wet, frozen] = [world.spawn(), world.spawn(WetTrait), world.spawn(FrozenTrait)];
  for (const entity of [frozen, dry, wet]) entity.add(HeatTrait);
  world.spawn(WetTrait);
  expect(ids(world.query(HeatTrait))).toEqual([1, 2, 3]);
  expect(ids(world.query(createQuery(HeatTrait, Not(WetTrait, FrozenTrait))))).toEqual([1]);
  expect(ids(world.query(Or(WetTrait, FrozenTrait)))).toEqual([2, 3, 4]);
  expect(ids(world.query(Not(HeatTrait)))).toEqual([4]);
  expect(world.queryFirst(HeatTrait, WetTrait)).toBe(wet);
  expect(world.queryFirst(WetTrait, FrozenTrait)).toBeUndefined();
});

test("a loop passes over what was destroyed or stopped matching, and over newcomers", () => {
  const world = worldOf();
  const entities = Array.from({ length: 5 }, () => world.spawn(HeatTrait));
  const visited = [];
  world.query(HeatTrait).updateEach((_, entity) => {
    visited.push(entity.id);
    if (entity !== entities[0]) return;
    entities[1].destroy();
    entities[3].remove(HeatTrait);
    world.spawn(HeatTrait);
  });
  expect(visited).toEqual([1, 3, 5]);
});

test("a kept result never meets a newcomer in a slot that it had", () => {
  const world = worldOf();
  const first = world.spawn(HeatTrait);
  const result = world.query(HeatTrait);
  first.destroy();
  expect(world.spawn(HeatTrait).slot).toBe(first.slot);
  expect(ids(result)).toEqual([]);
  result.useStores((_, slots) => expect(slots).toHaveLength(0));
});

test("a row whose entity was destroyed writes to no newcomer", () => {
  const world = worldOf();
  world.spawn(HeatTrait);
  let newcomer;
  world.query(HeatTrait).updateEach(([heat], entity) => {
    entity.destroy();
    newcomer = world.spawn(HeatTrait);
    heat.degrees = 99;
  });
  expect(newcomer.get(HeatTrait).degrees).toBe(0);
});

test("tags give no row; rows spread, last one callback, and are read-only in readEach", () => {
  const world = worldOf();
  world.spawn(WetTrait, HeatTrait({ degrees: 3, label: "pot" }));
  let kept;
  world.query(WetTrait, HeatTrait).readEach((rows) => {
    [kept] = rows;
    expect(rows).toHaveLength(1);
    expect({ ...kept, at: { ...kept.at } }).toEqual({ degrees: 3, at: { x: 0, y: 0, z: 0 }, label: "pot" });
    expect(thrownBy(() => (kept.degrees = 4)).code).toBe("read-only-row");
  });
  expect(thrownBy(() => kept.degrees).code).toBe("stale-row");
});

test("useStores writes typed arrays that Rust then reads", () => {
  const world = worldOf();
  const pots = [1, 2].map((degrees) => world.spawn(HeatTrait({ degrees }), TransformTrait));
  world.query(HeatTrait, TransformTrait).useStores(([heat, { position }], slots) => {
    expect([heat.degrees.constructor, position.y.constructor]).toEqual([Float64Array, Float32Array]);
    for (const slot of slots) position.y[slot] = heat.at.x[slot] = heat.degrees[slot] * 10;
  });
  world.step();
  expect(pots.map((pot) => [pot.get(TransformTrait).position.y, pot.get(HeatTrait).at.x])).toEqual([
    [10, 10],
    [20, 20],
  ]);
});

test("inside useStores, a call that could move memory throws, and math and random numbers work", () => {
  const world = worldOf();
  const pot = world.spawn(HeatTrait, TransformTrait);
  world.query(HeatTrait).useStores(([heat]) => {
    for (const call of [
      () => world.spawn(),
      () => pot.destroy(),
      () => world.step(),
      () => pot.get(HeatTrait),
    ]) {
      expect(thrownBy(call).code).toBe("inside-use-stores");
    }
    heat.degrees[pot.slot] = math.cos(0) + Math.floor(random(world)) + pot.get(TransformTrait).position.x;
  });
  expect(pot.get(HeatTrait).degrees).toBe(1);
});
