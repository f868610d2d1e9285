// Dynamic boxes and balls, never asleep: step the world and read every pose into the ECS.
import { createQuery, createWorld, trait } from "koota";
import { physicsPeers } from "../adapters/physics.mjs";
import { mean, measure } from "../harness/measure.mjs";
import { bodies, groundHeight } from "../scenes.mjs";

export const defaultSize = 1000;
export const peers = { ...physicsPeers(run), stepwell: runStepwell };

const Body = trait({ index: 0 });
const Position = trait({ x: 0, y: 0, z: 0 });
const Rotation = trait({ x: 0, y: 0, z: 0, w: 1 });
const everyBody = createQuery(Body, Position, Rotation);

function run(physics, seed, size) {
  const scene = bodies(seed, size);
  const sim = physics.bodies(scene);
  const world = createWorld();
  const entities = scene.bodies.map((_, index) => world.spawn(Body({ index }), Position, Rotation));

  const p = { x: 0, y: 0, z: 0 };
  const q = { x: 0, y: 0, z: 0, w: 1 };
  function readAll([body, position, rotation], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n].id();
      sim.read(body.index[id], p, q);
      position.x[id] = p.x;
      position.y[id] = p.y;
      position.z[id] = p.z;
      rotation.x[id] = q.x;
      rotation.y[id] = q.y;
      rotation.z[id] = q.z;
      rotation.w[id] = q.w;
    }
  }
  const timing = measure(() => {
    sim.step();
    world.query(everyBody).useStores(readAll);
  });

  const ends = entities.map((entity) => entity.get(Position));
  return { ...timing, ...check(scene, ends, sim.awake()) };
}

/** Stepwell's step writes every pose into its own columns, so there is nothing to read across. */
async function runStepwell(seed, size) {
  const { createBodies } = await import("../adapters/stepwell-bodies.mjs");
  const scene = bodies(seed, size);
  const sim = await createBodies(scene);
  return { ...measure(sim.step), ...check(scene, sim.positions(), sim.awake()) };
}

function check(scene, ends, awake) {
  const heights = ends.map(({ x, y, z }) => y - groundHeight(scene.level.terrain, x, z));
  const moved = scene.bodies.map(({ position: [x, , z] }, i) => Math.hypot(ends[i].x - x, ends[i].z - z));
  return {
    displacedM: mean(moved),
    aboveGroundM: mean(heights.filter((height) => height > 0)),
    awake,
    fell: heights.filter((height) => !(height > 0)).length,
  };
}
