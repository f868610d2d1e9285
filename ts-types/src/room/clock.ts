import { MAX_CATCH_UP_TICKS, TICKS_PER_SECOND } from "../generated/constants.ts";

/** Keeps to 60 a second, catching up after a short delay. `tick` hears how many a long one has cost. */
export function everyTick(tick: (dropped: number) => void): () => void {
  const period = 1000 / TICKS_PER_SECOND;
  let due = performance.now() + period;
  const run = () => {
    const dropped = Math.max(0, Math.floor((performance.now() - due) / period) - MAX_CATCH_UP_TICKS);
    due += (1 + dropped) * period;
    // One tick at a time, so that the frames which arrived meanwhile are read between two.
    timer = setTimeout(run, Math.max(0, due - performance.now()));
    tick(dropped);
  };
  let timer = setTimeout(run, period);
  return () => clearTimeout(timer);
}
