// One owner for each save. A revision reads `held.TOKEN.N` while a room has the save, and `free.TOKEN.N` after.
// Claiming changes it, so from then on the store refuses whatever the last owner writes.
import { EMPTY_SAVE } from "./format.ts";
import { newToken, Requests } from "./requests.ts";
import { sleep } from "./sleep.ts";
import type { SaveChange, SaveStore } from "./store.ts";

const RECHECK_MS = 100;
/** A holder in this process is alive, so only a slow store keeps it. */
const NEIGHBOUR_MS = 30_000;

export class Claim {
  readonly key: string;
  /** What the store holds. */
  data: string;
  readonly #token = newToken();
  readonly #requests: Requests;
  #revision: string | undefined;
  #writes = 0;

  private constructor(store: SaveStore, key: string, revision: string | undefined, data: string) {
    this.#requests = Requests.of(store);
    this.key = key;
    this.#revision = revision;
    this.data = data;
  }

  /** Takes a save once its owner lets go, or has not for `takeoverMs`. If `open` throws, nothing is written. */
  static async take<Opened>(
    store: SaveStore,
    key: string,
    takeoverMs: number,
    open: (data: string) => Promise<Opened>,
  ): Promise<[Claim, Opened]> {
    let asked: { token: string; until: number } | undefined;
    for (;;) {
      const startedAt = performance.now();
      const [stored] = await store.read([key]);
      const [state, token] = stored?.revision.split(".") ?? [];
      if (state === "held" && asked?.token !== token) {
        const isNeighbour = await Requests.of(store).ask(token);
        asked = { token, until: performance.now() + Math.max(takeoverMs, isNeighbour ? NEIGHBOUR_MS : 0) };
      } else if (state === "held" && startedAt < asked!.until) {
        await sleep(RECHECK_MS);
      } else {
        const claim = new Claim(store, key, stored?.revision, stored?.data ?? EMPTY_SAVE);
        const [opened, change] = [await open(claim.data), claim.change(claim.data, false)];
        if (!(await store.write([change]))) continue;
        claim.acknowledge(change);
        return [claim, opened];
      }
    }
  }

  onAsked(listener: () => void): void {
    this.#requests.listen(this.#token, listener);
  }

  change(data: string, releases: boolean): SaveChange {
    const revision = `${releases ? "free" : "held"}.${this.#token}.${++this.#writes}`;
    return { key: this.key, expected: this.#revision, revision, data };
  }

  acknowledge({ revision, data }: SaveChange): void {
    this.#revision = revision;
    this.data = data;
  }

  end(): void {
    this.#requests.forget(this.#token);
  }
}
