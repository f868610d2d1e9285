// Writes one world's saves. Each write holds all that has changed by one tick, and one runs at a time.
import { StepwellError } from "../errors.ts";
import type { SaveResult } from "../world/saving.ts";
import type { Store } from "../world/store.ts";
import { capture, type Capture, captureAtOnce, checkSave, spellSections } from "./capture.ts";
import { commit } from "./commit.ts";
import { messageOf, spellSave } from "./format.ts";
import { type Holding, type Holdings, takenOver } from "./holdings.ts";
import type { SaveHost, SaveSettings } from "./options.ts";
import { sleep } from "./sleep.ts";

/** The longest that saving holds the thread before it lets a tick in. */
const SLICE_MS = 2;
/** How long after the world's end a failing write is tried. */
const CLOSING_MS = 20_000;

/** The text of each save that has changed. */
type Texts = Map<Holding, string>;

export class Writer {
  isBusy = false;
  /** It makes no pause, as the page may be about to close. */
  isHurried = false;
  /** Called as it comes to rest, and as a try fails. */
  onPause: (() => void) | undefined;

  readonly #store: Store;
  readonly #settings: SaveSettings;
  readonly #host: SaveHost;
  readonly #holdings: Holdings;
  /** For those who wait for a write that has yet to be captured. */
  #next: PromiseWithResolvers<SaveResult> | undefined;
  #ending: { since: number; capture?: Capture; fault?: unknown; result: Promise<SaveResult> } | undefined;
  #restedAt = 0;
  #lastReported: string | undefined;

  constructor(store: Store, settings: SaveSettings, host: SaveHost, holdings: Holdings) {
    [this.#store, this.#settings, this.#host, this.#holdings] = [store, settings, host, holdings];
  }

  /** The saves of those who are no longer here. */
  get idle(): Holding[] {
    const all = this.#holdings.byPlayer.values();
    return all.filter(({ player }) => player !== null && !this.#host.expects(player)).toArray();
  }

  save(): Promise<SaveResult> {
    if (this.#ending) return this.#ending.result;
    const { promise } = (this.#next ??= Promise.withResolvers());
    if (!this.isBusy) void this.#writeAll();
    return promise;
  }

  /** Captures the last saves and lets go of all. After a `fault` or a crash, the store keeps what it has. */
  finish(fault?: unknown): Promise<SaveResult> {
    const isFirst = !this.#ending;
    const ending = (this.#ending ??= { result: this.save(), since: performance.now() });
    ending.fault ??= fault;
    this.#holdings.isClosed = true;
    try {
      if (isFirst && !fault && this.#holdings.byPlayer.size > 0) ending.capture = captureAtOnce(this.#store);
    } catch (error) {
      ending.fault = error;
    }
    return ending.result;
  }

  async #writeAll(): Promise<void> {
    this.isBusy = true;
    while (this.#next) {
      await (this.isHurried || this.#holdings.byPlayer.size === 0 ? undefined : sleep(0));
      const [waiting, isLast] = [this.#next, this.#ending !== undefined];
      this.#next = undefined;
      this.#restedAt = performance.now();
      try {
        const isWritten = await (isLast ? this.#writeLast() : this.#write());
        waiting.resolve(isWritten ? { ok: true } : this.save());
      } catch (error) {
        this.#report(error);
        waiting.resolve({ ok: false, reason: messageOf(error) });
      }
    }
    this.isBusy = this.isHurried = false;
    this.onPause?.();
  }

  /** Gives false if the next write must take its place. */
  async #write(): Promise<boolean> {
    if (this.#holdings.byPlayer.size === 0) return true;
    const idle = this.idle.map((holding) => [holding, holding.arrivals] as const);
    const pieces = capture(this.#store);
    let piece;
    while (!(piece = pieces.next()).done) {
      await this.#breathe();
      if (this.#ending) return false;
    }
    const texts = await this.#spell(piece.value);
    const leaving = idle.filter(([holding, arrivals]) => holding.arrivals === arrivals);
    return this.#commit(piece.value.tick, texts, new Set(leaving.map(([holding]) => holding)));
  }

  async #writeLast(): Promise<true> {
    const [{ capture: last, fault }, { byPlayer }] = [this.#ending!, this.#holdings];
    try {
      if (fault) throw fault;
      while (last && !(await this.#commit(last.tick, await this.#spell(last), new Set(byPlayer.values()))));
      return true;
    } finally {
      await Promise.all([...byPlayer.values()].map((holding) => this.#holdings.giveBack(holding)));
    }
  }

  async #spell({ saves }: Capture): Promise<Texts> {
    const [texts, { byPlayer, declared }] = [new Map() as Texts, this.#holdings];
    for (const [player, save] of saves) {
      const holding = byPlayer.get(player);
      if (!holding || !save.sections) continue;
      await this.#breathe();
      const text = spellSave([...spellSections(save), ...holding.carried]);
      if (text === holding.claim.data) continue;
      try {
        await checkSave(save, holding.whose, declared, () => this.#breathe());
        texts.set(holding, text);
      } catch (error) {
        // Hers can never be read again, so it must not hold up every other for good.
        if (!save.hasLeft) throw error;
        this.#report(error);
      }
    }
    return texts;
  }

  async #commit(tick: number, texts: Texts, leaving: Set<Holding>): Promise<boolean> {
    const all = [...leaving.union(texts)];
    if (all.length === 0) return true;
    for (const holding of leaving) holding.isLeaving = true;
    const changes = all.map((each) =>
      each.claim.change(texts.get(each) ?? each.claim.data, leaving.has(each)),
    );
    const lostKeys = await commit(this.#settings.store, changes, (error) => {
      if (this.#ending && performance.now() - this.#ending.since > CLOSING_MS) throw error;
      this.#report(error);
    });
    if (lostKeys.length > 0) {
      this.#lose(
        all.filter(({ claim }) => lostKeys.includes(claim.key)),
        texts,
      );
      return false;
    }
    this.#lastReported = undefined;
    all.forEach(({ claim }, index) => claim.acknowledge(changes[index]));
    for (const holding of leaving) this.#holdings.end(holding);
    const players = [...texts.keys()].map(({ player }) => player).filter((player) => player !== null);
    const bytes = texts.values().reduce((sum, text) => sum + text.length, 0);
    try {
      if (texts.size > 0)
        this.#settings.onSaved?.({ tick, players, world: players.length < texts.size, bytes });
    } catch (error) {
      this.#host.report(error);
    }
    return true;
  }

  /** Saves were taken over before this world could let go of them. */
  #lose(lost: Holding[], texts: Texts): void {
    const changed = lost.filter((holding) => texts.has(holding));
    // Her new room has her older save, so what she has given to others since would exist twice.
    const isTangled = changed.length > 0 && changed.length < texts.size;
    const error = takenOver(changed[0] ?? lost[0]);
    for (const holding of lost) this.#holdings.end(holding);
    if (isTangled || lost.some(({ player }) => player === null)) {
      void this.finish(error);
      this.#lastReported = error.message;
      this.#host.stop(error);
      throw error;
    }
    if (!this.#ending) for (const holding of lost) this.#host.handOver(holding.player!, takenOver(holding));
    if (changed.length > 0) throw error;
  }

  async #breathe(): Promise<void> {
    if (this.isHurried || performance.now() - this.#restedAt < SLICE_MS) return;
    await sleep(0);
    this.#restedAt = performance.now();
  }

  /** A fault that repeats is reported once, until a write succeeds. The host knows of a crash already. */
  #report(error: unknown): void {
    const isCrash = error instanceof StepwellError && error.code === "world-crashed";
    if (!isCrash && this.#lastReported !== messageOf(error)) this.#host.report(error);
    this.#lastReported = messageOf(error);
    this.onPause?.();
  }
}
