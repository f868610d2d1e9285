// A simulated network: latency, jitter and stalls, on any transport.
import { checkKeys, wrongArgument } from "../errors.ts";
import type { Clock, Connect } from "./transport.ts";

export interface Latency {
  /** One way, so a round trip takes twice as long. */
  readonly latencyMs?: number;
  /** Each frame takes up to this much more or less, and none overtakes another. */
  readonly jitterMs?: number;
}

export function checkMilliseconds(name: string, value: unknown): asserts value is number {
  if (typeof value !== "number" || !(value >= 0 && value < 2 ** 31)) {
    throw wrongArgument(name, "a number of milliseconds, from 0", value);
  }
}

export class Weather {
  readonly #clock: Clock;
  #latencyMs = 0;
  #jitterMs = 0;
  #stalledUntil = 0;
  #luck: number;

  /** The same seed gives the same jitter. */
  constructor(clock: Clock, seed = 1) {
    this.#clock = clock;
    this.#luck = seed;
  }

  set(latency: Latency): void {
    checkKeys("The latency", latency, ["latencyMs", "jitterMs"]);
    const { latencyMs = 0, jitterMs = 0 } = latency;
    checkMilliseconds("latencyMs", latencyMs);
    checkMilliseconds("jitterMs", jitterMs);
    [this.#latencyMs, this.#jitterMs] = [latencyMs, jitterMs];
  }

  get(): Required<Latency> {
    return { latencyMs: this.#latencyMs, jitterMs: this.#jitterMs };
  }

  stall(milliseconds: number): void {
    checkMilliseconds("stall", milliseconds);
    this.#stalledUntil = this.#clock.now() + milliseconds;
  }

  wrap(connect: Connect): Connect {
    return (listener) => {
      const [up, down] = [this.#line(), this.#line()];
      const transport = connect({
        open: () => down(() => listener.open()),
        frame: (frame) => down(() => listener.frame(frame)),
        close: (error) => down(() => listener.close(error)),
      });
      return { send: (frame) => up(() => transport.send(frame)), close: () => up(() => transport.close()) };
    };
  }

  /** One direction of a connection. */
  #line(): (deliver: () => void) => void {
    const queue: { at: number; deliver: () => void }[] = [];
    const wait = () => Math.max(queue[0].at, this.#stalledUntil) - this.#clock.now();
    const drain = () => {
      try {
        while (queue.length > 0 && wait() <= 1e-6) {
          // It stays in the queue meanwhile, so that what it sends in turn waits behind it.
          try {
            queue[0].deliver();
          } finally {
            queue.shift();
          }
        }
      } finally {
        if (queue.length > 0) this.#clock.after(Math.max(wait(), 0), drain);
      }
    };
    return (deliver) => {
      this.#luck = (Math.imul(this.#luck, 1664525) + 1013904223) >>> 0;
      const delay = this.#latencyMs + this.#jitterMs * (this.#luck / 2 ** 31 - 1);
      if (queue.push({ at: this.#clock.now() + delay, deliver }) === 1) drain();
    };
  }
}
