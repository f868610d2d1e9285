// How frames travel between a page and a room: reliably, and in order.
import type { StepwellError } from "../errors.ts";

export type Frame = Uint8Array<ArrayBuffer>;

/** One connection, from the end that sends into it. */
export interface Transport {
  send(frame: Frame): void;
  /** With an error, the other end should not try again. */
  close(error?: StepwellError): void;
}

/** Hears from a page's connection. None of these may be called before `Connect` has returned. */
export interface TransportListener {
  open(): void;
  frame(frame: Frame): void;
  /** With an error, the page gives up. Otherwise it connects again. */
  close(error?: StepwellError): void;
}

/** Opens a connection to a room. A page calls it again each time that its link is lost. */
export type Connect = (listener: TransportListener) => Transport;

/** A way to find a room that remembers, for each page, where that page was. */
export interface Route {
  /** The same for two routes that lead to the same rooms. */
  readonly address: string;
  forPage(): Connect;
}

export const isRoute = (way: unknown): way is Route =>
  typeof (way as Route | undefined)?.forPage === "function";

/** Real time, or a test's. */
export interface Clock {
  now(): number;
  /** Gives a function that cancels it. */
  after(milliseconds: number, callback: () => void): () => void;
}

export const realClock: Clock = {
  now: () => performance.now(),
  after(milliseconds, callback) {
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  },
};
