// Keeps one world's saves: when they are loaded, written and handed over.
import { TICKS_PER_SECOND } from "../generated/constants.ts";
import { keepers, type SaveResult, SAVES_OFF } from "../world/saving.ts";
import type { Store } from "../world/store.ts";
import { type Holding, Holdings, takenOver } from "./holdings.ts";
import { checkSaveName, type SaveHost, type Saves, type SaveSettings } from "./options.ts";
import { Writer } from "./writer.ts";

const IDLE_CHECK_TICKS = 30;

export const NO_SAVES: Saves = Object.freeze({
  ready: Promise.resolve(),
  save: () => Promise.resolve(SAVES_OFF),
  closed: Promise.resolve({ ok: true } as const),
});

export class Keeper implements Saves {
  readonly #ready = Promise.withResolvers<void>();
  readonly #closed = Promise.withResolvers<SaveResult>();
  readonly ready = this.#ready.promise;
  readonly closed = this.#closed.promise;
  isReady = false;
  /** With no room, whose save it keeps. */
  readonly lonePlayer: string | undefined;

  readonly #host: SaveHost;
  readonly #holdings: Holdings;
  readonly #writer: Writer;
  readonly #loads = new Map<string | null, Promise<void>>();

  constructor(store: Store, settings: SaveSettings, host: SaveHost) {
    this.lonePlayer = settings.player;
    this.#host = host;
    this.#holdings = new Holdings(store, settings);
    this.#writer = new Writer(store, settings, host, this.#holdings);
    this.ready.catch(() => {}); // The host hears of it too.
    keepers.set(store.world, this);

    const period = Math.ceil(settings.everySeconds * TICKS_PER_SECOND);
    let [steps, partings] = [0, 0];
    store.world.always("step", () => {
      if (this.#holdings.byPlayer.size === 0) return;
      const hasParted = partings !== (partings = store.call.countPartings());
      const isDue =
        ++steps % period === 0 || (steps % IDLE_CHECK_TICKS === 0 && this.#writer.idle.length > 0);
      if (hasParted || isDue) void this.save();
    });
    store.world.always("closing", () => this.finish());
    store.world.always("destroy", () => this.finish());
  }

  /** Loads the world's save, if any plugin has one. */
  open(): Promise<void> {
    const begin = () => {
      this.isReady = true;
      this.#ready.resolve();
    };
    const fail = (error: unknown) => {
      this.#ready.reject(error);
      if (!this.#holdings.isClosed) this.#host.stop(error);
    };
    if (this.#holdings.declared.values().some(({ scope }) => scope === "world"))
      this.#load(null).then(begin, fail);
    else begin();
    return this.ready;
  }

  /** Resolves once her next character will be restored from her latest save. */
  async admit(player: string): Promise<void> {
    checkSaveName("A player's id", player);
    for (;;) {
      const holding = this.#holdings.byPlayer.get(player);
      if (holding && !holding.isLeaving) {
        holding.arrivals++;
        return;
      }
      await (holding?.ended.promise ?? this.#loads.get(player) ?? this.#load(player));
    }
  }

  #load(player: string | null): Promise<void> {
    const loading = this.#holdings.load(player, (holding) => this.#yield(holding));
    return this.#loads.getOrInsert(
      player,
      loading.finally(() => this.#loads.delete(player)),
    );
  }

  #yield(holding: Holding): void {
    if (holding.isLeaving || this.#holdings.isClosed) return;
    holding.isLeaving = true;
    if (holding.player === null) return this.#host.stop(takenOver(holding));
    this.#host.handOver(holding.player, takenOver(holding));
    void this.save();
  }

  save(): Promise<SaveResult> {
    return this.#writer.save();
  }

  /** Saves with no pause, for a page that may be about to close. */
  hurry(): void {
    this.#writer.isHurried = true;
    void this.save();
  }

  /** Writes the last saves. It runs by itself as the world ends. */
  finish(): void {
    const written = this.#writer.finish();
    this.#closed.resolve(Promise.allSettled(this.#loads.values()).then(() => written));
  }

  /** Resolves once no load or write is under way, or a write has failed. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#loads.values());
    if (this.#writer.isBusy) await new Promise<void>((resolve) => (this.#writer.onPause = resolve));
  }
}
