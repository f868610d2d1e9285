// The one owner of views into wasm memory. It renews them when memory grows or a column moves.
import type { Width } from "../generated/bindings.ts";
import { ANSWERS, SIGNAL } from "../generated/constants.ts";
import type { Exports } from "../generated/glue.ts";

/** A held lane's view is of its stamps. */
const ARRAYS = { f64: Float64Array, f32: Float32Array, u32: Uint32Array, held: Uint32Array };
const NO_WORDS = new Uint32Array(0);
const NO_NUMBERS = new Float64Array(0);

export type Lane = Float64Array | Float32Array | Uint32Array;

/** One lane's view, kept where the code that uses it needs the fewest loads to reach it. */
export class Follower {
  array: Lane = NO_NUMBERS;
  readonly lane: number;

  constructor(lane: number) {
    this.lane = lane;
  }
}

/** One trait's columns. Read a view from here each time: any engine call may replace it. */
export class TableViews {
  /** A bit for each slot that holds the trait. */
  holders: Uint32Array = NO_WORDS;
  /** A bit for each slot that JavaScript has written, for a trait of the engine's. */
  touched: Uint32Array = NO_WORDS;
  readonly lanes: Lane[] = [];
  readonly widths: readonly Width[];
  layout: Uint32Array = NO_WORDS;
  /** The lanes by field, kept for as long as they stay where they are. */
  columns: object | undefined;
  readonly #followers: (readonly Follower[])[] = [];

  constructor(widths: readonly Width[]) {
    this.widths = widths;
  }

  renew(buffer: ArrayBuffer): void {
    const [capacity = 0, holders, touched, ...lanes] = this.layout;
    const bits = (address: number) => (address ? new Uint32Array(buffer, address, capacity / 32) : NO_WORDS);
    this.columns = undefined;
    this.holders = bits(holders);
    this.touched = bits(touched);
    this.widths.forEach((width, lane) => {
      this.lanes[lane] = new ARRAYS[width](buffer, capacity && lanes[lane], capacity);
    });
    for (const follower of this.#followers.flat()) follower.array = this.lanes[follower.lane];
  }

  /** Keeps these on their lanes until `unfollow`, which ends the newest. */
  follow(followers: readonly Follower[]): void {
    this.#followers.push(followers);
    for (const follower of followers) follower.array = this.lanes[follower.lane];
  }

  unfollow(): void {
    for (const follower of this.#followers.pop()!) follower.array = NO_NUMBERS;
  }
}

export class Memory {
  /** Indexed by `SIGNAL`. */
  signals: Uint32Array = NO_WORDS;
  /** The numbers that the last export left with `answer`. */
  answer: Float64Array = NO_NUMBERS;
  /** By slot, which of the world's spawns its entity was, or 0 when it is free. */
  births: Float64Array = NO_NUMBERS;
  ids: Float64Array = NO_NUMBERS;

  #wasm: { memory: WebAssembly.Memory; exports: Exports } | undefined;
  readonly #tables = new Map<number, TableViews>();
  /** The layout signal that the views were made for; `undefined` until there is a world. */
  #layout: number | undefined;

  constructor(memory: WebAssembly.Memory, exports: Exports) {
    this.#wasm = { memory, exports };
  }

  /** The whole memory, for a view that lasts no longer than the next engine call. */
  get buffer(): ArrayBuffer {
    return this.#wasm?.memory.buffer ?? NO_WORDS.buffer;
  }

  /** Renews whatever has moved. Growth detaches the signals too, so one comparison sees both causes. */
  sync(): void {
    if (this.signals[SIGNAL.layout] !== this.#layout) this.#renew();
  }

  /** As `sync`, once there is sure to be a world, making the first views if need be. */
  open(): void {
    this.#layout ??= -1;
    this.sync();
  }

  table(id: number, widths: readonly Width[]): TableViews {
    const views = this.#tables.getOrInsertComputed(id, () => new TableViews(widths));
    views.layout = this.#wasm!.exports.tableLayout(id);
    views.renew(this.buffer);
    this.sync();
    return views;
  }

  release(): void {
    this.#wasm = this.#layout = undefined;
    this.signals = NO_WORDS;
    this.answer = this.births = this.ids = NO_NUMBERS;
    for (const views of this.#tables.values()) {
      views.layout = NO_WORDS;
      views.renew(this.buffer);
    }
  }

  #renew(): void {
    if (!this.#wasm) return;
    const { exports } = this.#wasm;
    const [signals, answer, capacity, births, ids, ...movedIds] = exports.worldLayout();
    const moved = movedIds.flatMap((id) => {
      const views = this.#tables.get(id);
      return views ? [Object.assign(views, { layout: exports.tableLayout(id) })] : [];
    });
    // Only now, as the calls above may themselves have grown the memory.
    const { buffer } = this;
    for (const views of this.signals.length === 0 ? this.#tables.values() : moved) views.renew(buffer);
    this.signals = new Uint32Array(buffer, signals, Object.keys(SIGNAL).length);
    this.answer = new Float64Array(buffer, answer, ANSWERS);
    this.births = new Float64Array(buffer, births, capacity);
    this.ids = new Float64Array(buffer, ids, capacity);
    this.#layout = this.signals[SIGNAL.layout];
  }
}
