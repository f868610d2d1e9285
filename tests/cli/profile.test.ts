import {
  createGameWorld,
  definePlugin,
  defineTrait,
  describeEntity,
  dumpWorld,
  hashWorld,
  loadEngine,
  profileWorld,
} from "stepwell";
import { characters, placeCharacter } from "stepwell/characters";
import { createTestRoom } from "stepwell/testing";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

await loadEngine();

let nowMs = 0;
const clock = vi.fn(() => nowMs);
beforeEach(() => void vi.spyOn(performance, "now").mockImplementation(clock.mockClear()));
afterEach(() => void (vi.restoreAllMocks(), vi.unstubAllEnvs()));

const SackTrait = defineTrait("sack", { grain: 3 });
const mill = definePlugin({
  name: "mill",
  description: "Grinds grain.",
  traits: [SackTrait],
  systems: {
    rules: {
      grind: () => void (nowMs += 3),
      draw: { runsOn: "client", system: () => void (nowMs += 5) },
    },
  },
});
const busy = (profiler: ReturnType<typeof profileWorld>) =>
  profiler.read().systems.filter(({ meanMs }) => meanMs > 0);

test("each system has a line, named plugin.system, with its own time", () => {
  using world = createGameWorld([mill]);
  using profiler = profileWorld(world);
  for (let tick = 0; tick < 4; tick++) world.step();
  expect(profiler.read()).toMatchObject({ ticks: 4, meanMs: 8 });
  expect(profiler.read().systems.map(({ name }) => name)).toContain("core.physics");
  expect(busy(profiler)).toEqual([
    { name: "mill.grind", phase: "rules", meanMs: 3 },
    { name: "mill.draw", phase: "rules", meanMs: 5 },
  ]);
});

test("no clock is read without a profiler, and one changes no hash", () => {
  using plain = createGameWorld([mill], { seed: 1 });
  using timed = createGameWorld([mill], { seed: 1 });
  const profiler = profileWorld(timed);
  timed.step();
  expect(clock).toHaveBeenCalled();
  profiler.stop();
  clock.mockClear();
  for (const world of [timed, plain, plain]) world.step();
  expect(clock).not.toHaveBeenCalled();
  expect(hashWorld(timed)).toBe(hashWorld(plain));
  expect(profiler.read().ticks).toBe(1);
});

test("two profilers keep their own spans, through a reset of the world", () => {
  using world = createGameWorld([mill]);
  const first = profileWorld(world);
  world.step();
  using second = profileWorld(world);
  world.reset();
  world.step();
  first.stop();
  world.step();
  world.step();
  expect([first.read().ticks, second.read().ticks]).toEqual([2, 3]);
  second.reset();
  expect(second.read()).toMatchObject({ ticks: 0, meanMs: 0 });
});

test("a room and a page each time the systems of their own side", async () => {
  using room = await createTestRoom({ plugins: [characters(), mill] });
  const page = room.join();
  room.step(30);
  const profilers = [room.world, page.world].map(profileWorld);
  room.step(10);
  expect(profilers.map(busy)).toMatchObject([
    [{ name: "mill.grind", meanMs: 3 }],
    [{ name: "mill.draw", meanMs: 5 }],
  ]);
});

test("an entity is described as the dump has it, with the plugin and file that each trait comes from", () => {
  using world = createGameWorld([characters(), mill]);
  const miller = placeCharacter(world);
  miller.add(SackTrait);
  const { plugins, ...entity } = describeEntity(miller);
  expect(dumpWorld(world).entities).toEqual([entity]);
  expect(plugins).toMatchObject([
    { name: "core", source: "stepwell", traits: expect.arrayContaining(["core.transform"]) },
    { name: "characters", source: "stepwell/characters" },
    { name: "mill", description: "Grinds grain.", source: import.meta.filename, traits: ["sack"] },
  ]);
  expect(describeEntity(world.spawn()).plugins[2].traits).toEqual([]);
  miller.destroy();
  expect(() => describeEntity(miller)).toThrow(expect.objectContaining({ code: "dead-entity" }));
});

test("in production no path is given away", () => {
  vi.stubEnv("NODE_ENV", "production");
  using world = createGameWorld([mill]);
  expect(JSON.stringify([dumpWorld(world), describeEntity(world.spawn())])).not.toContain("source");
});
