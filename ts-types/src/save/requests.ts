// How a room asks another, on any machine, to let go of a save: one key of the store lists the claims asked for.
import { sleep } from "./sleep.ts";
import type { SaveStore, StoredSave } from "./store.ts";

const KEY = "wanted";
const POLL_MS = 500;
const LISTED_MS = 120_000;

/** A claim's token, and when it was asked for. */
type Entry = [string, number];

function entriesOf(stored: StoredSave | undefined): Entry[] {
  const lines = stored?.data.split("\n").map((line) => line.split(" ")) ?? [];
  return lines.map(([token, time]) => [token, Number(time)]);
}

const shared = new WeakMap<SaveStore, Requests>();

/** All the rooms of a process share one, so that they cost the store one small read between them. */
export class Requests {
  readonly #store: SaveStore;
  readonly #held = new Map<string, () => void>();
  readonly #unposted = new Set<string>();
  #posting: Promise<unknown> = Promise.resolve();
  #polling = false;

  private constructor(store: SaveStore) {
    this.#store = store;
  }

  static of(store: SaveStore): Requests {
    return shared.getOrInsertComputed(store, () => new Requests(store));
  }

  listen(token: string, onAsked: () => void): void {
    this.#held.set(token, onAsked);
    this.#pollSoon();
  }

  forget(token: string): void {
    this.#held.delete(token);
  }

  /** Says whether the holder is in this process, and so has heard already. */
  async ask(token: string): Promise<boolean> {
    await sleep(0); // By then, a room here that has just loaded her has seated her too.
    const holder = this.#held.get(token);
    holder?.();
    if (holder) return true;
    this.#unposted.add(token);
    await (this.#posting = this.#posting.catch(() => {}).then(() => this.#post(token)));
    return false;
  }

  async #post(token: string): Promise<void> {
    while (this.#unposted.has(token)) {
      const [stored] = await this.#store.read([KEY]);
      const [tokens, now] = [[...this.#unposted], Date.now()];
      const recent = entriesOf(stored).filter(([, time]) => now - time < LISTED_MS);
      const data = [...recent, ...tokens.map((each) => [each, now])]
        .map((entry) => entry.join(" "))
        .join("\n");
      if (await this.#store.write([{ key: KEY, expected: stored?.revision, revision: newToken(), data }]))
        for (const each of tokens) this.#unposted.delete(each);
    }
  }

  #pollSoon(): void {
    if (this.#polling || this.#held.size === 0) return;
    this.#polling = true;
    const timer: number | { unref?(): void } = setTimeout(() => void this.#poll(), POLL_MS);
    if (typeof timer === "object") timer.unref?.();
  }

  async #poll(): Promise<void> {
    // A store that is down is reported by the next write.
    const [stored] = this.#held.size > 0 ? await this.#store.read([KEY]).catch(() => []) : [];
    this.#polling = false;
    this.#pollSoon();
    for (const [token] of entriesOf(stored)) this.#held.get(token)?.();
  }
}

/** Not `randomUUID`, which a page has only over HTTPS. */
export const newToken = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("");
