"use client";
import { type ReactNode, useEffect, useRef } from "react";
import { useSession } from "../react/context.ts";
import { type Profiler, profileWorld } from "../world/profile.ts";
import { shareOf } from "../views/reading.ts";
import { useSample } from "./sample.ts";

/** What each system takes of a tick, the slowest first. The world is timed only while this is mounted. */
export function Profile(): ReactNode {
  const { world, page } = useSession();
  const profiler = useRef<Profiler>(undefined);
  useEffect(() => {
    const own = (profiler.current = world.destroyed ? undefined : profileWorld(world));
    return () => own?.stop();
  }, [world]);
  const profile = useSample(() => profiler.current?.read(), 500);
  if (!profile?.ticks) return <p>Waiting for a tick.</p>;
  const systems = profile.systems.toSorted((one, other) => other.meanMs - one.meanMs);
  return (
    <>
      <div className="stepwell-tools">
        <output>
          {profile.meanMs.toFixed(3)} ms a tick, over {profile.ticks} ticks
        </output>
        <button type="button" onClick={() => profiler.current?.reset()}>
          Reset
        </button>
      </div>
      {page && <p>These are this page&apos;s. Systems that only the room runs take no time here.</p>}
      <table>
        <thead>
          <tr>
            <th>System</th>
            <th>Phase</th>
            <th>Mean ms</th>
          </tr>
        </thead>
        <tbody>
          {systems.map(({ name, phase, meanMs }) => (
            <tr key={name} style={{ backgroundSize: `${shareOf(meanMs, systems[0].meanMs) * 100}% 80%` }}>
              <td>{name}</td>
              <td>{phase}</td>
              <td>{meanMs.toFixed(3)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
