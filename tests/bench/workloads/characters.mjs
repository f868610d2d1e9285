// Capsules on scripted steering: move each one, write it to the ECS, step the world.
import { createQuery, createWorld, trait } from "koota";
import { physicsPeers } from "../adapters/physics.mjs";
import { recordInputs } from "../harness/inputs.mjs";
import { mean, measure, TICKS } from "../harness/measure.mjs";
import { characters, CHARACTER, DT, groundHeight } from "../scenes.mjs";

export const defaultSize = 200;
export const peers = { ...physicsPeers(run), stepwell: runStepwell };

const Character = trait({ index: 0, x: 0, y: 0, z: 0, vy: 0, grounded: false });
const everyCharacter = createQuery(Character);

function run(physics, seed, size) {
  const scene = characters(seed, size);
  const input = recordInputs(scene, TICKS);
  const sim = physics.characters(scene);
  const world = createWorld();
  const entities = scene.spawns.map(([x, y, z], index) => world.spawn(Character({ index, x, y, z })));

  const state = { x: 0, y: 0, z: 0, vy: 0, grounded: false };
  let now = 0;
  function moveAll([store], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n].id();
      state.x = store.x[id];
      state.y = store.y[id];
      state.z = store.z[id];
      state.vy = store.vy[id];
      state.grounded = store.grounded[id];
      sim.move(store.index[id], input(store.index[id], now), state);
      store.x[id] = state.x;
      store.y[id] = state.y;
      store.z[id] = state.z;
      store.vy[id] = state.vy;
      store.grounded[id] = state.grounded;
    }
  }
  function step(tick) {
    now = tick;
    world.query(everyCharacter).useStores(moveAll);
    sim.step();
  }

  const checks = createChecks(scene.level.terrain);
  const timing = measure(step, () => checks.add(entities.map((entity) => entity.get(Character))));
  return { ...timing, ...checks.report() };
}

async function runStepwell(seed, size) {
  const { createCharacters } = await import("../adapters/stepwell-characters.mjs");
  const scene = characters(seed, size);
  const sim = await createCharacters(scene, recordInputs(scene, TICKS));
  const checks = createChecks(scene.level.terrain);
  return {
    ...measure(
      (tick) => sim.step(tick),
      () => checks.add(sim.states()),
    ),
    ...checks.report(),
  };
}

function createChecks(terrain) {
  const [speeds, grounded, stalled] = [[], [], []];
  const fallen = new Set();
  let previous;
  return {
    add(states) {
      if (previous) {
        const now = states.map(({ x, z }, i) => Math.hypot(x - previous[i].x, z - previous[i].z) / DT);
        speeds.push(mean(now));
        stalled.push(mean(now.map((speed) => speed < CHARACTER.speed / 10)));
      }
      grounded.push(mean(states.map((state) => state.grounded)));
      for (const { index, x, y, z } of states)
        if (!(y > groundHeight(terrain, x, z) - 0.5)) fallen.add(index);
      previous = states;
    },
    report: () => ({
      travelledM: mean(speeds) * speeds.length * DT,
      grounded: mean(grounded),
      stalled: mean(stalled),
      fell: fallen.size,
    }),
  };
}
