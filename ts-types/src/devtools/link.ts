"use client";
// The recent history of a page's link, kept while the panel is closed too.
import { useEffect, useState } from "react";
import type { Misprediction } from "../generated/bindings.ts";
import { useSession } from "../react/context.ts";

export const SAMPLES = 120;
const SAMPLE_MS = 250;
const MOST_MISPREDICTIONS = 50;

export interface LinkSample {
  readonly roundTripMs: number;
  /** Kilobytes a second. */
  readonly down: number;
  readonly up: number;
  /** In a second. */
  readonly corrections: number;
}

export interface LinkHistory {
  readonly samples: LinkSample[];
  /** The newest first. */
  readonly mispredictions: Misprediction[];
}

/** The history is added to in place, and renders nothing. */
export function useLinkHistory(): LinkHistory {
  const { page } = useSession();
  const [history] = useState<LinkHistory>({ samples: [], mispredictions: [] });
  useEffect(() => {
    if (!page || page.world.destroyed) return;
    const { samples, mispredictions } = history;
    let [last, lastMs] = [page.stats, performance.now()];
    const timer = setInterval(() => {
      const [now, nowMs] = [page.stats, performance.now()];
      const rate = (key: keyof typeof now) => (now[key] - last[key]) / (nowMs - lastMs);
      const sample = {
        roundTripMs: now.roundTripMs,
        down: rate("bytesReceived"),
        up: rate("bytesSent"),
        corrections: rate("corrections") * 1000,
      };
      if (samples.push(sample) > SAMPLES) samples.shift();
      [last, lastMs] = [now, nowMs];
    }, SAMPLE_MS);
    const stop = page.onMisprediction((misprediction) => {
      if (mispredictions.unshift(misprediction) > MOST_MISPREDICTIONS) mispredictions.pop();
    });
    return () => {
      clearInterval(timer);
      stop();
    };
  }, [page, history]);
  return history;
}
