// Client-side reconciliation: restore one character and rerun `size` ticks of movement.
import { physicsPeers } from "../adapters/physics.mjs";
import { recordInputs } from "../harness/inputs.mjs";
import { mean, measure, TICKS, WARM_TICKS } from "../harness/measure.mjs";
import { characters } from "../scenes.mjs";

export const defaultSize = 12;
export const peers = { ...physicsPeers(run), stepwell: runStepwell };

// Replays take turns among several characters, so that no single patch of ground decides the result.
const CHARACTERS = 16;
const STRIDE = 10;
const startOf = (replay) => Math.floor(replay / CHARACTERS) * STRIDE;

function run(physics, seed, size) {
  const scene = characters(seed, CHARACTERS);
  const length = startOf(TICKS) + size;
  const input = recordInputs(scene, length);
  const sim = physics.characters(scene);

  // The first pass, which every replay should reproduce.
  const states = scene.spawns.map(([x, y, z]) => ({ x, y, z, vy: 0, grounded: false }));
  const history = [];
  const saves = [];
  for (let tick = 0; tick < length; tick++) {
    history.push(states.map((state) => ({ ...state })));
    if (tick % STRIDE === 0) saves.push(...states.map((_, i) => sim.save(i)));
    states.forEach((state, i) => sim.move(i, input(i, tick), state));
    sim.step();
  }

  const state = { ...states[0] };
  function replay(n) {
    const i = n % CHARACTERS;
    const start = startOf(n);
    Object.assign(state, history[start][i]);
    sim.restore(i, state, saves[n]);
    for (let tick = start; tick < start + size; tick++) sim.move(i, input(i, tick), state);
  }

  // Replays are too short for the usual warm-up to outlast the wasm optimiser.
  for (let n = 0, end = performance.now() + 2000; performance.now() < end; n++) replay(n % TICKS);

  const [travelled, errors] = [[], []];
  const distance = ({ x, y, z }) => Math.hypot(state.x - x, state.y - y, state.z - z);
  const timing = measure(replay, (n) => {
    travelled.push(distance(history[startOf(n)][n % CHARACTERS]));
    errors.push(distance(history[startOf(n) + size][n % CHARACTERS]));
  });
  return { ...timing, travelledM: mean(travelled), maxErrorM: Math.max(...errors) };
}

/** Each character has a real page. The room moves on by a stride between two rounds, off the clock. */
async function runStepwell(seed, size) {
  const { createPages } = await import("../adapters/stepwell-replay.mjs");
  const scene = characters(seed, CHARACTERS);
  const pages = await createPages(scene, recordInputs(scene, startOf(TICKS) + size + STRIDE), size);
  const replay = (n) => pages.replay(n % CHARACTERS);
  pages.step(startOf(WARM_TICKS) + size);
  for (let n = 0, end = performance.now() + 2000; performance.now() < end; n++) replay(n);

  const [travelled, errors] = [[], []];
  const timing = measure(replay, (n) => {
    travelled.push(pages.distanceFromFirstPass(n % CHARACTERS, size));
    errors.push(pages.distanceFromFirstPass(n % CHARACTERS, 0));
    if (startOf(n + 1) > startOf(n)) pages.step(STRIDE);
  });
  return { ...timing, travelledM: mean(travelled), maxErrorM: Math.max(...errors) };
}
