// Stands between a host and its world, and tells the engine's recorder what the host does.
import { SIGNAL } from "../generated/constants.ts";
import type { Exports } from "../generated/glue.ts";
import type { Callback } from "../wasm/instance.ts";
import type { Store, Witness } from "../world/store.ts";
import type { Table } from "../world/table.ts";
import { argumentsToText, HOST_CALLBACKS, isRecorded, LOOKS, type Name } from "./calls.ts";

/** Bytes go out after this many ticks, or this many characters of arguments. */
const BLOCK_TICKS = 60;
const BLOCK_TEXT = 1 << 16;

type Call = (...parameters: unknown[]) => unknown;

/** A function of the host's that the engine is calling. It is noted only once it does something. */
interface Visit {
  readonly callback: number;
  readonly count: number;
  noted: boolean;
}

export class Journal implements Witness {
  /** Whether the code that is running is the host's, which a playback will not run. */
  watching = true;

  readonly #store: Store;
  /** The exports themselves, which nothing watches. */
  readonly #engine: Exports;
  readonly #sink: { write(bytes: Uint8Array): void; end(): void };
  /** The rows that the host has written in place since its last call. */
  readonly #written = new Map<Table, Set<number>>();
  /** Calls from inside `useStores`, where noting one could move memory. */
  readonly #postponed: [string, string, boolean][] = [];
  /** By listener, its callback. */
  readonly #listeners = new Map<unknown, unknown>();
  #visit: Visit | undefined;
  /** `canSee`, which only a room calls: what it does is noted as if it were done between calls. */
  #interestRule: unknown;
  #callbacks = HOST_CALLBACKS;
  #ticks = 0;
  #text = 0;
  #state: "recording" | "stopping" | "stopped" = "recording";

  constructor(store: Store, solo: boolean, sink: { write(bytes: Uint8Array): void; end(): void }) {
    this.#store = store;
    this.#engine = { ...store.call };
    this.#sink = sink;
    store.witness = this;
    for (const name of Object.keys(store.call) as Name[]) {
      const call = this.#engine[name] as Call;
      const noted = solo && name === "step" ? this.#engine.recordStep : call;
      Reflect.set(store.call, name, this.#watched(name, call, noted));
    }
    this.#watchCallbacks();
    store.world.always("destroy", () => this.#close());
  }

  wrote(table: Table, slot: number): void {
    if (table.definition.scratch === undefined)
      this.#written.getOrInsertComputed(table, () => new Set()).add(slot);
  }

  /** Hands over what has been noted so far, if no call is in progress. */
  flush(): void {
    if (this.#state === "stopped" || this.#isMidCall()) return;
    if (this.#state === "stopping") {
      this.#catchUp();
      this.#engine.recordFinish();
    }
    const bytes = this.#engine.recordTake();
    this.#ticks = this.#text = 0;
    try {
      if (bytes.length > 0) this.#sink.write(bytes);
    } catch (error) {
      // What follows a lost block could not be played.
      this.#state = "stopping";
      throw error;
    } finally {
      if (this.#state === "stopping") this.#close();
    }
  }

  stop(): void {
    if (this.#state === "recording") this.#state = "stopping";
    this.flush();
  }

  #isMidCall(): boolean {
    const { instance } = this.#store;
    return instance.ended || instance.nested || instance.pins > 0;
  }

  #close(): void {
    if (this.#state === "stopped") return;
    this.#state = "stopped";
    this.watching = false;
    this.#store.witness = undefined;
    Object.assign(this.#store.call, this.#engine);
    this.#sink.end();
  }

  #watched(name: Name, call: Call, noted: Call): Call {
    // A command counts only once it is taken: her page's share of its rate is not in the recording.
    const sends = name === "sendCommand";
    const [recorded, looks] = [isRecorded(name) && !sends, LOOKS.has(name)];
    const steps = name === "step" || name === "roomStep";
    return (...parameters) => {
      if (name === "destroyWorld") this.stop();
      if (!this.watching || this.#store.instance.ended) return call(...parameters);
      if (name === "openRoom") this.#interestRule = parameters[3];
      this.#catchUp();
      if (recorded) this.#note(name, this.#portable(name, parameters));
      else if (looks || name === "step") this.#enter();
      if (looks) this.#engine.recordLook();
      this.watching = false;
      try {
        const result = noted(...parameters);
        if (sends) this.#note(name, parameters);
        if (name === "listen") this.#listeners.set(result, parameters[2]);
        return result;
      } finally {
        this.watching = this.#state !== "stopped";
        // Only after a tick: the host's sink could call the engine, and overwrite another call's answer.
        if (steps && (++this.#ticks >= BLOCK_TICKS || this.#text > BLOCK_TEXT || this.#state === "stopping"))
          this.flush();
      }
    };
  }

  #portable(name: Name, parameters: unknown[]): unknown[] {
    if (name === "spawn") return Array.from(this.#store.memory.answer.subarray(0, parameters[0] as number));
    if (name !== "unlisten") return parameters;
    const callback = this.#listeners.get(parameters[1]);
    this.#listeners.delete(parameters[1]);
    return [...parameters, callback];
  }

  #note(name: string, parameters: readonly unknown[]): void {
    const text = argumentsToText(parameters);
    this.#text += text.length;
    this.#postponed.push([name, text, this.#store.memory.signals[SIGNAL.loops] > 0]);
    this.#catchUp();
  }

  #catchUp(): void {
    if ((this.#written.size === 0 && this.#postponed.length === 0) || this.#store.instance.pins > 0) return;
    this.#enter();
    for (const entry of this.#postponed.splice(0)) this.#engine.recordCall(...entry);
    for (const [table, slots] of this.#written) this.#engine.recordRows(table.id, Uint32Array.from(slots));
    this.#written.clear();
  }

  #enter(): void {
    const visit = this.#visit;
    if (!visit || visit.noted) return;
    visit.noted = true;
    this.#engine.recordEnter(visit.callback - HOST_CALLBACKS, visit.count);
  }

  #watchCallbacks(): void {
    const { instance } = this.#store;
    const [register, release] = [instance.register.bind(instance), instance.release.bind(instance)];
    instance.register = (callback) => {
      if (!this.watching) return register(callback);
      const id = ++this.#callbacks;
      this.#catchUp();
      this.#note("register", [id]);
      let count = 0;
      return register((slot, json) => this.#visitHost(id, count++ >>> 0, callback, slot, json), id);
    };
    instance.release = (id) => {
      release(id);
      if (!this.watching || id <= HOST_CALLBACKS || instance.ended) return;
      this.#catchUp();
      this.#note("release", [id]);
    };
  }

  #visitHost(id: number, count: number, callback: Callback, slot: number, json: string | undefined) {
    if (this.#state === "stopped") return callback(slot, json);
    const [outer, watching] = [this.#visit, this.watching];
    const visit = id === this.#interestRule ? undefined : { callback: id, count, noted: false };
    [this.#visit, this.watching] = [visit, true];
    let answer = NaN;
    try {
      const given = callback(slot, json);
      return (answer = typeof given === "number" && !Number.isNaN(given) ? given : 0);
    } finally {
      if (!this.#store.instance.ended) {
        this.#catchUp();
        if (answer !== 0) this.#enter();
        if (visit?.noted) this.#engine.recordReturn(answer);
      }
      [this.#visit, this.watching] = [outer, watching];
    }
  }
}
