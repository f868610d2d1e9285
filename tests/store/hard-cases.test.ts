// The store's hard cases. Those that need colliders or a room are with the tests of those.
import { defineTrait, dumpWorld, entity, hashWorld, TransformTrait, VelocityTrait } from "stepwell";
import { crashWorld, memoryOf } from "stepwell/testing";
import { expect, test } from "vitest";
import { thrownBy, worldOf, worldRunning } from "./worlds.ts";

const HealthTrait = defineTrait("health", { current: 100 });
const AimTrait = defineTrait("aim", { target: entity(), note: "none" });

test("S1: a row sees a helper's write, and a nested loop does not move it", () => {
  const world = worldOf();
  const entities = [world.spawn(HealthTrait), world.spawn(HealthTrait)];
  world.query(HealthTrait).updateEach(([health], entity) => {
    entity.set(HealthTrait, { current: 70 });
    world.query(HealthTrait).updateEach(([inner]) => (inner.current += 0));
    health.current -= 5;
  });
  expect(entities.map((entity) => entity.get(HealthTrait).current)).toEqual([65, 65]);
});

test("S2: a destroyed entity's handle never comes alive or touches a newcomer", () => {
  const world = worldOf();
  const dead = world.spawn(HealthTrait({ current: 1 }), AimTrait({ note: "old" }));
  const [row, hunter] = [dead.edit(HealthTrait), world.spawn(AimTrait({ target: dead }))];
  dead.destroy();
  let wrong = 0;
  for (let count = 0; count < 70_000; count++) {
    const newcomer = world.spawn(HealthTrait, AimTrait);
    dead.destroy();
    dead.remove(HealthTrait);
    const fresh = newcomer.get(HealthTrait).current === 100 && newcomer.get(AimTrait).note === "none";
    if (!fresh || newcomer === dead || dead.isAlive() || dead.has(HealthTrait) || hunter.get(AimTrait).target)
      wrong++;
    newcomer.set(AimTrait, { note: "used" });
    newcomer.destroy();
  }
  const last = world.spawn(HealthTrait);
  for (const write of [
    () => dead.set(HealthTrait, { current: 0 }),
    () => dead.add(AimTrait),
    () => (row.current = 0),
  ]) {
    expect(thrownBy(write).code).toBe("dead-entity");
  }
  expect([wrong, last.slot, last.id, last.get(HealthTrait).current]).toEqual([0, dead.slot, 70_003, 100]);
});

test.each(["grows", "only moves"])("S3: a write through a held row lands when memory %s", (how) => {
  const world = worldOf();
  if (how === "only moves") {
    // Texts that come and go leave free memory for the columns to move into.
    const hogs = Array.from({ length: 40 }, () => world.spawn(AimTrait({ note: "x".repeat(1_000_000) })));
    for (const hog of hogs) hog.destroy();
  }
  const holder = world.spawn(HealthTrait, TransformTrait, VelocityTrait);
  const [edited, before] = [holder.edit(TransformTrait), memoryOf(world)];
  world.query(HealthTrait, VelocityTrait).updateEach(([health, velocity]) => {
    for (let count = 0; count < 50_000; count++) world.spawn(HealthTrait, TransformTrait);
    health.current = 42;
    velocity.linear.x = 60;
    edited.position.y = 7;
  });
  expect(memoryOf(world) > before).toBe(how === "grows");
  world.step();
  expect(holder.get(HealthTrait).current).toBe(42);
  expect(dumpWorld(world).entities[0].traits).toMatchObject({
    health: { current: 42 },
    "core.transform": { position: [1, 7, 0] },
  });
});

test("S4: a system and a removal listener may read, spawn and destroy, but not step", () => {
  const errors = [];
  const world = worldRunning({
    reap({ world }) {
      world.queryFirst(HealthTrait).destroy();
      errors.push(...["step", "reset", "destroy"].map((call) => thrownBy(() => world[call]())));
    },
  });
  const bystander = world.spawn(AimTrait);
  world.onRemove(HealthTrait, (dying) => {
    world.spawn(AimTrait({ note: `died at ${dying.get(HealthTrait).current}` }));
    bystander.destroy();
    dying.destroy();
  });
  world.spawn(HealthTrait({ current: 3 }));
  world.step();
  expect(dumpWorld(world).entities.map(({ traits }) => traits.aim.note)).toEqual(["died at 3"]);
  expect(errors.map(({ code }) => code)).toEqual(["nested-step", "nested-step", "nested-step"]);
  expect(errors[0].message).toContain("game.reap");
});

test("S5: a system that throws on each of 100,000 ticks gives the author's own error, in flat memory", () => {
  class AuthorError extends Error {}
  const error = new AuthorError("out of cheese");
  const [stack] = [error.stack];
  let ran = 0;
  const world = worldRunning({
    fail() {
      throw error;
    },
    later: () => ran++,
  });
  expect(thrownBy(() => world.step())).toBe(error);
  const before = memoryOf(world);
  let same = 0;
  for (let tick = 1; tick < 100_000; tick++) if (thrownBy(() => world.step()) === error) same++;
  expect([same, ran, world.tick, memoryOf(world)]).toEqual([99_999, 100_000, 100_000, before]);
  expect(error).toMatchObject({
    message: "out of cheese",
    system: "game.fail",
    stack: `${stack}\n    in game.fail`,
  });
});

test("S6: 100,000 bad values leave memory flat, and a good one then works", () => {
  const world = worldOf();
  const bad = [{ position: "here" }, { position: { x: 1, y: 2 } }, { position: null }];
  const refuse = (count) => thrownBy(() => world.spawn(TransformTrait(bad[count % 3]))).message;
  refuse(0);
  const before = memoryOf(world);
  let named = 0;
  for (let count = 0; count < 100_000; count++) if (refuse(count).includes("transform.position")) named++;
  expect([named, memoryOf(world)]).toEqual([100_000, before]);
  expect(world.spawn(TransformTrait({ position: [1, 2, 3] })).get(TransformTrait).position.z).toBe(3);
});

test("S7: a panic ends its own world, even if a system catches it, and no other", () => {
  const neighbour = worldOf();
  neighbour.spawn(HealthTrait);
  const hash = hashWorld(neighbour);
  const world = worldRunning({
    swallow: ({ world }) => void thrownBy(() => crashWorld(world, "a broken invariant")),
  });
  for (const call of [() => world.step(), () => world.spawn(), () => hashWorld(world)]) {
    expect(thrownBy(call)).toMatchObject({
      code: "world-crashed",
      message: expect.stringContaining("a broken invariant"),
    });
  }
  expect(hashWorld(neighbour)).toBe(hash);
});

const writers = {
  "a column": (world, victim, field, value) =>
    world.query(TransformTrait).useStores(([columns]) => {
      for (const [axis, column] of Object.entries(columns[field])) column[victim.slot] = value[axis] ?? 0;
    }),
  "a loop's row": (world, victim, field, value) =>
    world
      .query(TransformTrait)
      .updateEach(([row], entity) => entity === victim && Object.assign(row[field], value)),
  "an entity's row": (_, victim, field, value) => Object.assign(victim.edit(TransformTrait)[field], value),
};
const poisons: [string, object][] = [
  ["position", { x: NaN }],
  ["position", { y: 1e39 }],
  ["rotation", { w: 0 }],
];

test.each(Object.keys(writers).flatMap((through) => poisons.map((poison) => [through, ...poison] as const)))(
  "S8: through %s, a %s of %o is named and undone",
  (through, field, value) => {
    const [spoilt, clean] = [true, false].map((spoils) => {
      const world = worldRunning({
        spoil({ tick }) {
          if (spoils && tick === 3) writers[through](world, crates[7], field, value);
        },
      });
      const crates = Array.from({ length: 200 }, (_, x) =>
        world.spawn(TransformTrait, VelocityTrait({ linear: [x, 0, 0] })),
      );
      world.step();
      world.step();
      return world;
    });
    expect(() => spoilt.step()).toThrow(
      new RegExp(`game.spoil: entity 8: core.transform.${field} was set to .* on tick 3`),
    );
    for (const world of [clean, clean, spoilt]) world.step();
    expect(hashWorld(spoilt)).toBe(hashWorld(clean));
  },
);

test("an empty world takes under 4 MB, and a destroyed one none", () => {
  const world = worldOf();
  world.step();
  expect(memoryOf(world)).toBeLessThan(4e6);
  world.destroy();
  expect(memoryOf(world)).toBe(0);
});
