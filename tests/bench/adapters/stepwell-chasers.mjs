// Stepwell's navmesh and `behaviours.chase`.
import {
  bakeNavigation,
  createGameWorld,
  createQuery,
  defineTrait,
  loadEngine,
  readNavigation,
  spawnCollider,
  TransformTrait,
} from "stepwell";
import { behaviours, ChaseTrait, ChasingTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { memoryOf } from "stepwell/testing";
import { mean } from "../harness/measure.mjs";
import { CHASER, HZ } from "../scenes.mjs";

const CRATES = 20;

const TargetTrait = defineTrait("target", { index: 0 });
const everyTarget = createQuery(TargetTrait, TransformTrait);

await loadEngine();

/** `targets` holds each target's [x, y, z], which the caller updates before each step. */
export function createCrowd({ level, spawns }, targets) {
  const world = createGameWorld([characters(), behaviours()], { seed: 1 });
  const start = performance.now();
  spawnCollider(world, { shape: { kind: "mesh", ...level.terrain } });
  for (const { centre, half, rotation } of level.boxes) {
    spawnCollider(world, {
      shape: { kind: "box", size: half.map((side) => 2 * side) },
      position: centre,
      rotation,
    });
  }
  const collidersMs = performance.now() - start;
  bakeNavigation(world);
  const bakeMs = performance.now() - start - collidersMs;
  const { polygons } = readNavigation(world);

  const { radius, height, speed, acceleration } = CHASER;
  const chase = ChaseTrait({ radius, height, speed, acceleration, reach: 0, accepts: TargetTrait.name });
  const chasers = spawns.map((position) => world.spawn(TransformTrait({ position }), chase));
  targets.forEach((_, index) => world.spawn(TargetTrait({ index }), TransformTrait));

  function place([{ index }, { position }], slots) {
    for (const slot of slots) {
      const target = targets[index[slot]];
      position.x[slot] = target[0];
      position.y[slot] = target[1];
      position.z[slot] = target[2];
    }
  }
  return {
    step() {
      world.query(everyTarget).useStores(place);
      world.step();
    },
    positions: () => chasers.map((chaser) => chaser.get(TransformTrait).position),
    hasPath: () => chasers.map((chaser) => chaser.get(ChasingTrait).hasPath),
    finish() {
      const memoryMB = memoryOf(world) / 1e6;
      for (const chaser of chasers) chaser.destroy();
      const rebakeMs = mean(spawns.slice(0, CRATES).map((position) => timeRebake(world, position)));
      return { collidersMs, bakeMs, rebakeMs, polygons, memoryMB };
    },
  };
}

function timeRebake(world, position) {
  spawnCollider(world, { shape: { kind: "box", size: [1.5, 3, 1.5] }, position, body: "kinematic" });
  let spent = 0;
  for (let tick = 0; tick < HZ; tick++) {
    const { tilesBaked } = readNavigation(world);
    const start = performance.now();
    world.step();
    const time = performance.now() - start;
    if (readNavigation(world).tilesBaked > tilesBaked) spent += time;
  }
  if (spent === 0) throw new Error("the crate was never baked in");
  return spent;
}
