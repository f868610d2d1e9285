// Soaks one room in bots with bad links, and judges what it kept.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createHistogram } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { type DrivenRoom, serveRoom } from "stepwell/room";
import { memoryOf } from "stepwell/testing";
import { type CrowdReport, game, talliesOf } from "./game.ts";

const HELP = `npm run soak -- [--seconds 600] [--bots 64] [--any-speed]

Fails if a command is lost or doubled, if memory grows in the second half, or if the room's tick takes
4 ms at p99. With --any-speed, the tick's time is only reported.`;
const TICK_LIMIT_MS = 4;
const MEGABYTE = 2 ** 20;

const { values } = parseArgs({
  options: {
    seconds: { type: "string", default: "600" },
    bots: { type: "string", default: "64" },
    "any-speed": { type: "boolean" },
    help: { type: "boolean" },
  },
});
const [seconds, bots] = [Number(values.seconds), Number(values.bots)];
if (values.help || !(seconds > 0) || !Number.isInteger(bots) || bots < 1) {
  console.log(HELP);
  process.exit(values.help ? 0 : 2);
}

const failures: string[] = [];
const server = await serveRoom({
  ...game,
  maxPlayers: bots,
  save: false,
  authenticate: (credentials) => credentials,
  onError: (error) => failures.push(`the room threw ${String(error)}`),
});

// The whole tick: the step, the encoding and the writes to the sockets.
const [room, ticks] = [server.room() as DrivenRoom<unknown>, createHistogram()];
const step = room.step.bind(room);
room.step = () => {
  const start = process.hrtime.bigint();
  step();
  ticks.record(process.hrtime.bigint() - start);
};

const crowd = fork(new URL("bots.ts", import.meta.url), [server.url, String(bots)]);
crowd.on("exit", (code) => {
  if (code === 0) return;
  console.error("The bots' process failed.");
  process.exit(1);
});
await once(crowd, "message");

async function order(what: "play" | "rest"): Promise<CrowdReport> {
  crowd.send(what);
  return (await once(crowd, "message"))[0] as CrowdReport;
}

async function until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = performance.now() + 90_000; !(await isDone()); await sleep(200)) {
    if (performance.now() > deadline) return void failures.push(`${what} took over 90 s`);
  }
}

function measureMemory({ bytes }: CrowdReport) {
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return {
    "room's wasm": memoryOf(server.world),
    "room's JavaScript": heapUsed + arrayBuffers,
    "pages' wasm": bytes,
  };
}

async function play(from: number, to: number): Promise<CrowdReport> {
  let report = await order("play");
  for (let at = from; at < to; at += 30) {
    await sleep(Math.min(30, to - at) * 1000);
    report = await order("play");
    const done = report.bots.reduce((sum, bot) => sum + bot.done, 0);
    console.error(`${Math.min(at + 30, to)} of ${seconds} s: ${done} commands done`);
  }
  return report;
}

await until("joining", () => talliesOf(server.world).size === bots);
ticks.reset();
const halfway = measureMemory(await play(0, seconds / 2));
let report = await play(seconds / 2, seconds);
const atEnd = measureMemory(report);
await until("the last answers", async () => {
  report = await order("rest");
  return report.bots.every((bot) => bot.done === bot.sent || bot.failures.length > 0);
});

const tallies = talliesOf(server.world);
for (const { id, sent, done, failures: own } of report.bots) {
  const { runs, strays } = tallies.get(id) ?? { runs: 0, strays: 0 };
  if (sent > 0 && runs === sent && done === sent && strays === 0 && own.length === 0) continue;
  failures.push(
    `${id} sent ${sent} commands; ${runs} ran, ${strays} out of turn, ${done} were confirmed. ${own[0] ?? ""}`,
  );
}
const { stalls, drops, silentDrops } = report.faults;
if (Math.min(stalls, drops, silentDrops) === 0)
  failures.push("not every kind of trouble came up: run it longer");
console.log(`${bots} bots for ${seconds} s: ${stalls} stalls, ${drops} drops, ${silentDrops} silent drops`);
console.log(
  `commands: ${report.bots.reduce((sum, bot) => sum + bot.sent, 0)} sent, ${tallies.values().reduce((sum, { runs }) => sum + runs, 0)} ran`,
);

for (const name of Object.keys(halfway) as (keyof typeof halfway)[]) {
  const [before, after] = [halfway[name] / MEGABYTE, atEnd[name] / MEGABYTE];
  console.log(`${name} memory: ${before.toFixed(1)} MB halfway, ${after.toFixed(1)} MB at the end`);
  // Queues that reach a new length, and compiled code, take a little more. So does a page's first reconnection.
  if (after > before * 1.1 + 2 + (name === "pages' wasm" ? bots / 4 : 0))
    failures.push(`the ${name} memory grew`);
}

const [median, p99, longest] = [ticks.percentile(50), ticks.percentile(99), ticks.max].map((ns) => ns / 1e6);
console.log(
  `tick: ${median.toFixed(2)} ms median, ${p99.toFixed(2)} ms at p99, ${longest.toFixed(1)} ms at most, of ${ticks.count}`,
);
if (ticks.count === 0) failures.push("no tick was timed");
if (p99 >= TICK_LIMIT_MS && !values["any-speed"])
  failures.push(`the tick took ${TICK_LIMIT_MS} ms or more at p99`);

crowd.disconnect();
await server.close();
for (const failure of failures) console.error(`Failed: ${failure}`);
process.exitCode = failures.length > 0 ? 1 : 0;
