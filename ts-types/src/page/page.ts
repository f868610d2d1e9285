// A player's side of a room: its world, its connection and its frame clock.
import type { Disposer, PluginList } from "../define/plugin.ts";
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type { Misprediction, PageStats, PageStatus } from "../generated/bindings.ts";
import { type Clock, type Connect, isRoute, realClock, type Route } from "../transport/transport.ts";
import { type Latency, Weather } from "../transport/weather.ts";
import { connectWebSocket } from "../transport/websocket.ts";
import { exchangeOf } from "../world/commands.ts";
import { buildScene, createWorld } from "../world/create.ts";
import type { Entity } from "../world/entity.ts";
import { firstCharacter } from "../world/input.ts";
import type { Store } from "../world/store.ts";
import { GameWorld, type World } from "../world/world.ts";
import { takeInDefinitions } from "./definitions.ts";
import { Dialler } from "./dialler.ts";

export interface PageOptions {
  /** The same list as the room's. */
  readonly plugins?: PluginList;
  /** The same function as the room's. It runs at the welcome, after the plugins' setups. */
  readonly build?: (world: World) => void;
  /** A room with another refuses this page. */
  readonly buildId?: string;
  /** Goes to the room's `authenticate`. */
  readonly credentials?: string;
}

export type JoinOptions = PageOptions & {
  /** Simulated, on top of the real link's. */
  readonly latency?: Latency;
} & (
    | { readonly url: string | URL; readonly connect?: undefined }
    | { readonly connect: Connect | Route; readonly url?: undefined }
  );

export interface Page extends Disposable {
  /** Empty until the welcome. */
  readonly world: World;
  /** Resolves at the welcome, or rejects with `error`. */
  readonly ready: Promise<void>;
  /** Hers, from the first tick after the room has spawned it. */
  readonly character: Entity | undefined;
  readonly status: PageStatus;
  /** Why it closed, unless `close` did. */
  readonly error: Error | undefined;
  readonly stats: Readonly<PageStats>;
  /** What is simulated, on top of the real link's. */
  readonly latency: Required<Latency>;

  onStatus(listener: (status: PageStatus) => void): Disposer;
  /** Hears of each field of hers that the room had otherwise. It is for development, as it slows her ticks. */
  onMisprediction(listener: (misprediction: Misprediction) => void): Disposer;
  /**
   * Call it on each frame, with that frame's time. It steps the ticks that are due, calling `beforeTick`
   * ahead of each, and gives how far the next one is along, from 0 to 1.
   */
  advance(nowMs: number, beforeTick?: () => void): number;
  setLatency(latency: Latency): void;
  /** Leaves the room, and destroys the world. */
  close(): void;
}

export const PAGE_OPTIONS = ["plugins", "build", "buildId", "credentials"];

/** Connects to a room. The engine must be loaded. */
export function joinRoom(options: JoinOptions): Page {
  checkKeys("joinRoom", options, [...PAGE_OPTIONS, "url", "connect", "latency"]);
  const { url, connect, latency = {} } = options;
  if ((url === undefined) === (connect === undefined)) throw wrongArgument("joinRoom", "a url", url);
  const weather = new Weather(realClock);
  weather.set(latency);
  const dial = isRoute(connect) ? connect.forPage() : (connect ?? connectWebSocket(url));
  return new RoomPage(options, dial, weather, realClock);
}

export class RoomPage implements Page {
  readonly world: GameWorld;
  readonly ready: Promise<void>;
  status: PageStatus = "connecting";
  error: Error | undefined;

  readonly #store: Store;
  readonly #weather: Weather;
  readonly #dialler: Dialler;
  readonly #welcome = Promise.withResolvers<void>();
  readonly #listeners = new Set<(status: PageStatus) => void>();
  readonly #explained = new Set<(misprediction: Misprediction) => void>();
  #explaining = false;
  /** Kept for when the engine cannot be asked: during a tick, and after the end. */
  #stats: PageStats;

  constructor(options: PageOptions, connect: Connect, weather: Weather, clock: Clock) {
    const { plugins = [], build, buildId = "", credentials = "" } = options;
    for (const [name, text] of Object.entries({ buildId, credentials })) {
      if (typeof text !== "string") throw wrongArgument(name, "text", text);
    }
    this.world = createWorld(plugins, { side: "page" });
    this.ready = this.#welcome.promise;
    this.ready.catch(() => {}); // Whoever watches `status` need not await it too.
    this.#weather = weather;
    const { call, instance } = (this.#store = GameWorld.storeOf(this.world));
    const builds = build && instance.register(() => buildScene(this.world, build));
    call.createPage(buildId, credentials, builds);
    this.#stats = call.pageStats();

    this.#dialler = new Dialler(weather.wrap(connect), clock, {
      open: () => this.#run(() => call.pageOpen()),
      frame: (frame) =>
        this.#run(() => {
          if (this.status !== "playing") takeInDefinitions(this.#store);
          call.pageReceive(frame);
        }),
      lost: () => this.#run(() => call.pageLose()),
      failed: (error) => this.#end(error),
    });
    this.world.always("destroy", () => this.#end(undefined));
  }

  get character(): Entity | undefined {
    return this.world.destroyed ? undefined : firstCharacter(this.world);
  }

  get stats(): PageStats {
    if (!this.world.destroyed && !this.#store.instance.nested) this.#stats = this.#store.call.pageStats();
    return this.#stats;
  }

  onStatus(listener: (status: PageStatus) => void): Disposer {
    const own = (status: PageStatus) => listener(status);
    this.#listeners.add(own);
    return () => void this.#listeners.delete(own);
  }

  onMisprediction(listener: (misprediction: Misprediction) => void): Disposer {
    if (typeof listener !== "function") throw wrongArgument("onMisprediction", "a function", listener);
    const own = (misprediction: Misprediction) => listener(misprediction);
    this.#explained.add(own);
    return () => void this.#explained.delete(own);
  }

  /** Applies what the room has sent. The engine explains only while somebody listens. */
  #settle(): void {
    const { call } = this.#store;
    if (this.#explaining !== this.#explained.size > 0)
      call.pageExplain((this.#explaining = !this.#explaining));
    call.pageSettle();
    const found = this.#explaining ? call.pageMispredictions() : undefined;
    if (found === undefined) return;
    for (const each of JSON.parse(found) as Misprediction[]) for (const hear of this.#explained) hear(each);
  }

  advance(nowMs: number, beforeTick?: () => void): number {
    if (!Number.isFinite(nowMs)) throw wrongArgument("page.advance", "a time in milliseconds", nowMs);
    if (this.status === "closed") return 1;
    const { call } = this.#store;
    const errors: unknown[] = [];
    const parts = [() => this.#settle(), beforeTick, () => this.world.advance(call.pageStep)];
    // A tick that fails is still a tick: its input must reach the room, in its turn.
    for (let due = call.pageBeginFrame(nowMs); due > 0; due--) {
      for (const part of parts) {
        try {
          if (!this.world.destroyed) part?.();
        } catch (error) {
          errors.push(error);
        }
      }
    }
    const alpha = this.world.destroyed ? 1 : call.pageEndFrame();
    this.#follow(errors[0]);
    if (errors.length > 0) throw errors[0];
    return alpha;
  }

  get latency(): Required<Latency> {
    return this.#weather.get();
  }

  setLatency(latency: Latency): void {
    this.#weather.set(latency);
  }

  close(): void {
    this.#end(undefined);
    this.world.destroy();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** Runs a call that fails only by closing the page. */
  #run(work: () => void): void {
    try {
      work();
    } catch (error) {
      return this.#end(error);
    }
    this.#follow(undefined);
  }

  /** Sends what the engine has for the room, and acts on its status. */
  #follow(error: unknown): void {
    const status = this.world.destroyed ? "closed" : this.#store.call.pageStatus();
    if (status === "closed") return this.#end(error);
    this.#flush();
    if (status === this.status) return;
    if (status === "playing") {
      this.#dialler.succeed();
      this.#welcome.resolve();
    } else this.#dialler.redial();
    this.#announce(status);
  }

  #flush(): void {
    for (let frame; (frame = this.#store.call.pageTakeFrame());) this.#dialler.send(new Uint8Array(frame));
  }

  #end(error: unknown): void {
    if (error !== undefined)
      this.error ??= error instanceof Error ? error : new Error("a value was thrown", { cause: error });
    if (this.status === "closed") return;
    if (!this.world.destroyed) {
      this.#store.call.closePage();
      this.#stats = this.#store.call.pageStats();
      this.#flush();
      exchangeOf(this.#store).settle();
    }
    this.#dialler.hangUp();
    this.#welcome.reject(
      this.error ?? new StepwellError("page-closed", "this page was closed before its welcome"),
    );
    this.#announce("closed");
  }

  #announce(status: PageStatus): void {
    this.status = status;
    for (const listener of this.#listeners) listener(status);
  }
}
