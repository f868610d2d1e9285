import { defineEvent, emitEvent, entity, onEvent, readEvents, vector } from "stepwell";
import { memoryOf } from "stepwell/testing";
import { expect, test } from "vitest";
import { worldOf, worldRunning } from "./worlds.ts";

const HitEvent = defineEvent("hit", { amount: 1, at: vector(), by: entity() });
const amounts = (step) => readEvents(step, HitEvent).map(({ value }) => value.amount);

test("each reading system gets each record once, before or after the emitter, however seldom it reads", () => {
  const heard = { early: [], late: [], seldom: [] };
  const world = worldRunning({
    early: (step) => void heard.early.push(...amounts(step), ...amounts(step)),
    emit({ tick }) {
      if (tick < 4) emitEvent(target, HitEvent, { amount: tick });
    },
    late: (step) => void heard.late.push(...amounts(step)),
    seldom(step) {
      if (step.tick % 10 === 1) heard.seldom.push(...amounts(step));
    },
  });
  const target = world.spawn();
  emitEvent(target, HitEvent, { amount: 0 });
  for (let tick = 0; tick < 30; tick++) world.step();
  expect(heard).toEqual({ early: [0, 1, 2, 3], late: [0, 1, 2, 3], seldom: [0, 1, 2, 3] });
});

test("a record keeps its value, and its entity's own handle, after that entity dies", () => {
  const records = [];
  const world = worldRunning({ read: (step) => void records.push(...readEvents(step, HitEvent)) });
  const [wolf, hunter] = [world.spawn(), world.spawn()];
  emitEvent(wolf, HitEvent, { at: [1, 2, 3], by: hunter });
  wolf.destroy();
  world.spawn();
  world.step();
  expect(records).toHaveLength(1);
  expect(records[0].entity).toBe(wolf);
  expect(records[0].value).toEqual({ amount: 1, at: { x: 1, y: 2, z: 3 }, by: hunter });
});

test("onEvent hears every record, outside the step, until it stops", () => {
  const world = worldOf();
  const [wolf, heard] = [world.spawn(), []];
  const stop = onEvent(world, HitEvent, ({ value }) => heard.push(value.amount));
  for (const amount of [1, 2, 3]) {
    if (amount === 3) stop();
    emitEvent(wolf, HitEvent, { amount });
    world.step();
    world.step();
  }
  expect(heard).toEqual([1, 2]);
});

test("a bad value, a read outside a system and a read in a predicted one are refused", () => {
  const world = worldRunning({
    dash: { character: true, system: (step) => void readEvents(step, HitEvent) },
  });
  expect(() => emitEvent(world.spawn(), HitEvent, { amount: "lots" })).toThrow("hit.amount needs a number");
  expect(() => readEvents({ world }, HitEvent)).toThrow("only inside a system");
  expect(() => world.step()).toThrow("game.dash is predicted");
});

test("records that nobody reads, on entities that die, leave nothing behind", () => {
  const world = worldRunning({
    flicker({ world }) {
      const spark = world.spawn();
      emitEvent(spark, HitEvent);
      spark.destroy();
    },
  });
  for (let tick = 0; tick < 100; tick++) world.step();
  const before = memoryOf(world);
  for (let tick = 0; tick < 50_000; tick++) world.step();
  expect(memoryOf(world)).toBe(before);
});
