import type { Clock } from "../transport/transport.ts";

/** Time that passes only when it is told to. */
export class VirtualClock implements Clock {
  #now = 0;
  /** In the order that they are due. */
  readonly #timers: { at: number; callback: (() => void) | undefined }[] = [];

  now(): number {
    return this.#now;
  }

  after(milliseconds: number, callback: () => void): () => void {
    const timer = { at: this.#now + milliseconds, callback: callback as (() => void) | undefined };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return () => (timer.callback = undefined);
  }

  /** Runs each timer that is due by `time`, at its own time. */
  runUntil(time: number): void {
    while (this.#timers.length > 0 && this.#timers[0].at <= time) {
      const { at, callback } = this.#timers.shift()!;
      this.#now = Math.max(this.#now, at);
      callback?.();
    }
    this.#now = time;
  }
}
