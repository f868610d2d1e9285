// What a save costs a room that steps in real time, and what a load costs.
// After a build: node tests/calls/saves.mjs [counts, as 100,10000] [PostgreSQL's connection string]
//
// A stall is the longest stretch of CPU time in which the thread could start no tick, the tick's own included, so
// other work on the machine does not disturb it. A tick is missed when the clock shows it a whole tick late.
import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { definePlugin, defineTrait, entity, TransformTrait } from "stepwell";
import { postgresStore } from "stepwell/postgres";
import { fileStore, serveRoom } from "stepwell/room";

const [counts = "100,10000,100000", connectionString] = process.argv.slice(2);
const [ROUNDS, TICK_MS] = [10, 1000 / 60];

const CropTrait = defineTrait("crop", { growth: 0, kind: "", beside: entity() });
const grow = ({ world }) => world.query(CropTrait).updateEach(([crop]) => (crop.growth += 1 / 7));
const farm = definePlugin({
  name: "farm",
  save: { version: 1, scope: "world", entities: { with: CropTrait, traits: [TransformTrait] } },
  systems: { rules: { grow } },
});

function cpuMs() {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Gives a function to call again and again, which gives the longest time between two calls so far. */
function longestGap(now) {
  let [last, longest] = [now(), 0];
  return () => (longest = Math.max(longest, -last + (last = now())));
}

async function watch(world, work) {
  const [stall, gap] = [longestGap(cpuMs), longestGap(() => performance.now())];
  const [probe, stop, start] = [setInterval(stall, 1), world.onStep(gap), performance.now()];
  await work();
  const took = performance.now() - start;
  await sleep(2 * TICK_MS);
  clearInterval(probe);
  stop();
  return { took, stall: stall(), missed: gap() >= 2 * TICK_MS };
}

async function measure(store, count) {
  let bytes;
  const onSaved = (report) => ({ bytes } = report);
  const options = {
    plugins: [farm],
    save: { store, world: crypto.randomUUID(), everySeconds: 1e6, onSaved },
  };
  const server = await serveRoom(options);
  for (let index = 0, beside; index < count; index++) {
    const position = [(index % 100) / 3, 0, index / 300];
    beside = server.world.spawn(CropTrait({ kind: "barley", beside }), TransformTrait({ position }));
  }
  await sleep(500);
  const [saving, idle] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    saving.push(await watch(server.world, async () => assert((await server.room().saves.save()).ok)));
    idle.push(await watch(server.world, () => sleep(saving.at(-1).took)));
  }
  await server.close();

  const start = cpuMs();
  const again = await serveRoom(options);
  const load = cpuMs() - start;
  assert.equal(again.world.query(CropTrait).length, count);
  await again.close();

  const sorted = (rounds, key) =>
    rounds.map((round) => Number(round[key].toFixed(1))).toSorted((a, b) => a - b);
  const missed = (rounds) => rounds.filter((round) => round.missed).length;
  return {
    KB: Math.round(bytes / 1000),
    "saved in": sorted(saving, "took")[ROUNDS / 2],
    stall: sorted(saving, "stall")[ROUNDS / 2],
    "worst stall": sorted(saving, "stall").at(-1),
    "idle stall": sorted(idle, "stall")[ROUNDS / 2],
    [`missed of ${ROUNDS}`]: missed(saving),
    "idle missed": missed(idle),
    "load CPU": Math.round(load),
  };
}

using folder = mkdtempDisposableSync(join(tmpdir(), "stepwell-"));
const postgres = connectionString && postgresStore({ connectionString, table: "stepwell_bench" });
const rows = {};
for (const [name, store] of Object.entries({ files: fileStore(folder.path), ...(postgres && { postgres }) }))
  for (const count of counts.split(",")) rows[`${name} ${count}`] = await measure(store, Number(count));
console.log("Milliseconds, and medians unless named:");
console.table(rows);
await postgres?.close();
