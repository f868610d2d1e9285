// A crowd on a navmesh, each member chasing the nearest moving target.
import { createQuery, createWorld, trait } from "koota";
import { mean, measure } from "../harness/measure.mjs";
import { CHASER, chasers, DT, groundHeight, levelTriangles } from "../scenes.mjs";

export const defaultSize = 1000;
export const peers = {
  stepwell: async (seed, size) => runStepwell(await import("../adapters/stepwell-chasers.mjs"), seed, size),
  recast: async (seed, size) => run(await import("../adapters/recast.mjs"), seed, size),
  navcat: async (seed, size) => run(await import("../adapters/navcat.mjs"), seed, size),
};

const Chaser = trait({ index: 0 });
const Position = trait({ x: 0, y: 0, z: 0 });
const everyChaser = createQuery(Chaser, Position);

function nearest(targets, x, z) {
  let best = 0;
  let least = Infinity;
  for (let k = 0; k < targets.length; k++) {
    const squared = (targets[k][0] - x) ** 2 + (targets[k][2] - z) ** 2;
    if (squared < least) {
      least = squared;
      best = k;
    }
  }
  return best;
}

function run(navigation, seed, size) {
  const scene = chasers(seed, size);
  const triangles = levelTriangles(scene.level);
  const start = performance.now();
  const { navMesh, polygons } = navigation.bake(triangles);
  const bakeMs = performance.now() - start;

  const crowd = navigation.createCrowd(navMesh, scene.spawns);
  const world = createWorld();
  const entities = scene.spawns.map(([x, y, z], index) =>
    world.spawn(Chaser({ index }), Position({ x, y, z })),
  );
  const targets = Array.from({ length: CHASER.targets }, () => [0.5, 0.5, 0.5]);
  const goals = targets.map(() => null);

  let phase = 0;
  function chaseAll([chaser, position], matches) {
    for (let n = phase; n < matches.length; n += CHASER.retargetTicks) {
      const id = matches[n].id();
      const goal = goals[nearest(targets, position.x[id], position.z[id])];
      if (goal) crowd.chase(chaser.index[id], goal);
    }
    crowd.step();
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n].id();
      crowd.read(chaser.index[id], position, id);
    }
  }
  function step(tick) {
    for (let k = 0; k < targets.length; k++) {
      scene.target(k, tick, targets[k]);
      goals[k] = crowd.locate(targets[k]) ?? goals[k];
    }
    phase = tick % CHASER.retargetTicks;
    world.query(everyChaser).useStores(chaseAll);
  }

  const checks = createChecks(scene.level.terrain, targets);
  const timing = measure(step, (tick) => {
    if (tick % checks.period) return;
    checks.add(
      entities.map((entity) => entity.get(Position)),
      entities.map((_, i) => crowd.hasPath(i)),
    );
  });
  return { ...timing, bakeMs, polygons, ...checks.report() };
}

function runStepwell({ createCrowd }, seed, size) {
  const scene = chasers(seed, size);
  const targets = Array.from({ length: CHASER.targets }, () => [0.5, 0.5, 0.5]);
  const crowd = createCrowd(scene, targets);
  function step(tick) {
    for (let k = 0; k < targets.length; k++) scene.target(k, tick, targets[k]);
    crowd.step();
  }
  const checks = createChecks(scene.level.terrain, targets);
  const timing = measure(step, (tick) => {
    if (tick % checks.period === 0) checks.add(crowd.positions(), crowd.hasPath());
  });
  return { ...timing, ...crowd.finish(), ...checks.report() };
}

function createChecks(terrain, targets) {
  const period = 7; // Shares no factor with the retarget period.
  const [speeds, gaps, routed] = [[], [], []];
  const fallen = new Set();
  let previous;
  const gap = ({ x, z }) => {
    const target = targets[nearest(targets, x, z)];
    return Math.hypot(target[0] - x, target[2] - z);
  };
  const overlaps = (a, all) =>
    all.some((b) => a !== b && (a.x - b.x) ** 2 + (a.z - b.z) ** 2 < CHASER.radius ** 2);
  return {
    period,
    add(positions, hasPath) {
      const moved = ({ x, z }, i) => Math.hypot(x - previous[i].x, z - previous[i].z);
      if (previous) speeds.push(mean(positions.map(moved)) / (period * DT));
      gaps.push(mean(positions.map(gap)));
      routed.push(mean(hasPath));
      positions.forEach(({ x, y, z }, i) => y > groundHeight(terrain, x, z) - 1 || fallen.add(i));
      previous = positions;
    },
    report: () => ({
      speed: mean(speeds),
      toTargetM: mean(gaps),
      hasPath: mean(routed),
      overlapping: mean(previous.map((position) => overlaps(position, previous))),
      fell: fallen.size,
    }),
  };
}
