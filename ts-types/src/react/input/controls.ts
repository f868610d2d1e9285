// What a player's devices say now. Each device writes here, and steering, the camera and `useKeys` read.
import type { Disposer } from "../../define/plugin.ts";

/** Right and back, each from -1 to 1. */
export type Stick = [x: number, z: number];

export interface ScreenPlace {
  readonly clientX: number;
  readonly clientY: number;
}

/** A camera, as the devices move it. */
export interface Viewpoint {
  /** Forward is where it looks. */
  readonly yaw: number;
  /** Whether a click on the canvas locks the pointer. */
  readonly locksPointer: boolean;
  /** In radians, to the right and downward. */
  turn(across: number, down: number): void;
  /** Takes the right stick, for a frame of that many seconds. */
  tilt(across: number, down: number, seconds: number): void;
  zoom(factor: number): void;
}

interface Binding {
  readonly keys: readonly string[];
  readonly listener: (down: boolean) => void;
}

export class Controls {
  readonly gamepadStick: Stick = [0, 0];
  readonly touchStick: Stick = [0, 0];
  /** Where the mouse is, unless it is locked, or a finger or a gamepad has moved since. */
  pointer: ScreenPlace | undefined;
  viewpoint: Viewpoint | undefined;

  readonly #down = new Set<string>();
  readonly #bindings = new Set<Binding>();
  readonly #polls = new Set<(seconds: number) => void>();
  readonly #open = new AbortController();
  /** Ends every device's listeners with the game. */
  readonly signal: AbortSignal = this.#open.signal;

  isDown(keys: readonly string[]): boolean {
    return keys.some((key) => this.#down.has(key));
  }

  isBound(key: string): boolean {
    return this.#bindings.values().some(({ keys }) => keys.includes(key));
  }

  /** Hears the first of some keys go down, and the last come up. */
  bind(keys: readonly string[], listener: (down: boolean) => void): Disposer {
    const binding = { keys, listener };
    this.#bindings.add(binding);
    return () => this.#bindings.delete(binding);
  }

  set(key: string, down: boolean): void {
    if (down === this.#down.has(key)) return;
    this.#down.delete(key);
    const changed = [...this.#bindings].filter(({ keys }) => keys.includes(key) && !this.isDown(keys));
    if (down) this.#down.add(key);
    for (const { listener } of changed) listener(down);
  }

  release(which: (key: string) => boolean = () => true): void {
    for (const key of [...this.#down].filter(which)) this.set(key, false);
  }

  /** Hands the devices to a camera. */
  look(viewpoint: Viewpoint): Disposer {
    this.viewpoint = viewpoint;
    return () => {
      if (this.viewpoint === viewpoint) this.viewpoint = undefined;
    };
  }

  /** Calls `poll` on each frame, before its ticks. */
  onFrame(poll: (seconds: number) => void): Disposer {
    this.#polls.add(poll);
    return () => this.#polls.delete(poll);
  }

  poll(seconds: number): void {
    for (const poll of this.#polls) poll(seconds);
  }

  close(): void {
    this.#open.abort();
  }
}
