// A world as React sees it: who is watching it, and what is drawn from it.
import type { Disposer } from "../define/plugin.ts";
import type { Page } from "../page/page.ts";
import type { World } from "../world/world.ts";

/** Steps the ticks that are due at a frame's time, and gives how far the frame is through the last. */
export type Advance = (nowMs: number) => number;

export class Session {
  readonly world: World;
  /** Absent with no room. */
  readonly page: Page | undefined;
  /** Counts the world's resets. A scene spawns its entities again after each. */
  resets = 0;
  /** What a system threw. No frame runs while it stands. */
  error: Error | undefined;

  readonly #advance: Advance | undefined;
  readonly #watchers = new Set<() => void>();
  readonly #drawers = new Set<(alpha: number) => void>();
  #alpha = 1;
  #frameMs = -Infinity;
  #inFrame = false;

  /** With no `advance` it is headless: its host steps the world, and nothing is drawn. */
  constructor(world: World, advance?: Advance, page?: Page) {
    this.world = world;
    this.page = page;
    this.#advance = advance;
    world.onStep(() => this.#inFrame || this.notify());
    world.onReset(() => {
      this.resets++;
      this.notify();
    });
  }

  get headless(): boolean {
    return this.#advance === undefined;
  }

  /** No write passes a setter, so watchers look again after each frame, and render only what differs. */
  readonly watch = (watcher: () => void): Disposer => {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  };

  notify(): void {
    for (const watcher of this.#watchers) watcher();
  }

  /** Calls `draw` now, and then on each frame once its ticks are stepped. */
  draw(draw: (alpha: number) => void): Disposer {
    if (!this.world.destroyed) draw(this.#alpha);
    this.#drawers.add(draw);
    return () => this.#drawers.delete(draw);
  }

  resume(): void {
    this.error = undefined;
    this.notify();
  }

  /** Runs the frame at this time, unless it has run already. */
  frame(nowMs: number): void {
    if (!this.#advance || this.error || !(nowMs > this.#frameMs)) return;
    this.#frameMs = nowMs;
    this.#inFrame = true;
    try {
      if (!this.world.destroyed) this.#alpha = this.#advance(nowMs);
      if (!this.world.destroyed) for (const draw of this.#drawers) draw(this.#alpha);
    } catch (error) {
      this.error = asError(error);
    }
    this.#inFrame = false;
    this.notify();
  }
}

export const asError = (thrown: unknown): Error =>
  thrown instanceof Error ? thrown : new Error(String(thrown), { cause: thrown });
