// Timing and allocation counting, shared by every workload.
import { GCProfiler, getHeapStatistics } from "node:v8";

export const WARM_TICKS = 300;
const TIMED_TICKS = 600;
const GARBAGE_TICKS = 60;
export const TICKS = WARM_TICKS + TIMED_TICKS + GARBAGE_TICKS;

export const isTimed = (tick) => tick >= WARM_TICKS && tick < WARM_TICKS + TIMED_TICKS;
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const quantile = (values, q) => Float64Array.from(values).sort()[Math.ceil(q * values.length) - 1];

/** Calls `step(tick)` TICKS times. `observe(tick)` follows each timed tick, off the clock. */
export function measure(step, observe = () => {}) {
  const times = [];
  let tick = 0;
  while (tick < WARM_TICKS) step(tick++);
  while (isTimed(tick)) {
    const start = performance.now();
    step(tick);
    times.push(performance.now() - start);
    observe(tick++);
  }
  const bytes = allocatedBytes(() => {
    while (tick < TICKS) step(tick++);
  });
  return {
    medianMs: quantile(times, 0.5),
    meanMs: mean(times),
    p99Ms: quantile(times, 0.99),
    garbageKB: bytes / GARBAGE_TICKS / 1000,
  };
}

/** JS heap growth plus whatever each collection on the way freed. */
export function allocatedBytes(work) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const after = getHeapStatistics().used_heap_size;
  const freed = (gc) => gc.beforeGC.heapStatistics.usedHeapSize - gc.afterGC.heapStatistics.usedHeapSize;
  return profiler.stop().statistics.reduce((sum, gc) => sum + freed(gc), after - before);
}
