// A page's link to a room in the same process.
import type { Guest, HostedRoom } from "../room/hosted.ts";
import type { Clock, Connect, Frame } from "../transport/transport.ts";

export interface DropOptions {
  /** How long she cannot connect again. */
  readonly offlineMs?: number;
  /** How long the room goes on believing in the old connection. */
  readonly unnoticedMs?: number;
}

export class Wire {
  /** The room's end of the latest connection. */
  guest: Guest | undefined;
  /** Hears each frame that the room sends. */
  tap: ((frame: Frame) => void) | undefined;
  readonly #room: HostedRoom<undefined>;
  readonly #clock: Clock;
  #offlineUntil = 0;
  #cut: ((unnoticedMs: number) => void) | undefined;

  constructor(room: HostedRoom<undefined>, clock: Clock) {
    this.#room = room;
    this.#clock = clock;
  }

  drop({ offlineMs = 0, unnoticedMs = 0 }: DropOptions): void {
    this.#offlineUntil = this.#clock.now() + offlineMs;
    this.#cut?.(unnoticedMs);
  }

  /** Each end hears the other on a later turn, as it would through a socket. */
  readonly connect: Connect = (listener) => {
    let guest: Guest | undefined;
    let whole = true;
    const carry = (deliver: () => void) => void this.#clock.after(0, () => whole && deliver());
    this.#cut = (unnoticedMs) => {
      whole = false;
      this.#clock.after(0, () => listener.close());
      this.#clock.after(unnoticedMs, () => guest?.disconnect());
    };
    carry(() => {
      if (this.#clock.now() < this.#offlineUntil || this.#room.world.destroyed) return listener.close();
      const send = (frame: Frame) => {
        this.tap?.(frame);
        carry(() => listener.frame(frame));
      };
      this.guest = guest = this.#room.accept(
        { send, close: (error) => carry(() => listener.close(error)) },
        undefined,
      );
      listener.open();
    });
    return {
      send: (frame) => carry(() => guest?.receive(frame)),
      close: () => carry(() => guest?.disconnect()),
    };
  };
}
