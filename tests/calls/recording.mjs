// What recording adds to a tick and to a host's writes, and how fast it plays back.
// After a build: node tests/calls/recording.mjs
import { createGameWorld, loadEngine, TransformTrait, VelocityTrait } from "stepwell";
import { createRecorder, playRecording } from "stepwell/recording";
import { fastest } from "./timing.mjs";

const TICKS = 120;
const ROUNDS = 5;
const microseconds = (ms) => Math.round((ms * 1e4) / TICKS) / 10;

function step(world) {
  world.step();
}

function writeAndStep(world) {
  world.query(VelocityTrait).updateEach(([velocity]) => void (velocity.linear.z = world.tick));
  world.step();
}

async function measure(tick, options, count) {
  const record = options && createRecorder(options);
  const world = createGameWorld([], { record });
  for (let x = 0; x < count; x++) world.spawn(TransformTrait, VelocityTrait({ linear: [x, 0, 0] }));
  const built = record?.bytes().length;
  const run = () => Array.from({ length: TICKS }, () => tick(world));
  const ms = fastest(ROUNDS, () => {}, run);
  world.destroy();
  if (!record) return { "µs a tick": microseconds(ms) };
  const [bytes, start] = [record.bytes(), performance.now()];
  if (!(await playRecording(bytes)).complete) throw new Error("the playback differs");
  return {
    "µs a tick": microseconds(ms),
    "µs a tick, played": microseconds((performance.now() - start) / ROUNDS),
    "bytes a tick": Math.round((bytes.length - built) / TICKS / ROUNDS),
  };
}

await loadEngine();
const rows = {};
for (const count of [100, 1000, 10_000]) {
  rows[`${count} movers, unrecorded`] = await measure(step, undefined, count);
  rows[`${count} movers, a hash each tick`] = await measure(step, {}, count);
  rows[`${count} movers, a hash each second`] = await measure(step, { hashEvery: 60 }, count);
  if (count < 10_000)
    rows[`${count} movers that the host writes`] = await measure(writeAndStep, { hashEvery: 60 }, count);
}
console.table(rows);
