// The process that a game runs in, so that nothing it prints, throws or spins on reaches the caller's.
import { describeFailure } from "./failure.ts";
import { type JobName, JOBS } from "./jobs.ts";
import { openLoader } from "./load.ts";
import { tell } from "./messages.ts";
import { startWatchdog } from "./pulse.ts";

export interface Order {
  readonly job: JobName;
  readonly request: unknown;
  readonly timeoutSeconds: number;
}

function fail(thrown: unknown): never {
  tell({ error: describeFailure(thrown) });
  process.exit(1);
}

const { job, request, timeoutSeconds } = JSON.parse(process.argv[2]) as Order;
// Otherwise the last of a log is lost at the exit, and one that never ends piles up in memory.
for (const output of [process.stdout, process.stderr])
  (output as { _handle?: { setBlocking(blocks: boolean): void } })._handle?.setBlocking(true);
process.on("uncaughtException", fail);
startWatchdog(timeoutSeconds);
try {
  const [{ default: run }, load] = await Promise.all([JOBS[job](), openLoader()]);
  tell({ result: await run(load, request as never) });
  // A game may have left timers running. A room goes on until it is closed.
  if (job !== "serve") process.exit(0);
} catch (thrown) {
  fail(thrown);
}
