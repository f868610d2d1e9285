// The command line: `--help` against an empty script, and `simulate` against the `game` workload's room.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { runChild } from "../harness/spawn.mjs";
import { gameCounts, HZ } from "../scenes.mjs";

export const defaultSize = 500;
export const peers = { stepwell: runStepwell };

const BENCH = join(import.meta.dirname, "..");
const PROGRAM = join(BENCH, "node_modules/stepwell/dist/cli/main.js");
const STARTS = 20;
/** Enough that compiling, which the `game` workload does before it is timed, is a small part. */
const TICKS = 10_000;

const node = (args, env) =>
  execFileSync(process.execPath, args, { cwd: BENCH, env: { ...process.env, ...env }, stdio: "pipe" });

function quickestStart(...args) {
  const times = Array.from({ length: STARTS }, () => {
    const start = performance.now();
    node(args);
    return performance.now() - start;
  });
  return Math.min(...times);
}

function runStepwell(seed, size) {
  const options = { bot: "adapters/stepwell-bot.mjs", bots: gameCounts(size).players, ticks: TICKS, seed };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const args = [PROGRAM, "simulate", "adapters/stepwell-scene.mjs", "--json", "--no-dump", ...flags];
  const { ticksPerSecond, profile } = JSON.parse(node(args, { BENCH_SEED: seed, BENCH_SIZE: size }));
  const { error, secondMs } = runChild({ workload: "game", peer: "stepwell", seed, size });
  if (error) throw new Error(error);
  return {
    helpMs: quickestStart(PROGRAM, "--help"),
    emptyMs: quickestStart("harness/empty.mjs"),
    simulateTickMs: 1000 / ticksPerSecond,
    itsSystemsMs: profile.meanMs,
    gameTickMs: secondMs / HZ,
  };
}
