// A signal that would end the process waits for its hosts to drain, and then does what it would have done.
import type { DrainSignal } from "./options.ts";

/** It gives whether everything was saved, and may be called twice. */
type Drain = () => Promise<boolean>;

const drains = new Map<DrainSignal, Set<Drain>>();

/** Gives a function that stops listening. */
export function drainOn(signals: readonly DrainSignal[], drain: Drain): () => void {
  for (const signal of signals) {
    // First, so that it still sees a program's `once` listener.
    if (!drains.has(signal)) process.prependListener(signal, hear);
    drains.getOrInsert(signal, new Set()).add(drain);
  }
  return () => {
    for (const [signal, each] of drains) {
      if (each.delete(drain) && each.size === 0) forget(signal);
    }
  };
}

function forget(signal: DrainSignal): void {
  drains.delete(signal);
  process.off(signal, hear);
}

/** A repeat does not cut the drain short, as npm passes on the Ctrl-C that the terminal has already sent. */
function hear(signal: DrainSignal): void {
  const isOursAlone = process.listenerCount(signal) === 1;
  void Promise.all([...drains.get(signal)!].map((drain) => drain())).then((saved) => {
    if (saved.includes(false)) process.exitCode = 1;
    if (!isOursAlone) return;
    if (saved.includes(false)) process.exit();
    process.kill(process.pid, signal);
  });
}
