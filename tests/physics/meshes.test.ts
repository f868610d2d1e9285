import {
  castRay,
  colliderFromObject,
  createGameWorld,
  loadEngine,
  spawnCollider,
  TransformTrait,
} from "stepwell";
import {
  BoxGeometry,
  DoubleSide,
  Group,
  InstancedMesh,
  Line,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Raycaster,
  SphereGeometry,
  Vector3,
} from "three";
import { expect, test } from "vitest";

await loadEngine();

const DOWN = new Vector3(0, -1, 0);
/** A slope from x = 1 to 5, which rises by 1. */
const RAMP = [1, 0, -2, 1, 0, 2, 5, 1, -2, 5, 1, 2];
const CORNERS = [0, 1, 2, 2, 1, 3];

test.each([
  ["no index", 3, { positions: CORNERS.flatMap((corner) => RAMP.slice(corner * 3, corner * 3 + 3)) }],
  ["16-bit indices", 3, { positions: Float32Array.from(RAMP), indices: Uint16Array.from(CORNERS) }],
  ["a mirroring scale", -3, { positions: RAMP, indices: CORNERS, scale: [-1, 1, 1] }],
])("C7: a mesh with %s collides where it is drawn", (_, x, mesh) => {
  using world = createGameWorld([]);
  spawnCollider(world, { shape: { kind: "mesh", ...mesh } });
  const hit = castRay(world, { origin: [x, 5, 0], direction: DOWN })!;
  expect([hit.point.y, hit.normal.y]).toEqual([expect.closeTo(0.5), expect.closeTo(0.97)]);
  expect(castRay(world, { origin: [-x, 5, 0], direction: DOWN })).toBeUndefined();

  const crate = spawnCollider(world, {
    shape: { kind: "box", size: [0.4, 0.4, 0.4] },
    body: "dynamic",
    position: [x, 1, 0],
  });
  for (let tick = 0; tick < 90; tick++) world.step();
  expect(crate.get(TransformTrait).position.y).toBeCloseTo(0.68, 1);
});

test.each([
  ["The hull is flat", { kind: "hull", positions: RAMP }],
  ["The mesh is empty", { kind: "mesh", positions: [] }],
  ["`indices[2]` is 4, out of range for 4 vertices", { kind: "mesh", positions: RAMP, indices: [0, 1, 4] }],
] as const)("C7: a shape is refused with “%s”, and the world steps on", (reason, shape) => {
  using world = createGameWorld([]);
  expect(() => spawnCollider(world, { shape })).toThrow(reason);
  world.step();
  expect([world.tick, world.query(TransformTrait).length]).toEqual([1, 0]);
});

/** Convex meshes under a turned, stretched and mirrored parent. */
function level(): Group {
  const material = new MeshBasicMaterial({ side: DoubleSide });
  const mirrored = new Mesh(new BoxGeometry(3, 1, 2).translate(3, 0, 0), material);
  mirrored.scale.set(-1, 1, 1);
  mirrored.rotation.set(0.3, 0.5, 0);
  const unindexed = new Mesh(new SphereGeometry(1.5, 8, 6).toNonIndexed(), material);
  unindexed.position.set(2, 0, 2);
  const pillars = new InstancedMesh(new BoxGeometry(1.5, 4, 1.5), material, 2);
  for (const index of [0, 1]) pillars.setMatrixAt(index, new Matrix4().makeTranslation(index * 3, 0, -3));

  const root = new Group().add(new Group().add(mirrored), unindexed, pillars);
  root.position.set(1, 2, 0);
  root.rotation.set(0.1, 0.7, -0.2);
  root.scale.set(1.5, 0.8, -1);
  new Group().add(root).rotateY(1).position.set(0, 0, 1);
  return root;
}

test.each(["mesh", "compound"] as const)(
  "C7: a glTF scene as a %s is hit exactly where three.js hits it",
  (kind) => {
    using world = createGameWorld([]);
    const scene = level();
    spawnCollider(world, colliderFromObject({ scene }, { kind }));
    let hits = 0;
    for (let index = 0; index < 1600; index++) {
      const origin = new Vector3((index % 40) / 2 - 9.87, 20, Math.floor(index / 40) / 2 - 9.93);
      const [drawn] = new Raycaster(origin, DOWN).intersectObject(scene);
      expect(castRay(world, { origin, direction: DOWN })?.distance).toEqual(
        drawn && expect.closeTo(drawn.distance, 2),
      );
      if (drawn) hits++;
    }
    expect(hits).toBeGreaterThan(60);
  },
);

test("a hull of a mesh is a dynamic body that starts where the mesh is, less what was left out", () => {
  using world = createGameWorld([]);
  const barrel = new Mesh(new BoxGeometry(1, 1, 1));
  const glow = Object.assign(new Mesh(new SphereGeometry(9)), { name: "glow" });
  barrel.add(glow, new Line(new BoxGeometry(20, 20, 20))).position.set(4, 3, 0);
  barrel.scale.setScalar(2);
  const include = (object: Object3D) => object.name !== "glow";
  expect(() => spawnCollider(world, { ...colliderFromObject(barrel), body: "dynamic" })).toThrow(
    "Use a hull",
  );

  const body = spawnCollider(world, {
    ...colliderFromObject(barrel, { kind: "hull", include }),
    body: "dynamic",
  });
  expect(body.get(TransformTrait).position).toEqual({ x: 4, y: 3, z: 0 });
  expect(castRay(world, { origin: [4, 50, 0], direction: DOWN })?.point.y).toBeCloseTo(4);
  expect(() => colliderFromObject(new Group())).toThrow("found no triangles");
});
