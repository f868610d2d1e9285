// The signs of life that the watchdog looks for.
import { url as debuggerUrl } from "node:inspector";
import { Worker } from "node:worker_threads";
import { tell } from "./messages.ts";

const PROGRESS_MS = 200;
const beats = new Int32Array(new SharedArrayBuffer(4));
let nextProgress = 0;

export function startWatchdog(seconds: number): void {
  // A breakpoint would look like a hang.
  if (debuggerUrl()) return;
  new Worker(new URL("./watchdog.js", import.meta.url), { workerData: { beats, seconds } }).unref();
}

export const beat = (): void => void Atomics.add(beats, 0, 1);

/** A beat that says, now and then, how far the work has come. */
export function progress(line: string): void {
  beat();
  if (performance.now() < nextProgress) return;
  nextProgress = performance.now() + PROGRESS_MS;
  tell({ progress: line });
}
