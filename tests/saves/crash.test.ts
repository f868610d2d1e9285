// A saving room, or its database, dies at a random moment. STEPWELL_KILLS=200 runs that many of each.
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { BagTrait, countItem } from "stepwell/inventory";
import { expect, test, vi } from "vitest";
import { startPostgres } from "../services/postgres.ts";
import { shut } from "./games.ts";
import { openMarket, PLAYERS, STALLS, storeAt, SWORDS, TurnTrait } from "./market.ts";

const KILLS = Number(process.env.STEPWELL_KILLS ?? 6);
const TIMEOUT = { timeout: 60_000 * (1 + KILLS) };
const PATIENCE = { timeout: 60_000, interval: 5 };

async function startMarket(place: string) {
  const child = fork(join(import.meta.dirname, "market.ts"), [place], {
    execArgv: [],
    stdio: [0, "pipe", 2, "ipc"],
  });
  const closed = once(child, "close");
  const market = {
    acknowledged: 0,
    failed: false,
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      expect(await closed).toEqual([null, "SIGKILL"]);
    },
  };
  createInterface(child.stdout!).on("line", (line) => {
    if (line === "failed") market.failed = true;
    else if (line) market.acknowledged = Number(line);
  });
  await vi.waitUntil(() => market.acknowledged > 0 || child.exitCode !== null, PATIENCE);
  await sleep(Math.random() * 100);
  return market;
}

/** Every save opens, all are of one turn, none is older than the last acknowledged, and no sword is lost or doubled. */
async function expectWhole(place: string, acknowledged: number) {
  const store = storeAt(place);
  const room = await openMarket(store);
  const turns = Array.from(room.world.query(TurnTrait), (each) => each.get(TurnTrait)!.turn);
  expect(turns).toEqual(Array(STALLS + PLAYERS.length).fill(turns[0]));
  expect(turns[0]).toBeGreaterThanOrEqual(acknowledged);
  expect([...room.world.query(BagTrait)].reduce((sum, bag) => sum + countItem(bag, "sword"), 0)).toBe(SWORDS);
  expect(await shut(room)).toEqual({ ok: true });
  await store.close?.();
}

test(`every acknowledged file opens whole after each of ${KILLS} SIGKILLs`, TIMEOUT, async ({ annotate }) => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "stepwell-"));
  let midWrite = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const market = await startMarket(folder.path);
    await market[Symbol.asyncDispose]();
    if (["staged", "committed"].some((name) => existsSync(join(folder.path, name)))) midWrite++;
    await expectWhole(folder.path, market.acknowledged);
  }
  await annotate(`${midWrite} of them cut a write short`);
});

test(`every acknowledged save opens whole after PostgreSQL crashes ${KILLS} times`, TIMEOUT, async () => {
  await using database = await startPostgres();
  for (let kill = 0; kill < KILLS; kill++) {
    const market = await startMarket(database.url);
    await database.kill();
    await market[Symbol.asyncDispose]();
    await database.restart();
    await expectWhole(database.url, market.acknowledged);
  }
});

test("a room outlives its database's crash, and goes on saving", async () => {
  await using database = await startPostgres();
  const market = await startMarket(database.url);
  try {
    await database.kill();
    await vi.waitUntil(() => market.failed, PATIENCE);
    const before = market.acknowledged;
    await database.restart();
    await vi.waitUntil(() => market.acknowledged > before + 100, PATIENCE);
  } finally {
    await market[Symbol.asyncDispose]();
  }
  await expectWhole(database.url, market.acknowledged);
});
