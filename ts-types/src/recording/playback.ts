import type { PluginList } from "../define/plugin.ts";
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type { Side } from "../generated/bindings.ts";
import { Instance } from "../wasm/instance.ts";
import { loadEngine } from "../wasm/load.ts";
import { createWorld } from "../world/create.ts";
import { hashWorld } from "../world/inspect.ts";
import { GameWorld, type World } from "../world/world.ts";
import { Understudy } from "./understudy.ts";

export interface PlaybackOptions {
  /** The list that was recorded. */
  readonly plugins?: PluginList;
  /** The one that was recorded. */
  readonly buildId?: string;
  /** Gets the world after each tick that agrees, to read and not to change. */
  readonly onTick?: (world: World) => void;
  /** Gets the world as it is when the playback stops at a difference. */
  readonly onDifference?: (world: World) => void;
  /** Gets what the game's code throws, as it did when it was recorded. Playback goes on. */
  readonly onError?: (error: unknown) => void;
}

export interface Difference {
  /** The first tick whose hash is not the recorded one. */
  readonly tick: number;
  /** The last tick whose hash was checked and agreed. */
  readonly lastAgreedTick: number;
  readonly message: string;
}

export interface PlaybackResult {
  /** How many ticks were played and agreed. */
  readonly ticks: number;
  /** The world's, where the playback stopped. */
  readonly hash: string;
  /** Whether it reached the recording's end: false at a difference, and for one that is cut short. */
  readonly complete: boolean;
  readonly difference: Difference | undefined;
}

export type RecordingSource = Uint8Array | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** No more than this is copied into the engine at once. */
const PIECE = 1 << 16;

async function* piecesOf(source: RecordingSource): AsyncGenerator<Uint8Array, void> {
  const wanted = "a recording's bytes, or a stream of them";
  if (!(Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source)))
    throw wrongArgument("playRecording", wanted, source);
  for await (const chunk of ArrayBuffer.isView(source) ? [source] : source) {
    if (!ArrayBuffer.isView(chunk)) throw wrongArgument("playRecording", wanted, source);
    for (let at = 0; at < chunk.length; at += PIECE) yield chunk.subarray(at, at + PIECE);
  }
}

/** The header says how to make the world, so an engine with none reads it. */
async function readHeader(first: IteratorResult<Uint8Array, void>, pieces: AsyncGenerator<Uint8Array, void>) {
  const [{ call }, read] = [new Instance(), [] as Uint8Array[]];
  for (let next = first; !next.done; next = await pieces.next()) {
    read.push(Uint8Array.from(next.value));
    const header = call.playbackFeed(next.value, true);
    if (header) return { read, ...(JSON.parse(header) as { engine: string; side: Side; seed: number[] }) };
  }
  throw new StepwellError(
    "not-a-recording",
    "this ends before a recording's header does: give all its bytes",
  );
}

/** Runs a recording again, and checks each hash in it. It loads the engine itself, and mounts no scene. */
export async function playRecording(
  source: RecordingSource,
  options: PlaybackOptions = {},
): Promise<PlaybackResult> {
  checkKeys("playRecording", options, ["plugins", "buildId", "onTick", "onDifference", "onError"]);
  const { plugins = [], buildId = "", onTick, onDifference, onError = () => {} } = options;
  if (typeof buildId !== "string") throw wrongArgument("buildId", "text", buildId);
  const pieces = piecesOf(source);
  let world: GameWorld | undefined;
  try {
    // Asked for at once, so that a stream's failure to open is heard.
    const first = pieces.next();
    await Promise.all([first, loadEngine()]);
    const { read, engine, side, seed } = await readHeader(await first, pieces);
    world = createWorld(plugins, { side, entropy: Uint8Array.from(seed) });
    const store = GameWorld.storeOf(world);
    for (const piece of read) store.call.playbackFeed(piece, false);
    store.call.playbackCheck(buildId);

    const understudy = new Understudy(store, onError);
    for (let ticks = 0; ;) {
      const cue = understudy.play();
      if (cue[0] === "ticked") {
        ticks++;
        store.releaseScratch();
        onTick?.(world);
        continue;
      }
      const next = cue[0] === "hungry" ? await pieces.next() : undefined;
      if (next?.value) {
        store.call.playbackFeed(next.value, false);
        continue;
      }
      const difference = cue[0] === "differs" ? describe(world.tick, cue[1], engine) : undefined;
      const hash = hashWorld(world);
      if (difference) onDifference?.(world);
      return { ticks, hash, complete: cue[0] === "end", difference };
    }
  } finally {
    await pieces.return();
    world?.destroy();
  }
}

function describe(tick: number, lastAgreedTick: number, engine: string): Difference {
  const when =
    tick - lastAgreedTick > 1 ? `after tick ${lastAgreedTick}, and by tick ${tick}` : `on tick ${tick}`;
  const fix = `play it with the code that made it, on stepwell ${engine}; if this is that code, checkDeterminism names the system`;
  return { tick, lastAgreedTick, message: `the playback first differs from the recording ${when}: ${fix}` };
}
