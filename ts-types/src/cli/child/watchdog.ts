// A thread that ends its process once the game stops making progress, and says where the game was.
import { Session } from "node:inspector";
import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { tell } from "./messages.ts";
import { fromGame, isInGame } from "./paths.ts";

const { beats, seconds } = workerData as { beats: Int32Array; seconds: number };
const LOOK_MS = 250;
/** A process that uses less of the processor than this between two looks is waiting. */
const IDLE_MS = 2;

/** The game's innermost function. It never resolves if the main thread is running no JavaScript. */
function findGameFrame(): Promise<string | undefined> {
  const { promise, resolve } = Promise.withResolvers<string | undefined>();
  const files = new Map<string, string>();
  const session = new Session();
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params: { scriptId, url } }) => {
    if (isInGame(url)) files.set(scriptId, fromGame(url));
  });
  session.on("Debugger.paused", ({ params: { callFrames } }) => {
    const frame = callFrames.find(({ location }) => files.has(location.scriptId));
    resolve(frame && `${frame.functionName || "a function"} (${files.get(frame.location.scriptId)})`);
  });
  session.post("Debugger.enable", () => session.post("Debugger.pause"));
  return promise;
}

// Only time that the game spent running, or waiting, counts: not that in which the machine slept or was busy.
for (let stalledMs = 0; stalledMs < seconds * 1000;) {
  const [last, usage] = [Atomics.load(beats, 0), process.cpuUsage()];
  await sleep(LOOK_MS);
  const { user, system } = process.cpuUsage(usage);
  const usedMs = (user + system) / 1000;
  const spentMs = usedMs < IDLE_MS ? LOOK_MS : Math.min(Math.max(usedMs, LOOK_MS / 10), LOOK_MS);
  stalledMs = Atomics.load(beats, 0) === last ? stalledMs + spentMs : 0;
}
try {
  const place = await Promise.race([findGameFrame(), sleep(5000)]);
  const cause = place
    ? `it was in ${place}: look there for a loop that never ends`
    : "look for a loop or a wait that never ends";
  const message = `the game made no progress for ${seconds} s, and was stopped; ${cause}, or allow it longer with --timeout`;
  tell({ error: { code: "game-hung", message } });
} finally {
  process.kill(process.pid, "SIGKILL");
}
