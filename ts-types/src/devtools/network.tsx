"use client";
import type { ReactNode } from "react";
import type { Page } from "../page/page.ts";
import { useSession } from "../react/context.ts";
import { useWatched } from "../react/watch.ts";
import { type LinkHistory, type LinkSample, SAMPLES } from "./link.ts";
import { useSample } from "./sample.ts";
import { brief, Fields } from "./values.tsx";

const GRAPHS = [
  ["roundTripMs", "Round trip", "ms"],
  ["down", "Received", "kB/s"],
  ["up", "Sent", "kB/s"],
  ["corrections", "Corrections", "a second"],
] as const satisfies readonly (readonly [keyof LinkSample, string, string])[];

export function Network({ history }: { history: LinkHistory }): ReactNode {
  const { page } = useSession();
  const now = useSample(
    () =>
      page && {
        stats: page.stats,
        samples: [...history.samples],
        mispredictions: [...history.mispredictions],
      },
    250,
  );
  if (!page || !now) return <p>This game has no room. Give &lt;Game&gt; one to see its link.</p>;
  const { corrections, replays, leadTicks, bufferTicks } = now.stats;
  return (
    <>
      <Sliders page={page} />
      <div className="stepwell-graphs">
        {GRAPHS.map(([key, label, unit]) => (
          <Graph key={key} label={label} unit={unit} values={now.samples.map((sample) => sample[key])} />
        ))}
      </div>
      <Fields of={{ status: page.status, corrections, replays, leadTicks, bufferTicks }} />
      <section aria-label="Mispredictions">
        <h2>Mispredictions</h2>
        {now.mispredictions.length === 0 && (
          <p>None: the room has agreed with all that this page predicted.</p>
        )}
        {now.mispredictions.map(({ tick, trait, field, predicted, actual, message }, index) => (
          <article key={index}>
            <code>{field ? `${trait}.${field}` : trait}</code> <small>tick {tick}</small>
            <div>
              <del>{brief(predicted)}</del> → <ins>{brief(actual)}</ins>
            </div>
            <p>{message}</p>
          </article>
        ))}
      </section>
    </>
  );
}

function Sliders({ page }: { page: Page }): ReactNode {
  // The game's own `latency` prop may change it too.
  const latency = useWatched(() => page.latency);
  const session = useSession();
  const slider = (key: keyof typeof latency, label: string, most: number) => (
    <label className="stepwell-tools">
      <span>{label}</span>
      <input
        type="range"
        max={most}
        step={5}
        value={latency[key]}
        onChange={(event) => {
          page.setLatency({ ...latency, [key]: event.target.valueAsNumber });
          session.notify();
        }}
      />
      <span>{latency[key]} ms</span>
    </label>
  );
  return (
    <>
      {slider("latencyMs", "Latency each way", 500)}
      {slider("jitterMs", "Jitter", 100)}
    </>
  );
}

function Graph({ label, unit, values }: { label: string; unit: string; values: number[] }): ReactNode {
  const peak = Math.max(...values, 0);
  const start = SAMPLES - values.length + 1;
  const line = values.map((value, index) => `${start + index},${1 - (0.95 * value) / (peak || 1)}`).join(" ");
  const round = (value = 0) => value.toFixed(value < 10 && value > 0 ? 1 : 0);
  return (
    <figure aria-label={label}>
      <figcaption>
        {label} <b>{round(values.at(-1))}</b> {unit}
        <small>peak {round(peak)}</small>
      </figcaption>
      <svg viewBox={`1 0 ${SAMPLES - 1} 1`} preserveAspectRatio="none" aria-hidden>
        <polygon points={`${start},1 ${line} ${SAMPLES},1`} />
        <polyline points={line} />
      </svg>
    </figure>
  );
}
