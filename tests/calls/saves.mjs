// What a save costs a room that is stepping in real time, and what a load costs. A tick is missed when it starts a
// whole tick late. After a build: node tests/calls/saves.mjs [PostgreSQL's connection string]
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { definePlugin, defineTrait, entity, TransformTrait } from "stepwell";
import { postgresStore } from "stepwell/postgres";
import { fileStore, serveRoom } from "stepwell/room";

const [ROUNDS, TICK_MS] = [10, 1000 / 60];
const CropTrait = defineTrait("crop", { growth: 0, kind: "", beside: entity() });
const farm = definePlugin({
  name: "farm",
  save: { version: 1, scope: "world", entities: { with: CropTrait, traits: [TransformTrait] } },
  systems: {
    rules: {
      grow: ({ world }) => world.query(CropTrait).updateEach(([crop]) => void (crop.growth += 1 / 7)),
    },
  },
});

const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
const rounded = (value) => Number(value.toFixed(1));

/** The longest wait between two ticks while `work` runs. */
async function longestGap(world, work) {
  let [last, longest] = [undefined, 0];
  const stop = world.onStep(() => {
    longest = Math.max(longest, performance.now() - (last ?? Infinity));
    last = performance.now();
  });
  await sleep(40);
  await work();
  await sleep(40);
  stop();
  return longest;
}

async function measure(store, count) {
  let bytes;
  const options = {
    plugins: [farm],
    save: {
      store,
      world: `bench-${crypto.randomUUID()}`,
      everySeconds: 1e6,
      onSaved: (report) => ({ bytes } = report),
    },
  };
  const server = await serveRoom(options);
  for (let index = 0, beside; index < count; index++) {
    const position = [(index % 100) / 3, 0, index / 300];
    beside = server.world.spawn(CropTrait({ kind: "barley", beside }), TransformTrait({ position }));
  }
  await sleep(500);
  const [idle, saving, durations] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    const gap = await longestGap(server.world, async () => {
      const start = performance.now();
      if (!(await server.room().saves.save()).ok) throw new Error("the save failed");
      durations.push(performance.now() - start);
    });
    saving.push(gap);
    idle.push(await longestGap(server.world, () => sleep(durations.at(-1))));
  }
  await server.close();

  const start = performance.now();
  const again = await serveRoom(options);
  const loadMs = performance.now() - start;
  if (again.world.query(CropTrait).length !== count) throw new Error("crops were lost");
  await again.close();
  const missed = (gaps) => `${gaps.filter((gap) => gap >= 2 * TICK_MS).length} of ${ROUNDS}`;
  return {
    KB: Math.round(bytes / 1000),
    "saved in ms": rounded(median(durations)),
    "longest gap ms": rounded(median(saving)),
    "…with no save": rounded(median(idle)),
    "missed a tick": missed(saving),
    "…with none": missed(idle),
    "load ms": rounded(loadMs),
  };
}

using folder = mkdtempDisposableSync(join(tmpdir(), "stepwell-"));
const postgres = process.argv[2]
  ? postgresStore({ connectionString: process.argv[2], table: "stepwell_bench" })
  : null;
const rows = {};
for (const [name, store] of Object.entries({ files: fileStore(folder.path), ...(postgres && { postgres }) }))
  for (const count of [100, 10_000, 100_000])
    rows[`${name}, ${count} entities`] = await measure(store, count);
console.table(rows);
await postgres?.close();
