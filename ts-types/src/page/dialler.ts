// Keeps a page connected: one transport at a time, and another when it is lost.
import { StepwellError } from "../errors.ts";
import type { Clock, Connect, Frame, Transport } from "../transport/transport.ts";

/** How long a connection may take to bring a welcome. */
const ATTEMPT_MS = 10_000;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;
/** How long a page tries to get back to a room that it has been in. */
const PATIENCE_MS = 60_000;

interface DiallerListener {
  open(): void;
  frame(frame: Frame): void;
  lost(): void;
  failed(error: unknown): void;
}

export class Dialler {
  readonly #connect: Connect;
  readonly #clock: Clock;
  readonly #listener: DiallerListener;
  /** What any other transport says is stale. */
  #transport: Transport | undefined;
  #cancelTimer: (() => void) | undefined;
  #welcomed = false;
  #outage: { since: number; pauseMs: number } | undefined;

  constructor(connect: Connect, clock: Clock, listener: DiallerListener) {
    this.#connect = connect;
    this.#clock = clock;
    this.#listener = listener;
    this.#dial();
  }

  send(frame: Frame): void {
    this.#transport?.send(frame);
  }

  /** This connection has brought a welcome. */
  succeed(): void {
    this.#cancelTimer?.();
    [this.#welcomed, this.#outage] = [true, undefined];
  }

  hangUp(): void {
    const transport = this.#transport;
    this.#transport = undefined;
    this.#cancelTimer?.();
    transport?.close();
  }

  /** Gives this connection up, and tries another after a pause. */
  redial(): void {
    if (!this.#transport) return;
    this.hangUp();
    const outage = (this.#outage ??= { since: this.#clock.now(), pauseMs: FIRST_PAUSE_MS });
    if (this.#welcomed && this.#clock.now() - outage.since < PATIENCE_MS) {
      this.#cancelTimer = this.#clock.after(outage.pauseMs, () => this.#dial());
      outage.pauseMs = Math.min(outage.pauseMs * 2, LONGEST_PAUSE_MS);
      return this.#listener.lost();
    }
    const fix = "check that it is running, that the url is its own, and that its origins allow this page's";
    this.#listener.failed(new StepwellError("room-unreachable", `the room could not be reached: ${fix}`));
  }

  #dial(): void {
    const isCurrent = () => this.#transport === transport;
    const transport: Transport = this.#connect({
      open: () => isCurrent() && this.#listener.open(),
      frame: (frame) => isCurrent() && this.#listener.frame(frame),
      close: (error) => isCurrent() && (error ? this.#listener.failed(error) : this.redial()),
    });
    this.#transport = transport;
    this.#cancelTimer = this.#clock.after(ATTEMPT_MS, () => this.redial());
  }
}
