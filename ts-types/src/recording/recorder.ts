import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import { takeInDefinitions } from "../page/definitions.ts";
import { type Recorder, recorders } from "../world/create.ts";
import { Journal } from "./journal.ts";

export interface RecorderOptions {
  /** Gets the recording piece by piece, about once a second. Without it, the recorder keeps all the bytes. */
  readonly write?: (bytes: Uint8Array) => unknown;
  /** Called once, after the last piece. */
  readonly end?: () => unknown;
  /** The ticks from one hash to the next. At 1, the default, a playback names the very tick that differs. */
  readonly hashEvery?: number;
  /** Playback with another is refused. A room's own, unless given. */
  readonly buildId?: string;
}

/** Makes what the `record` option of one world or room takes. */
export function createRecorder(options: RecorderOptions = {}): Recorder {
  checkKeys("createRecorder", options, ["write", "end", "hashEvery", "buildId"]);
  const { write, end, hashEvery = 1, buildId } = options;
  for (const [name, hook] of Object.entries({ write, end })) {
    if (hook !== undefined && typeof hook !== "function") throw wrongArgument(name, "a function", hook);
  }
  if (!Number.isInteger(hashEvery) || hashEvery < 1 || hashEvery >= 2 ** 32)
    throw wrongArgument("hashEvery", "a whole number of ticks, from 1", hashEvery);
  if (buildId !== undefined && typeof buildId !== "string") throw wrongArgument("buildId", "text", buildId);

  const pieces: Uint8Array[] = [];
  let journal: Journal | undefined;
  const recorder: Recorder = {
    stop: () => journal?.stop(),
    bytes() {
      if (write) {
        const fix = "read the bytes from where `write` put them";
        throw new StepwellError("not-kept", `this recorder has a \`write\`, so it keeps nothing: ${fix}`);
      }
      journal?.flush();
      return join(pieces);
    },
  };
  recorders.set(recorder, (store, side, ownBuildId) => {
    if (journal) {
      const fix = "make another with createRecorder";
      throw new StepwellError("recorder-in-use", `this recorder has recorded a world already: ${fix}`);
    }
    takeInDefinitions(store);
    store.call.recordStart(buildId ?? ownBuildId, hashEvery);
    journal = new Journal(store, side === "solo", {
      write: write ?? ((bytes) => pieces.push(bytes)),
      end: () => end?.(),
    });
    journal.flush();
  });
  return recorder;
}

function join(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
