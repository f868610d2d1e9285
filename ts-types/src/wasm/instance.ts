// One wasm instance: the calls into it, and the door through which it calls back.
import { StepwellError } from "../errors.ts";
import { type Exports, instantiate } from "../generated/glue.ts";
import { engineModule } from "./load.ts";
import { Memory } from "./memory.ts";

/** How deep authors' functions and the engine may call each other. */
const MAX_NESTING = 64;

/** JavaScript that Rust calls, with an entity's slot and perhaps JSON. A number that it returns goes back. */
export type Callback = (slot: number, json: string | undefined) => number | void;

/** A thrown value may be anything, `undefined` too, so it is kept in a box. */
type Failure = { error: unknown } | undefined;

export class Instance {
  /** The engine's exports. Each keeps the memory's views fresh, and throws an author's error as it was thrown. */
  readonly call: Exports;
  readonly memory: Memory;
  /** The `useStores` callbacks in progress, whose arrays must stay where they are. */
  pins = 0;

  /** Dropped when the world ends, so that its memory goes back even while handles to it remain. */
  #exports: Exports | undefined;
  #ended: (() => StepwellError) | undefined;
  #failure: Failure;
  #nesting = 0;
  readonly #callbacks = new Map<number, Callback>();
  #issued = 0;

  constructor() {
    const { exports, memory } = instantiate(engineModule(), {
      door: (callback, slot, json) => this.#door(callback, slot, json),
      fail: (code, message) => (this.#failure ??= { error: new StepwellError(code, message) }).error,
      panicked: (message) => this.#crash(message),
    });
    this.#exports = exports;
    this.memory = new Memory(memory, exports);
    const names = Object.keys(exports) as (keyof Exports)[];
    this.call = Object.fromEntries(names.map((name) => [name, this.#guard(name)])) as unknown as Exports;
  }

  get ended(): boolean {
    return this.#ended !== undefined;
  }

  /** Whether the code that is running was called by the engine. */
  get nested(): boolean {
    return this.#nesting > 0;
  }

  /** Gives a callback the number that Rust calls it by. */
  register(callback: Callback, id = ++this.#issued): number {
    this.#callbacks.set(id, callback);
    return id;
  }

  release(callback: number): void {
    this.#callbacks.delete(callback);
  }

  /** Makes every later call throw. */
  end(error: () => StepwellError): void {
    this.#ended ??= error;
    this.#exports = undefined;
    this.#callbacks.clear();
    this.memory.release();
  }

  checkRunning(): void {
    if (this.#ended) throw this.#ended();
  }

  /** Throws unless a call that may move memory is allowed now. */
  checkFree(): void {
    this.checkRunning();
    if (this.pins === 0) return;
    const fix = "make it before or after, or use updateEach";
    throw new StepwellError(
      "inside-use-stores",
      `this engine call could move the arrays that useStores holds: ${fix}`,
    );
  }

  #guard(name: keyof Exports) {
    const movesNothing = name === "random" || name === "isHeld" || name === "wasPressed";
    return (...parameters: unknown[]): unknown => {
      if (movesNothing) this.checkRunning();
      else this.checkFree();
      let result: unknown;
      try {
        result = (this.#exports![name] as (...parameters: unknown[]) => unknown)(...parameters);
      } catch (error) {
        // Anything but the failure that Rust reported has cut wasm off in mid-call.
        if (error !== this.#failure?.error) this.#crash(String(error), error);
      }
      this.checkRunning();
      this.memory.sync();
      if (this.#failure === undefined) return result;
      const { error } = this.#failure;
      this.#failure = undefined;
      throw error;
    };
  }

  #crash(reason: string, cause?: unknown): void {
    this.end(
      () =>
        new StepwellError("world-crashed", `this world has crashed, and cannot go on: ${reason}`, { cause }),
    );
  }

  /** No throw may cross wasm, so the first one waits for the export that opened the door to return. */
  #door(callback: number, slot: number, json: string | undefined): number {
    const earlier = this.#failure;
    this.#failure = undefined;
    try {
      if (++this.#nesting > MAX_NESTING) {
        const fix = "look for a listener that sets itself off";
        throw new StepwellError(
          "nested-too-deep",
          `callbacks are nested more than ${MAX_NESTING} deep: ${fix}`,
        );
      }
      this.memory.open();
      const answer = this.#callbacks.get(callback)?.(slot, json);
      this.#failure = earlier;
      return typeof answer === "number" && !Number.isNaN(answer) ? answer : 0;
    } catch (error) {
      this.#failure = earlier ?? { error };
      return NaN;
    } finally {
      this.#nesting--;
    }
  }
}
