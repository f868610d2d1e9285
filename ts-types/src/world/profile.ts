// Where a step's time goes. Rust keeps one running total, which any number of profilers share.
import type { Phase } from "../define/system.ts";
import type { Timings } from "../generated/bindings.ts";
import { SystemsTrait } from "../generated/handles.ts";
import { storeOf, type World } from "./world.ts";

export interface SystemProfile {
  /** `plugin.system`. */
  readonly name: string;
  readonly phase: Phase;
  /** Milliseconds a tick, on average. On a page it counts replays too. */
  readonly meanMs: number;
}

export interface WorldProfile {
  readonly ticks: number;
  /** Of all the systems together. */
  readonly meanMs: number;
  /** In step order. One that this side skips takes 0. */
  readonly systems: readonly SystemProfile[];
}

export interface Profiler extends Disposable {
  /** The ticks since it began, or was last reset. */
  read(): WorldProfile;
  reset(): void;
  /** What it has measured can still be read. */
  stop(): void;
}

const running = new WeakMap<World, Set<Profiler>>();

/** Times each of a world's systems until it is stopped. A world with no profiler reads no clock. */
export function profileWorld(world: World): Profiler {
  const { call } = storeOf("profileWorld", world);
  const { entries } = world.get(SystemsTrait);
  const profilers = running.getOrInsert(world, new Set());
  if (profilers.size === 0) call.setProfiling(true);

  const fetch = () => JSON.parse(call.readProfile()) as Timings;
  let first = fetch();
  let last = first;
  const latest = () => (profilers.has(profiler) && !world.destroyed ? (last = fetch()) : last);
  const stop = () => {
    latest();
    if (profilers.delete(profiler) && profilers.size === 0 && !world.destroyed) call.setProfiling(false);
  };
  const profiler: Profiler = {
    read() {
      const { ticks: total, spent } = latest();
      const ticks = total - first.ticks;
      const systems = entries.map(({ name, phase }, index) => ({
        name,
        phase,
        meanMs: ticks && (spent[index] - first.spent[index]) / ticks,
      }));
      return { ticks, meanMs: systems.reduce((sum, { meanMs }) => sum + meanMs, 0), systems };
    },
    reset: () => void (first = latest()),
    stop,
    [Symbol.dispose]: stop,
  };
  profilers.add(profiler);
  return profiler;
}
