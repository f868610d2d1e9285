import {
  castRay,
  castShape,
  ColliderTrait,
  createGameWorld,
  createQuery,
  definePlugin,
  defineTrait,
  type Entity,
  findNearest,
  findOverlaps,
  findWithin,
  loadEngine,
  Not,
  spawnCollider,
  TransformTrait,
  type World,
} from "stepwell";
import { expect, test } from "vitest";

await loadEngine();

const EnemyTrait = defineTrait("queries.enemy");
const enemies = createQuery(EnemyTrait);
const BALL = { kind: "sphere", radius: 0.5 } as const;
const ALONG = { origin: [0, 0, 0], direction: [3, 0, 0], range: 100 };
const ballsAlongX = (world: World, count: number): Entity[] =>
  Array.from({ length: count }, (_, index) =>
    spawnCollider(world, { shape: BALL, position: [2 + 2 * index, 0, 0] }),
  );

test("C6: a ray hits a floor before any step", () => {
  using world = createGameWorld([]);
  const floor = spawnCollider(world, { shape: { kind: "box", size: [4, 1, 4] } });
  const ray = { origin: { x: 1, y: 3, z: 0 }, direction: [0, -1, 0] };
  expect(castRay(world, { ...ray, range: 2.5 })).toEqual({
    entity: floor,
    distance: 2.5,
    point: { x: 1, y: 0.5, z: 0 },
    normal: { x: 0, y: 1, z: 0 },
  });
  expect(castRay(world, { ...ray, range: 2.4 })).toBeUndefined();
});

test("casts and overlaps take a trait, a query or a function as filter, and exclusions", () => {
  using world = createGameWorld([]);
  const balls = ballsAlongX(world, 4);
  balls[0].add(EnemyTrait);
  balls[2].add(EnemyTrait);
  const filters = [
    [{}, [0, 1, 2, 3]],
    [{ filter: EnemyTrait, exclude: balls[0] }, [2]],
    [{ filter: createQuery(ColliderTrait, Not(EnemyTrait)) }, [1, 3]],
    [{ filter: (entity: Entity) => entity !== balls[1], exclude: [balls[0], balls[2]] }, [3]],
    [{ layers: 2 }, []],
  ] as const;
  for (const [filter, found] of filters) {
    const expected = found.map((index) => balls[index]);
    expect(castRay(world, { ...ALONG, ...filter })?.entity).toBe(expected[0]);
    expect(
      castShape(world, { shape: BALL, position: [0, 0.9, 0], direction: [1, 0, 0], ...filter })?.entity,
    ).toBe(expected[0]);
    expect(
      findOverlaps(world, { shape: { kind: "box", size: [20, 1, 1] }, ...filter }).map(({ id }) => id),
    ).toEqual(expected.map(({ id }) => id));
  }
});

test("searches find positions in a radius, a cone or a segment, nearest first, and see a row's write at once", () => {
  using world = createGameWorld([]);
  const [east, west, north, far] = [
    [3, 0, 0],
    [-3, 0, 0],
    [0, 0, -2],
    [20, 1, 0],
  ].map((position) => world.spawn(TransformTrait({ position }), EnemyTrait));
  world.spawn(TransformTrait);
  world.spawn(EnemyTrait);
  const origin = [0, 0, 0];
  const within = (region: Parameters<typeof findWithin>[3]) =>
    findWithin(world, enemies, origin, region).map(({ id }) => id);
  expect(within({ range: 3 })).toEqual([north.id, east.id, west.id]);
  expect(within({ direction: [1, 0, 0], halfAngle: 0.5 })).toEqual([east.id, far.id]);
  expect(within({ to: [25, 0, 0], range: 1.5, exclude: east })).toEqual([far.id]);
  expect(findNearest(world, enemies, origin, { range: 1.9 })).toBeUndefined();
  expect(findNearest(world, EnemyTrait, origin, { exclude: [north] })).toBe(east);

  far.edit(TransformTrait).position.x = 0;
  expect(findNearest(world, enemies, origin)).toBe(far);
  expect(() => within({ direction: [1, 0, 0] })).toThrow("halfAngle");
});

test("the nearest that a function accepts is found however many it refuses, and it is asked once about each", () => {
  using world = createGameWorld([]);
  const balls = ballsAlongX(world, 30);
  const asked: number[] = [];
  const filter = (entity: Entity) => asked.push(entity.id) > 20;
  expect(findNearest(world, ColliderTrait, [0, 0, 0], { filter })).toBe(balls[20]);
  expect(asked).toEqual(balls.slice(0, 21).map(({ id }) => id));
});

test("S4: a system, a filter and a removal listener can each read, cast, spawn and destroy", () => {
  const seen: Record<string, unknown> = {};
  function meddle(from: string, world: World): void {
    const ceiling = spawnCollider(world, { shape: BALL, position: [0, 9, 0] });
    const up = () => castRay(world, { origin: [0, 0, 0], direction: [0, 1, 0] })?.distance;
    const before = [ceiling.get(TransformTrait).position.y, up()];
    ceiling.destroy();
    seen[from] = [...before, up()];
  }
  const prober = definePlugin({
    name: "prober",
    systems: { rules: { probe: (step) => meddle("system", step.world) } },
  });
  using world = createGameWorld([prober]);
  const balls = ballsAlongX(world, 3);
  balls[0].add(EnemyTrait);
  world.onRemove(EnemyTrait, () => meddle("listener", world));
  world.step();

  const hit = castRay(world, {
    ...ALONG,
    filter(entity) {
      meddle("filter", world);
      spawnCollider(world, { shape: BALL, position: [1, 0, 0] });
      if (entity === balls[0]) entity.destroy();
      return entity !== balls[1];
    },
  });
  expect(hit).toMatchObject({ distance: 5.5, point: { x: 5.5 } });
  expect(hit?.entity).toBe(balls[2]);
  const expected = [9, 8.5, undefined];
  expect(seen).toEqual({ system: expected, filter: expected, listener: expected });
});
