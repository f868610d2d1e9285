import {
  applyImpulse,
  attach,
  castRay,
  ColliderTrait,
  ContactStartEvent,
  createGameWorld,
  definePlugin,
  detach,
  dumpWorld,
  hashWorld,
  loadEngine,
  onEvent,
  spawnCollider,
  TransformTrait,
  VelocityTrait,
  type World,
} from "stepwell";
import { memoryOf } from "stepwell/testing";
import { expect, test } from "vitest";

await loadEngine();

const FLOOR = { shape: { kind: "box", size: [100, 1, 100] }, position: [0, -0.5, 0] } as const;
const CRATE = { shape: { kind: "box", size: [1, 1, 1] }, body: "dynamic" } as const;
const heightAt = (world: World, x: number, z: number) =>
  castRay(world, { origin: [x, 50, z], direction: [0, -1, 0] })?.point.y;

function step(world: World, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) world.step();
}

test("a collider is fixed at the origin unless told, and one that can move has a velocity", () => {
  using world = createGameWorld([]);
  const slab = spawnCollider(world, { shape: { kind: "box", size: { x: 4, y: 0.5, z: 4 } } });
  expect(slab.get(TransformTrait)).toEqual({
    position: { x: 0, y: 0, z: 0 },
    rotation: { x: 0, y: 0, z: 0, w: 1 },
  });
  expect(slab.get(ColliderTrait)).toMatchObject({ body: "fixed", shape: { kind: "box", size: [4, 0.5, 4] } });
  expect(slab.has(VelocityTrait)).toBe(false);

  const lift = spawnCollider(world, { ...CRATE, body: "kinematic", position: [9, 0, 0] });
  lift.set(VelocityTrait, { linear: [0, 3, 0] });
  step(world, 60);
  expect(heightAt(world, 9, 0)).toBeCloseTo(3.5, 3);
});

test("a collider may be added, reshaped and removed as a trait", () => {
  using world = createGameWorld([]);
  const entity = world.spawn(
    TransformTrait({ position: [0, 1, 0] }),
    ColliderTrait({ shape: { kind: "sphere", radius: 1 } }),
  );
  expect(heightAt(world, 0, 0)).toBeCloseTo(2);
  entity.set(ColliderTrait, { shape: { kind: "cylinder", radius: 1, height: 6 } });
  expect(() => entity.set(ColliderTrait, { shape: { kind: "sphere", radius: 0 } })).toThrow("`radius` is 0");
  expect(heightAt(world, 0, 0)).toBeCloseTo(4);
  entity.remove(ColliderTrait);
  expect(heightAt(world, 0, 0)).toBeUndefined();
});

test("a mesh is dumped and hashed by its numbers, whatever array held them", () => {
  const positions = [0, 0.5, 0, 4, 0.5, 0, 0, 0.5, 4];
  const [plain, typed, other] = [
    { positions, indices: [0, 1, 2] },
    { positions: Float32Array.from(positions), indices: Uint8Array.of(0, 1, 2) },
    { positions, indices: [0, 2, 1] },
  ].map((mesh) => {
    using world = createGameWorld([], { seed: 1 });
    spawnCollider(world, { shape: { kind: "mesh", ...mesh } });
    return { hash: hashWorld(world), dump: JSON.stringify(dumpWorld(world)) };
  });
  expect(typed).toEqual(plain);
  expect(other.hash).not.toBe(plain.hash);
  expect(plain.dump).toContain(JSON.stringify(positions));
});

test("a pushed crate carries what is attached to it, and reports what it lands on", () => {
  using world = createGameWorld([]);
  const floor = spawnCollider(world, FLOOR);
  const crate = spawnCollider(world, { ...CRATE, position: [0, 2, 0], mass: 10, contactEvents: true });
  const lamp = world.spawn();
  const landings: unknown[] = [];
  onEvent(world, ContactStartEvent, ({ entity, value }) =>
    landings.push([entity, value.other, Math.round(value.normal.y)]),
  );
  attach(lamp, crate, { position: [0, 1, 0] });
  applyImpulse(crate, [10, 0, 0]);
  expect(crate.get(VelocityTrait)?.linear.x).toBeCloseTo(1);
  expect(() => attach(floor, floor)).toThrow("cannot form a cycle");
  step(world, 90);
  expect(landings).toEqual([[crate, floor, 1]]);

  detach(lamp);
  applyImpulse(crate, { x: 0, y: 100, z: 0 });
  step(world, 10);
  expect(lamp.get(TransformTrait)?.position.y).toBeCloseTo(1.5, 1);
});

test(
  "S6: 100,000 bad calls each name their field and take no memory, and a good call then works",
  { timeout: 120_000 },
  () => {
    using world = createGameWorld([]);
    const sphere = { kind: "sphere", radius: 1 };
    const spawn = (options: unknown) => () => spawnCollider(world, options as never);
    const cast = (ray: object) => () => castRay(world, { origin: [0, 0, 0], direction: [0, 1, 0], ...ray });
    const calls: [call: () => unknown, named: string][] = [
      [spawn({ shape: { kind: "sphere", radius: "1" } }), "shape.radius"],
      [spawn({ shape: { kind: "sphere", radius: null } }), "shape.radius"],
      [spawn({ shape: { kind: "sphere", radius: NaN } }), "shape.radius"],
      [spawn({ shape: { kind: "capsule", radius: 1 } }), "shape.height"],
      [spawn({ shape: { kind: "ball" } }), "shape.kind"],
      [spawn({ shape: { kind: "hull", positions: [0, "1"] } }), "shape.positions[1]"],
      [spawn({ shape: null }), "shape"],
      [spawn(null), "an object with a shape"],
      [spawn({ shape: sphere, position: [0, null, 0] }), "position"],
      [spawn({ shape: sphere, rotation: [0, 0, 0, 0] }), "rotation"],
      [spawn({ shape: sphere, body: "static" }), "body"],
      [spawn({ shape: sphere, restitution: 1 }), "restitution"],
      [spawn({ shape: sphere, bounce: 2 }), "bounce"],
      [spawn({ shape: sphere, body: "dynamic", velocity: { linear: "fast" } }), "velocity.linear"],
      [cast({ origin: undefined }), "origin"],
      [cast({ direction: [0, 0, 0] }), "direction"],
      [cast({ range: "far" }), "range"],
      [cast({ range: NaN }), "range"],
      [cast({ exclude: [null] }), "exclude"],
      [cast({ distance: 3 }), "distance"],
    ];
    function refuseAll(rounds: number): void {
      for (let round = 0; round < rounds; round++) {
        for (const [call, named] of calls) {
          let message = "it was accepted";
          try {
            call();
          } catch (error) {
            message = (error as Error).message;
          }
          if (!message.includes(named)) expect(message).toContain(named);
        }
      }
    }
    refuseAll(10);
    const memory = memoryOf(world);
    refuseAll(100_000 / calls.length);
    expect(memoryOf(world)).toBe(memory);
    expect(spawnCollider(world, FLOOR).id).toBe(1);
    expect(heightAt(world, 0, 0)).toBe(0);
  },
);

test.each([
  ["position", (position: { y: Float32Array }, slot: number) => (position.y[slot] = NaN)],
  ["position", (position: { y: Float32Array }, slot: number) => (position.y[slot] = 1e39)],
  [
    "rotation",
    (rotation: Record<string, Float32Array>, slot: number) =>
      Object.values(rotation).forEach((part) => (part[slot] = 0)),
  ],
] as const)(
  "S8: a bad %s written into a column among 200 crates is named, and they go on as before",
  (field, spoil) => {
    function play(spoiling: boolean) {
      const vandal = definePlugin({
        name: "vandal",
        systems: {
          rules: {
            scribble({ world, tick }) {
              if (!spoiling || tick !== 20) return;
              world
                .query(TransformTrait, VelocityTrait)
                .useStores(([transform], slots) => spoil(transform[field] as never, slots[99]));
            },
          },
        },
      });
      using world = createGameWorld([vandal]);
      spawnCollider(world, FLOOR);
      const crates = Array.from({ length: 200 }, (_, index) =>
        spawnCollider(world, {
          ...CRATE,
          position: [
            (index % 10) * 1.01,
            0.6 + Math.floor(index / 100) * 1.3,
            (Math.floor(index / 10) % 10) * 1.01,
          ],
        }),
      );
      step(world, 19);
      if (spoiling)
        expect(() => world.step()).toThrow(
          new RegExp(`(?=.*ntity ${crates[99].id}\\b)(?=.*core.transform)(?=.*${field})(?=.*tick 20)`),
        );
      else world.step();
      step(world, 60);
      return crates.map((crate) => crate.get(TransformTrait));
    }
    expect(play(true)).toEqual(play(false));
  },
);
