import { defineTrait, dumpWorld, onEvent, spawnCollider, TransformTrait, VelocityTrait } from "stepwell";
import { behaviours, ChaseReachEvent, ChaseStuckEvent, ChaseTrait, ChasingTrait } from "stepwell/behaviours";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { build, gap, plugins, positionOf } from "./level.ts";

const BaitTrait = defineTrait("bait");

test("a chaser comes through the door to the nearest player", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const { world } = game;
  const her = placeCharacter(world, { position: [-4, 0, 3] });
  placeCharacter(world, { position: [30, 0, -30] });
  const wolf = world.spawn(TransformTrait({ position: [-4, 0, -3] }), ChaseTrait({ speed: 4, reach: 1.5 }));
  const reached: unknown[] = [];
  onEvent(world, ChaseReachEvent, ({ entity, value }) => reached.push(entity, value.target));

  game.step(30);
  expect(gap(wolf.get(VelocityTrait)!.linear, [0, 0, 0])).toBeCloseTo(4);
  expect(wolf.get(ChasingTrait)).toEqual({ target: her, state: "chasing", hasPath: true });
  game.step(180);
  expect(gap(positionOf(wolf), [-4, 0, 3])).toBeCloseTo(1.46, 1);
  expect(reached.map((entity, index) => entity === [wolf, her][index])).toEqual([true, true]);
  expect(JSON.stringify(dumpWorld(world))).toContain("behaviours.chasing");
});

test("settings change live, and a chaser too wide for any way through is stuck", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const { world } = game;
  placeCharacter(world, { position: [0, 0, -20] });
  const bait = world.spawn(TransformTrait({ position: [0, 0, 6] }), BaitTrait);
  const giant = world.spawn(TransformTrait({ position: [0, 0, -6] }), ChaseTrait({ radius: 2 }));
  let stuck = 0;
  onEvent(world, ChaseStuckEvent, () => stuck++);
  game.step(10);
  giant.edit(ChaseTrait).accepts = BaitTrait.name;
  game.step(300);
  expect(giant.get(ChasingTrait)?.target).toBe(bait);
  expect([giant.get(ChasingTrait)?.state, stuck]).toEqual(["stuck", 1]);
  giant.set(ChaseTrait, { radius: 0.4 });
  game.step(300);
  expect(giant.get(ChasingTrait)?.state).toBe("reached");
});

test("a chaser needs characters(), and its speed is no option of behaviours()", async () => {
  using game = await createHeadlessGame({ plugins: [behaviours()] });
  game.world.spawn(ChaseTrait);
  expect(() => game.step()).toThrow(/add characters\(\) to plugins/);
  game.step();
  await expect(createHeadlessGame({ plugins: [behaviours({ speed: 2 } as never)] })).rejects.toThrow(
    /behaviours\(\).*unknown field `speed`/,
  );
});

// sim-core/tests/suite/navigation/chase.rs pins the same figures natively.
test("a crowd on a slope ends on the same bits everywhere", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const { world } = game;
  spawnCollider(world, {
    shape: { kind: "box", size: [3, 1, 6] },
    position: [-2, 0, -5],
    rotation: [0.1, 0.3, 0.3, 0.9],
  });
  const target = world.spawn(TransformTrait({ position: [-6, 0, 9] }));
  const pack = Array.from({ length: 30 }, () =>
    world.spawn(TransformTrait({ position: [-5, 0, -9] }), ChaseTrait({ target })),
  );
  game.step(300);
  const sums = (["x", "y", "z"] as const).map((axis) =>
    pack.reduce((sum, wolf) => sum + positionOf(wolf)[axis], 0),
  );
  expect(sums).toEqual([-19.663799591362476, 0.017730712890625, 19.23131173849106]);
});
