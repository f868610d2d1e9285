import {
  bakeNavigation,
  findPath,
  findWalkablePoint,
  moveAlongNavmesh,
  navmeshTriangles,
  readNavigation,
  spawnCollider,
} from "stepwell";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { build, gap, plugins } from "./level.ts";

test("a path needs no plugin and no step, and sees a collider at once", async () => {
  using game = await createHeadlessGame({ build });
  const ask = () => findPath(game.world, [0, 0, -5], { x: 0, y: 0, z: 5 });
  const points = [-5, 5].map((z) => ({ x: 0, y: 0, z }));
  expect(ask()).toEqual({ status: "complete", points, length: 10 });

  const door = spawnCollider(game.world, { shape: { kind: "box", size: [2, 3, 0.2] } });
  expect(ask().length).toBeGreaterThan(24);
  spawnCollider(game.world, { shape: { kind: "box", size: [4, 3, 0.2] }, position: [12, 0, 0] });
  expect(ask().status).toBe("partial");
  door.destroy();
  expect(ask().length).toBe(10);
  expect(findPath(game.world, [0, 30, 0], [0, 0, 5])).toEqual({ status: "failed", points: [], length: 0 });
});

test("a path fits the body that it is for", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const ogre = placeCharacter(game.world, { radius: 1, height: 2.5 });
  const [large, like, slimmed] = [{ radius: 1 }, { like: ogre }, { like: ogre, radius: 0.3 }].map((agent) =>
    findPath(game.world, [0, 0, -5], [0, 0, 5], agent),
  );
  expect(large.length).toBeGreaterThan(25);
  expect(like).toEqual(large);
  expect(slimmed.length).toBe(10);
});

test("every kind of shape is ground or an obstacle", async () => {
  using game = await createHeadlessGame();
  const { world } = game;
  const positions = [-20, -2, -20, 20, 2, -20, 20, 2, 20, -20, -2, 20];
  spawnCollider(world, { shape: { kind: "mesh", positions, indices: [0, 1, 2, 0, 2, 3] } });
  spawnCollider(world, { shape: { kind: "sphere", radius: 3 }, position: [0, 0, -10] });
  spawnCollider(world, { shape: { kind: "capsule", radius: 3, height: 12 }, position: [0, 0, 10] });
  expect(gap(findWalkablePoint(world, [10, 3, 0])!, [10, 1, 0])).toBeLessThan(0.01);
  for (const z of [-10, 10]) {
    expect(findWalkablePoint(world, [0, 0, z], { range: 2.5 })).toBeUndefined();
    expect(findPath(world, [-6, -0.6, z], [6, 0.6, z]).length).toBeGreaterThan(13.5);
  }
});

test("a move slides along a wall", async () => {
  using game = await createHeadlessGame({ build });
  expect(gap(moveAlongNavmesh(game.world, [-9, 0, -2], [-4, 0, 3])!, [-4, 0, -0.6])).toBeLessThan(0.11);
  expect(moveAlongNavmesh(game.world, [0, 30, 0], [1, 30, 0])).toBeUndefined();
});

test("baking ahead leaves nothing for a search to bake", async () => {
  using game = await createHeadlessGame({ build });
  expect(readNavigation(game.world).tiles).toBe(0);
  bakeNavigation(game.world, { min: [1, 0, 1], max: [5, 0, 5] });
  expect(readNavigation(game.world).tiles).toBeLessThan(9);
  bakeNavigation(game.world);
  const baked = readNavigation(game.world);
  findPath(game.world, [-45, 0, -45], [45, 0, 45]);
  expect(readNavigation(game.world)).toEqual(baked);
});

test("the drawn navmesh faces up and covers the ground", async () => {
  using game = await createHeadlessGame();
  const rotation = [0, 0, Math.sin(0.1), Math.cos(0.1)];
  spawnCollider(game.world, { shape: { kind: "box", size: [20, 0.1, 20] }, rotation });
  const numbers = navmeshTriangles(game.world);
  let area = 0;
  for (let at = 0; at < numbers.length; at += 9) {
    const [ax, ay, az, bx, , bz, cx, , cz] = numbers.subarray(at);
    area += ((bz - az) * (cx - ax) - (bx - ax) * (cz - az)) / 2;
    expect(ay).toBeCloseTo(ax * Math.tan(0.2) + 0.05, 1);
  }
  expect(area).toBeGreaterThan(18.6 * 19);
  expect(area).toBeLessThan(19.6 * 20);
});

test.each([
  [{ radius: 0 }, /findPath: radius is 0: give a number from 0.01 to 8/],
  [{ radius: NaN }, /radius is NaN/],
  [{ radius: "wide" }, /radius/],
  [{ height: -1 }, /height is -1/],
  [{ stepHeight: Infinity }, /stepHeight is inf/],
  [{ maxSlope: 45 }, /maxSlope is 45/],
  [{ raduis: 1 }, /no "raduis"/],
  [{ like: 3 }, /entity/],
  [null, /an object/],
])("%j is refused by name, and the next call works", async (agent, message) => {
  using game = await createHeadlessGame({ build });
  expect(() => findPath(game.world, [0, 0, 1], [0, 0, 2], agent as never)).toThrow(message);
  expect(findPath(game.world, [0, 0, 1], [0, 0, 2]).status).toBe("complete");
});

test("a bad point or area is refused by name", async () => {
  using game = await createHeadlessGame({ build });
  const { world } = game;
  expect(() => findPath(world, [0, 0], [0, 0, 2])).toThrow(/findPath's from/);
  expect(() => findPath(world, [0, 0, 0], [NaN, 0, 2])).toThrow(/to is \(NaN, 0, 2\)/);
  expect(() => findWalkablePoint(world, [1e9, 0, 0])).toThrow(/within 100000 m/);
  expect(() => findWalkablePoint(world, [0, 0, 0], { range: Infinity })).toThrow(/range is inf/);
  expect(() => moveAlongNavmesh(world, [0, 0, 0], [5000, 0, 0])).toThrow(/distance/);
  expect(() => bakeNavigation(world, { min: [0, 0, 0] })).toThrow(/max/);
  expect(() => bakeNavigation(world, { min: [0, 0, 0], max: [9000, 0, 9000] })).toThrow(/smaller/);
});
