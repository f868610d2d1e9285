import { definePlugin, hashWorld, LifetimeTrait, type Step } from "stepwell";
import {
  clearCooldown,
  clearCooldowns,
  cooldowns,
  CooldownsTrait,
  readCooldown,
  startCooldown,
} from "stepwell/cooldowns";
import { createHeadlessGame } from "stepwell/testing";
import { expect, test } from "vitest";

const plugins = [cooldowns()];

test("a cooldown reads at once, and ends on its exact tick", async () => {
  using game = await createHeadlessGame({ plugins });
  const bell = game.world.spawn();
  startCooldown(bell, "ring", 1.4);
  expect(readCooldown(bell, "ring")).toEqual({ secondsLeft: 1.4, seconds: 1.4 });
  const stored = bell.get(CooldownsTrait);
  game.step(83);
  expect(readCooldown(bell, "ring")).toEqual({ secondsLeft: 1 / 60, seconds: 1.4 });
  expect(bell.get(CooldownsTrait)).toEqual(stored);
  game.step();
  expect(readCooldown(bell, "ring")).toBeUndefined();
  expect(bell.get(CooldownsTrait)!.list).toEqual([]);
});

test("a system that restarts its own timer fires at an exact period, before or after the count", async () => {
  const fired: Record<string, number[]> = { early: [], late: [] };
  const timer =
    (name: string) =>
    ({ world, tick }: Step) => {
      const clock = world.queryFirst(CooldownsTrait)!;
      if (readCooldown(clock, name)) return;
      fired[name].push(tick);
      startCooldown(clock, name, 0.5);
    };
  const timers = definePlugin({
    name: "timers",
    systems: { input: { early: timer("early") }, physics: { late: timer("late") } },
  });
  using game = await createHeadlessGame({ plugins: [plugins, timers] });
  game.world.spawn(CooldownsTrait);
  game.step(100);
  expect(fired).toEqual({ early: [1, 31, 61, 91], late: [1, 31, 61, 91] });
});

test("starting again replaces, clearing ends, and names are apart", async () => {
  using game = await createHeadlessGame({ plugins });
  const bell = game.world.spawn();
  startCooldown(bell, "ring", 5);
  startCooldown(bell, "ring", 1);
  startCooldown(bell, "rest", Infinity);
  startCooldown(bell, "none", 0);
  expect(readCooldown(bell, "ring")?.seconds).toBe(1);
  expect(readCooldown(bell, "none")).toBeUndefined();
  clearCooldown(bell, "ring");
  game.step(10);
  expect([readCooldown(bell, "ring"), readCooldown(bell, "rest")?.secondsLeft]).toEqual([
    undefined,
    Infinity,
  ]);
  clearCooldowns(bell);
  expect(readCooldown(bell, "rest")).toBeUndefined();
});

test("among entities that come and go, each cooldown is dropped on its own tick", async () => {
  using game = await createHeadlessGame({ plugins });
  let seed = 7;
  const draw = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const holders = Array.from({ length: 40 }, () => ({
    entity: game.world.spawn(CooldownsTrait),
    ends: [0, 0],
  }));
  for (let tick = 0; tick < 600; tick++) {
    const [holder, name, ticks] = [holders[draw(40)], draw(2), draw(90)];
    if (draw(8) === 0) {
      holder.entity.destroy();
      Object.assign(holder, { entity: game.world.spawn(CooldownsTrait), ends: [0, 0] });
    }
    startCooldown(holder.entity, `timer${name}`, ticks / 60);
    holder.ends[name] = tick + ticks;
    game.step();
    expect(holders.map(({ entity }) => entity.get(CooldownsTrait)!.list.map(({ until }) => until))).toEqual(
      holders.map(({ ends }) => ends.filter((end) => end > tick + 1)),
    );
  }
});

test("a bad call says why, and changes nothing", async () => {
  using game = await createHeadlessGame({ plugins });
  const bell = game.world.spawn();
  const before = hashWorld(game.world);
  expect(() => startCooldown(bell, "ring", -1)).toThrow("startCooldown's seconds is -1");
  expect(() => startCooldown(bell, "ring", NaN)).toThrow("startCooldown's seconds is NaN");
  expect(() => startCooldown(bell, "", 1)).toThrow("startCooldown's name");
  expect(() => startCooldown(bell, 3 as never, 1)).toThrow("startCooldown's name needs a string");
  expect(hashWorld(game.world)).toBe(before);
  await expect(createHeadlessGame({ plugins: [cooldowns({ rate: 2 } as never)] })).rejects.toThrow(
    'cooldowns() has no field "rate"',
  );
});

test("a lifetime destroys its entity on its exact tick, with no plugin listed", async () => {
  using game = await createHeadlessGame();
  game.step(10);
  const [spark, ember] = [1.4, 1.4].map((seconds) => game.world.spawn(LifetimeTrait({ seconds })));
  const spared = game.world.spawn(LifetimeTrait({ seconds: 1 }));
  game.step(30);
  ember.edit(LifetimeTrait).seconds = 2;
  spared.remove(LifetimeTrait);
  game.step(53);
  expect(spark.isAlive()).toBe(true);
  game.step();
  expect([spark.isAlive(), ember.isAlive()]).toEqual([false, true]);
  game.step(36);
  expect([ember.isAlive(), spared.isAlive()]).toEqual([false, true]);
});
