// Stepwell: the level and rigid bodies, through the public API.
import {
  createGameWorld,
  loadEngine,
  PhysicsTrait,
  RestingTrait,
  spawnCollider,
  TransformTrait,
} from "stepwell";
import { BODY, GRAVITY } from "../scenes.mjs";

export async function createBodies({ level, bodies }) {
  const { half, density, friction, restitution: bounce } = BODY;
  await loadEngine();
  const world = createGameWorld([]);
  world.set(PhysicsTrait, { gravity: [0, -GRAVITY, 0], continuous: false });
  spawnCollider(world, { shape: { kind: "mesh", ...level.terrain }, friction });
  for (const box of level.boxes) {
    const shape = { kind: "box", size: box.half.map((side) => 2 * side) };
    spawnCollider(world, { shape, position: box.centre, rotation: box.rotation, friction });
  }
  const shapes = {
    ball: { kind: "sphere", radius: half },
    box: { kind: "box", size: [2 * half, 2 * half, 2 * half] },
  };
  const settings = { body: "dynamic", density, friction, bounce, canSleep: false };
  const entities = bodies.map(({ shape, position, velocity }) =>
    spawnCollider(world, { ...settings, shape: shapes[shape], position, velocity: { linear: velocity } }),
  );
  return {
    step: () => world.step(),
    positions: () => entities.map((entity) => entity.get(TransformTrait).position),
    awake: () => entities.filter((entity) => !entity.has(RestingTrait)).length,
  };
}
