"use client";
import { useEffect, useEffectEvent, useState } from "react";
import { useSession } from "../react/context.ts";

/** A reading may take a tenth of the time, so a large world is read less often and its game runs on. */
const REST = 9;

/** Gives a function that runs its work unless the last began too lately. */
export function pacer(leastMs: number): (work: () => void) => void {
  let dueMs = 0;
  return (work) => {
    const startMs = performance.now();
    if (startMs < dueMs) return;
    work();
    const endMs = performance.now();
    dueMs = Math.max(startMs + leastMs, endMs + (endMs - startMs) * REST);
  };
}

/** What `read` gives, taken again after a frame, and no more than once in `everyMs`. */
export function useSample<Value>(read: () => Value, everyMs: number): Value {
  const { watch, world } = useSession();
  const [value, setValue] = useState(read);
  const take = useEffectEvent(() => world.destroyed || setValue(read()));
  useEffect(() => {
    const paced = pacer(everyMs);
    return watch(() => paced(() => take()));
  }, [watch, everyMs]);
  return value;
}
