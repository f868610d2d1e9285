// A room and its pages in one process: the real protocol, on a virtual clock.
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import { TICKS_PER_SECOND } from "../generated/constants.ts";
import { type Page, PAGE_OPTIONS, type PageOptions, RoomPage } from "../page/page.ts";
import { loadScene, type SceneOption, withSceneExports } from "../react/scene.ts";
import { HostedRoom, type Room, ROOM_OPTIONS, type RoomOptions } from "../room/hosted.ts";
import type { Clock } from "../transport/transport.ts";
import { checkMilliseconds, type Latency, Weather } from "../transport/weather.ts";
import { loadEngine } from "../wasm/load.ts";
import type { Entity } from "../world/entity.ts";
import { storeOf } from "../world/world.ts";
import { VirtualClock } from "./clock.ts";
import { checkTicks } from "./headless.ts";
import { type DropOptions, Wire } from "./wire.ts";

export type TestRoomOptions = RoomOptions<undefined> & SceneOption;

/** A page takes the room's scene, and its plugins, build and buildId unless it is given its own. */
export interface TestPageOptions extends PageOptions, Latency {
  /** 60 unless given. */
  readonly framesPerSecond?: number;
  /** Goes to each `advance`. */
  readonly beforeTick?: () => void;
  /** Called after each of its frames, as a renderer would be. */
  readonly onFrame?: (alpha: number, nowMs: number) => void;
  /** Hears the bytes that the room sends it. */
  readonly onBytes?: (frame: Uint8Array) => void;
}

export interface TestPage extends Page {
  /** Hers. It is undefined until the room has been stepped through two round trips and a send. */
  readonly character: Entity;
  /** Holds every frame, both ways, and then delivers them all. */
  stall(milliseconds: number): void;
  /** Cuts the link, losing what is on its way. The page connects again by itself. */
  drop(options?: DropOptions): void;
  /** Draws no frame, as in a hidden tab. */
  hide(milliseconds: number): void;
}

export interface TestRoom extends Room, Disposable {
  /** The virtual time. */
  readonly nowMs: number;
  join(options?: TestPageOptions): TestPage;
  /** Steps the room and every page through that many ticks; one unless given. */
  step(ticks?: number): void;
  /** As `step`, and before each tick and after the last it waits for the loads and writes under way. */
  stepAsync(ticks?: number): Promise<void>;
  /** The room's entity for a page's character. */
  characterOf(page: Page): Entity;
  /** Closes the room and every page. */
  destroy(): void;
}

class VirtualPage extends RoomPage implements TestPage {
  readonly wire: Wire;
  readonly #weather: Weather;
  readonly #clock: Clock;
  #hiddenUntil = 0;

  constructor(options: TestPageOptions, wire: Wire, weather: Weather, clock: Clock) {
    super(options, wire.connect, weather, clock);
    this.wire = wire;
    this.#weather = weather;
    this.#clock = clock;
  }

  override get character(): Entity {
    return super.character!;
  }

  get hidden(): boolean {
    return this.#clock.now() < this.#hiddenUntil;
  }

  stall(milliseconds: number): void {
    this.#weather.stall(milliseconds);
  }

  drop(options: DropOptions = {}): void {
    checkKeys("drop", options, ["offlineMs", "unnoticedMs"]);
    for (const [name, value] of Object.entries(options)) checkMilliseconds(name, value);
    this.wire.drop(options);
  }

  hide(milliseconds: number): void {
    checkMilliseconds("hide", milliseconds);
    this.#hiddenUntil = this.#clock.now() + milliseconds;
  }
}

const TICK_MS = 1000 / TICKS_PER_SECOND;
const JOIN_OPTIONS = [
  ...PAGE_OPTIONS,
  "latencyMs",
  "jitterMs",
  "framesPerSecond",
  "beforeTick",
  "onFrame",
  "onBytes",
];

/** It loads the engine itself. What a system throws, in the room or on a page, comes out of `step`. */
export async function createTestRoom(options: TestRoomOptions = {}): Promise<TestRoom> {
  checkKeys("createTestRoom", options, [...ROOM_OPTIONS, "scene"]);
  options = withSceneExports(options);
  const [mountScene] = await Promise.all([loadScene(options), loadEngine()]);
  const errors: unknown[] = [];
  const room = new HostedRoom(options, (error) => errors.push(error));
  await Promise.all([room.saves.ready, mountScene(room.world)]);
  const clock = new VirtualClock();
  const pages: VirtualPage[] = [];
  let ticks = 0;

  function throwFirst(): void {
    if (errors.length > 0) throw errors.splice(0)[0];
  }

  function join(given: TestPageOptions = {}): TestPage {
    checkKeys("join", given, JOIN_OPTIONS);
    const { latencyMs, jitterMs, framesPerSecond = TICKS_PER_SECOND, beforeTick, onFrame, onBytes } = given;
    if (!(framesPerSecond > 0 && framesPerSecond <= 1000))
      throw wrongArgument("framesPerSecond", "up to 1000", framesPerSecond);
    const [wire, weather] = [new Wire(room, clock), new Weather(clock, pages.length + 1)];
    wire.tap = onBytes;
    weather.set({ latencyMs, jitterMs });
    const { plugins, build, buildId } = options;
    const page = new VirtualPage({ plugins, build, buildId, ...given }, wire, weather, clock);
    pages.push(page);
    const stopWaiting = page.onStatus((status) => {
      stopWaiting();
      if (status === "playing") mountScene(page.world).catch((error: unknown) => errors.push(error));
    });
    // A refusal is for the test to look at. A fault in the game's setup or build is not.
    page.onStatus(() => page.error && !(page.error instanceof StepwellError) && errors.push(page.error));

    // Its frames fall between the room's ticks.
    const start = clock.now() + TICK_MS / 2;
    const draw = (frame: number) => {
      if (page.status === "closed") return;
      clock.after(start + ((frame + 1) * 1000) / framesPerSecond - clock.now(), () => draw(frame + 1));
      try {
        if (page.hidden) return;
        const alpha = page.advance(clock.now(), beforeTick);
        onFrame?.(alpha, clock.now());
      } catch (error) {
        errors.push(error);
      }
    };
    clock.after(TICK_MS / 2, () => draw(0));
    return page;
  }

  function step(count = 1): void {
    checkTicks(count);
    for (let tick = 0; tick < count; tick++) {
      clock.runUntil(++ticks * TICK_MS);
      room.step();
      throwFirst();
    }
  }

  function destroy(): void {
    for (const page of pages) page.close();
    room.close();
    throwFirst();
  }

  return {
    world: room.world,
    get nowMs() {
      return clock.now();
    },
    join,
    saves: room.saves,
    step,
    async stepAsync(count = 1) {
      checkTicks(count);
      for (let tick = 0; tick <= count; tick++) {
        await room.keeper?.settled();
        throwFirst();
        if (tick < count) step();
      }
    },
    characterOf(page) {
      const own = pages.find((each) => each === page);
      const character = own?.wire.guest?.character ?? room.world.entity(own?.character?.id ?? 0);
      if (character) return character;
      throw new StepwellError(
        "no-character",
        "this page has no character in the room: step the room until it has joined",
      );
    },
    kick: (character, reason) => room.kick(character, reason),
    close: (reason) => room.close(reason),
    destroy,
    [Symbol.dispose]: destroy,
  };
}

/**
 * Makes a page restore her and rerun her ticks, as it does when the room disagrees: her last `ticks`, or all
 * that the room has not settled. It gives how many it reran.
 */
export function forceReplay(page: Page, ticks = 2 ** 31): number {
  checkTicks(ticks);
  return storeOf("forceReplay", page.world).call.pageForceReplay(Math.min(ticks, 2 ** 31));
}

/** Makes a page's world show the latest frame that it has received, with no tick and no interpolation. */
export function showLatest(page: Page): void {
  storeOf("showLatest", page.world).call.pageShowLatest();
}
