// Three room processes on real Redis and PostgreSQL. One is killed, and nobody may lose an acknowledged save.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { loadEngine } from "stepwell";
import { startPostgres } from "../services/postgres.ts";
import { startRedis } from "../services/redis.ts";
import { Bot } from "./bot.ts";
import { CoinsTrait } from "./game.ts";
import type { Acknowledged } from "./process.ts";

const [PROCESSES, BOTS] = [3, 12];
const PATIENCE_MS = 120_000;

const interrupted = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupted.abort(new Error(signal)));

async function startProcess(started: AsyncDisposableStack, env: NodeJS.ProcessEnv) {
  const child = fork(new URL("process.ts", import.meta.url), { env: { ...process.env, ...env } });
  const closed = once(child, "close");
  const kill = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  started.defer(kill);
  const ended = closed.then(() => Promise.reject(new Error("a room process ended as it started")));
  const [url] = await Promise.race([once(child, "message"), ended]);
  /** For each of its players, the most coins that it knows to be saved. */
  const saved = new Map<string, number>();
  child.on("message", ({ player, coins }: Acknowledged) =>
    saved.set(player, Math.max(coins, saved.get(player) ?? 0)),
  );
  return { url: url as string, saved, kill };
}

async function run() {
  await using started = new AsyncDisposableStack();
  const bots: Bot[] = [];
  async function until(what: string, condition: () => unknown): Promise<void> {
    for (const deadline = performance.now() + PATIENCE_MS; !condition(); await sleep(20)) {
      interrupted.signal.throwIfAborted();
      for (const { failure } of bots) assert.ifError(failure);
      assert(performance.now() < deadline, `waited too long until ${what}`);
    }
  }

  await loadEngine();
  const env = {
    REDIS_URL: started.use(await startRedis()).url,
    DATABASE_URL: started.use(await startPostgres()).url,
  };
  const processes = [];
  for (let count = 0; count < PROCESSES; count++) processes.push(await startProcess(started, env));
  const [victim, ...survivors] = processes;
  const all = [victim, ...survivors];

  // A load balancer would lead each request to a process that lives.
  for (let count = 0; count < BOTS; count++) {
    const bot = started.use(new Bot(`bot-${count}`, survivors[count % survivors.length].url));
    bots.push(bot);
    await until(`${bot.name} has joined`, () => bot.stay.page.character);
  }
  await until("everyone has saves", () =>
    bots.every(({ name }) => all.some(({ saved }) => saved.get(name)! >= 5)),
  );
  console.log(`${BOTS} bots play, spread as ${all.map(({ saved }) => saved.size).join(", ")}`);
  assert(
    all.every(({ saved }) => saved.size > 0),
    "a process has no players",
  );

  await victim.kill();
  const killedAt = performance.now();
  const displaced = bots.filter(({ name }) => victim.saved.has(name));
  const others = bots.filter((bot) => !displaced.includes(bot));
  const earnedBefore = others.map(({ stay }) => stay.earned);
  const askedBefore = displaced.map(({ asked }) => asked);
  const isBack = ({ name, stays }: Bot) => stays.length > 1 && survivors.some(({ saved }) => saved.has(name));
  await until("the displaced play and save elsewhere", () => displaced.every(isBack));
  console.log(`One was killed, and its players were back in ${Math.round(performance.now() - killedAt)} ms`);

  let isResting = false;
  void Promise.all(bots.map((bot) => bot.rest())).then(() => (isResting = true));
  await until("every command is answered", () => isResting);
  const hasCaughtUp = ({ stay }: Bot) =>
    stay.page.character!.get(CoinsTrait)!.coins === stay.restored! + stay.earned;
  await until("every page has its coins", () => bots.every(hasCaughtUp));
  await until("every event has come", () => bots.every(({ stay }) => stay.heard.length >= stay.earned));

  others.forEach(({ name, stays, stay, asked }, index) => {
    assert.deepEqual([stays.length, stay.interruptions], [1, 0], `${name} was interrupted`);
    assert(stay.earned === asked && asked > earnedBefore[index], `${name} missed a command`);
    assert.deepEqual(
      stay.heard,
      Array.from({ length: asked }, (_, at) => at + 1),
      `${name} missed an event`,
    );
  });
  // One more may have been on its way as the process died.
  displaced.forEach(({ name, stay }, index) =>
    assert(stay.restored! <= askedBefore[index] + 1, `${name} gained coins`),
  );
  return {
    processes: processes.length,
    displaced: displaced.length,
    rejoined: displaced.filter(isBack).length,
    savesLost: displaced.filter(({ name, stay }) => stay.restored! < victim.saved.get(name)!).length,
  };
}

const result = await run();
console.log(JSON.stringify(result));
if (result.savesLost > 0) process.exitCode = 1;
