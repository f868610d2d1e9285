// A world as React sees it: who is watching it, and what is drawn from it.
import type { Disposer } from "../define/plugin.ts";
import type { Page } from "../page/page.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { Controls } from "./input/controls.ts";

/** Steps the ticks that are due at a frame's time, and gives how far the frame is through the last. */
export type Advance = (nowMs: number) => number;

const LONGEST_FRAME_SECONDS = 0.25;

export class Session {
  readonly world: World;
  /** Absent with no room. */
  readonly page: Page | undefined;
  /** Counts the world's resets. A scene spawns its entities again after each. */
  resets = 0;
  /** Present while its saves load. No frame runs until then. */
  ready: Promise<void> | undefined;
  /** What a system threw. No frame runs while it stands. */
  error: Error | undefined;
  /** What a part of a headless scene threw. Each comes out of a step. */
  readonly faults: Error[] = [];
  /** The entities whose colliders wait for their meshes. With no room, time waits too. */
  readonly unmeasured = new Set<Entity>();
  /** The mounted `<CharacterSpawn>` elements that have children. The first draws every character. */
  readonly looks = new Set<unknown>();
  readonly controls = new Controls();
  /** How long the last frame took. */
  frameSeconds = 0;
  /** Has React render what a notice changes before the notice returns, where a host wants that. */
  commit = (notice: () => void): void => notice();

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
    this.commit(this.#notice);
  }

  readonly #notice = (): void => {
    for (const watcher of this.#watchers) watcher();
  };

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

  #isWaiting(): boolean {
    for (const entity of this.unmeasured) if (!entity.isAlive()) this.unmeasured.delete(entity);
    return !this.page && this.unmeasured.size > 0;
  }

  /** Runs the frame at this time, unless it has run already. */
  frame(nowMs: number): void {
    if (!this.#advance || this.error || this.ready || !(nowMs > this.#frameMs)) return;
    this.frameSeconds = Math.min((nowMs - this.#frameMs) / 1000, LONGEST_FRAME_SECONDS);
    this.#frameMs = nowMs;
    this.#inFrame = true;
    try {
      if (!this.world.destroyed) this.controls.poll(this.frameSeconds);
      if (!this.world.destroyed && !this.#isWaiting()) this.#alpha = this.#advance(nowMs);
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
