import { checkKeys, wrongArgument } from "../errors.ts";
import type { SaveResult } from "../world/saving.ts";
import type { SaveStore } from "./store.ts";

/** One write that the store has acknowledged. */
export interface SaveReport {
  readonly tick: number;
  /** Those whose saves had changed. */
  readonly players: readonly string[];
  readonly world: boolean;
  /** The length of the text written. */
  readonly bytes: number;
}

export interface SaveOptions {
  readonly store?: SaveStore;
  /** Names the world's save, and the level that a saved position belongs to. */
  readonly world?: string;
  /** 10 in a room and 2 with none, unless given. What has not changed is not written. */
  readonly everySeconds?: number;
  /** How long a save's owner has to let go before it counts as dead: 5 in a room and 0 with none, unless given. */
  readonly takeoverSeconds?: number;
  readonly onSaved?: (report: SaveReport) => void;
}

export interface SoloSaveOptions extends SaveOptions {
  /** Whose save it is, or which slot: `"local"` unless given. */
  readonly player?: string;
}

export interface Saves {
  /** The world's save is restored. It rejects if that is refused, and nothing steps before it. */
  readonly ready: Promise<void>;
  /** Saves the world and every player now. It resolves once the store has them, and never rejects. */
  save(): Promise<SaveResult>;
  /** The world has ended, and the store has its last saves, or has failed for too long to take them. */
  readonly closed: Promise<SaveResult>;
}

const LONGEST_NAME = 256;

export function checkSaveName(place: string, name: unknown): void {
  if (typeof name !== "string" || name.length > LONGEST_NAME || !name.isWellFormed())
    throw wrongArgument(place, `whole text of at most ${LONGEST_NAME} characters`, name);
}

/** The options as given, or none for `false`. */
export function checkSaveOptions(given: SoloSaveOptions | false = {}, more: string[] = []): SoloSaveOptions {
  if (given === false) return {};
  checkKeys("save", given, ["store", "world", "everySeconds", "takeoverSeconds", "onSaved", ...more]);
  const { store, world = "", player = "", everySeconds = 1, takeoverSeconds = 0, onSaved } = given;
  if (store !== undefined && (typeof store?.read !== "function" || typeof store.write !== "function"))
    throw wrongArgument("save.store", "a store, such as memoryStore()", store);
  checkSaveName("save.world", world);
  checkSaveName("save.player", player);
  if (typeof everySeconds !== "number" || !(everySeconds > 0))
    throw wrongArgument("save.everySeconds", "a number above 0", everySeconds);
  if (!Number.isFinite(takeoverSeconds) || takeoverSeconds < 0)
    throw wrongArgument("save.takeoverSeconds", "a number of 0 or more", takeoverSeconds);
  if (onSaved !== undefined && typeof onSaved !== "function")
    throw wrongArgument("save.onSaved", "a function", onSaved);
  return given;
}

export type SaveSettings = SoloSaveOptions & Required<Omit<SaveOptions, "onSaved">>;

/** What a room, or a game with none, does for its saves. */
export interface SaveHost {
  /** Whether she is playing, or about to. */
  expects(player: string): boolean;
  /** Removes her, as her save is wanted elsewhere. */
  handOver(player: string, why: Error): void;
  /** Ends the game, which can no longer be saved. */
  stop(error: unknown): void;
  report(error: unknown): void;
}
