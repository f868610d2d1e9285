// Plays the part of a recording's host: its calls, and what its functions did when the engine called them.
import { traits } from "../define/trait.ts";
import { StepwellError } from "../errors.ts";
import { SIGNAL } from "../generated/constants.ts";
import { takeInDefinitions } from "../page/definitions.ts";
import type { Store } from "../world/store.ts";
import { argumentsFromText, HOST_CALLBACKS, isRecorded, type Name, TRAIT_ARGUMENT } from "./calls.ts";

/** Why the engine has stopped playing. */
type Pause = ["hungry" | "ticked" | "end"] | ["differs", agreed: number] | ["return", answer: string];
type Cue =
  | Pause
  | ["call", name: string, text: string, inLoop: boolean]
  | ["refused", code: string, message: string];

const damaged = (cause: string) =>
  new StepwellError("recording-damaged", `this recording is damaged (${cause}): use another copy`);

export class Understudy {
  readonly #store: Store;
  readonly #onError: (error: unknown) => void;
  /** By callback, its listener in this world. */
  readonly #listeners = new Map<unknown, unknown>();
  /** What stopped the playback inside a function of the host's, where it could not be reported. */
  #halt: (() => Pause) | undefined;

  constructor(store: Store, onError: (error: unknown) => void) {
    this.#store = store;
    this.#onError = onError;
    takeInDefinitions(store);
    // The host's listeners are added past JavaScript, which would otherwise tell nobody of a new trait.
    for (const { name } of traits.schemas()) store.tableOf(traits.get(name)!).addListeners++;
  }

  play(): Pause {
    for (;;) {
      const cue = this.#nextCue();
      if (this.#halt) return this.#halt();
      if (cue[0] === "refused") throw new StepwellError(cue[1], cue[2]);
      if (cue[0] !== "call") return cue;
      this.#call(cue[1], argumentsFromText(cue[2]), cue[3]);
    }
  }

  #nextCue(): Cue {
    const { call, instance } = this.#store;
    try {
      call.playbackPlay();
    } catch (error) {
      instance.checkRunning();
      this.#onError(error);
    }
    return JSON.parse(call.playbackCue()) as Cue;
  }

  #call(name: string, parameters: unknown[], inLoop: boolean): void {
    const { call, instance, memory } = this.#store;
    if (name === "register") return this.#standIn(parameters[0] as number);
    if (name === "release") return instance.release(parameters[0] as number);
    if (!Object.hasOwn(call, name) || !isRecorded(name)) throw damaged(`it calls ${name}`);

    const own = this.#translate(name as Name, parameters);
    memory.signals[SIGNAL.loops] += Number(inLoop);
    try {
      const result = (call[name as Name] as (...parameters: unknown[]) => unknown)(...own);
      if (name === "listen") this.#listeners.set(parameters[2], result);
    } catch {
      // The host got this error too. If it did not, the next hash differs.
      instance.checkRunning();
    }
    memory.signals[SIGNAL.loops] -= Number(inLoop);
  }

  /** Puts this world's ids in place of the recording's. */
  #translate(name: Name, parameters: unknown[]): unknown[] {
    const { call, memory } = this.#store;
    if (name === "spawn") {
      const tables = parameters.map((id) => call.playbackId(false, id as number));
      memory.answer.set(tables);
      return [tables.length];
    }
    if (name === "unlisten" && parameters[2] !== undefined) {
      parameters[1] = this.#listeners.get(parameters[2]);
      this.#listeners.delete(parameters[2]);
    }
    const at = name === "emitEvent" ? 1 : TRAIT_ARGUMENT[name];
    if (at === undefined) return parameters;
    return parameters.with(at, call.playbackId(name === "emitEvent", parameters[at] as number));
  }

  #standIn(id: number): void {
    const { call, instance } = this.#store;
    let count = 0;
    instance.register(() => {
      if (this.#halt || !call.playbackEnter(id - HOST_CALLBACKS, count++ >>> 0)) return 0;
      const answer = this.#playVisit();
      if (Number.isNaN(answer)) throw new Error("a function of the host's threw here, as it was recorded");
      return answer;
    }, id);
  }

  #playVisit(): number {
    try {
      let cue = this.play();
      while (cue[0] === "ticked") cue = this.play();
      if (cue[0] === "return") return Number(cue[1]);
      if (cue[0] !== "differs") throw damaged("a function has no end");
      this.#halt = () => cue;
    } catch (error) {
      this.#halt = () => {
        throw error;
      };
    }
    return 0;
  }
}
