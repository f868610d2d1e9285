// A thread that ends its process once the game stops making progress, and says where the game was.
import { Session } from "node:inspector";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { tell } from "./messages.ts";

const { beats, seconds } = workerData as { beats: Int32Array; seconds: number };
const LOOKS_A_SECOND = 4;

/** The game's innermost function. It never resolves if the main thread is running no JavaScript. */
function findGameFrame(): Promise<string | undefined> {
  const { promise, resolve } = Promise.withResolvers<string | undefined>();
  const files = new Map<string, string>();
  const session = new Session();
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params: { scriptId, url } }) => {
    if (url.startsWith(process.cwd().replaceAll("\\", "/"))) files.set(scriptId, relative(".", url));
  });
  session.on("Debugger.paused", ({ params: { callFrames } }) => {
    const frame = callFrames.find(({ location }) => files.has(location.scriptId));
    resolve(frame && `${frame.functionName || "a function"} (${files.get(frame.location.scriptId)})`);
  });
  session.post("Debugger.enable", () => session.post("Debugger.pause"));
  return promise;
}

// Looks are counted, and not timed, so that a machine which slept is not taken for a hang.
for (let still = 0, last = 0; still < seconds * LOOKS_A_SECOND;) {
  await sleep(1000 / LOOKS_A_SECOND);
  const now = Atomics.load(beats, 0);
  [still, last] = [now === last ? still + 1 : 0, now];
}
try {
  const place = await Promise.race([findGameFrame(), sleep(3000)]);
  const cause = place
    ? `it was in ${place}: look there for a loop that never ends`
    : "look for a loop or a wait that never ends";
  const message = `the game made no progress for ${seconds} s, and was stopped; ${cause}, or allow it longer with --timeout`;
  tell({ error: { code: "game-hung", message } });
} finally {
  process.kill(process.pid, "SIGKILL");
}
