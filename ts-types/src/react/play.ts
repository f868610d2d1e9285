// Starts a game on a page: its world or its room, its keys and its frames.
import type { Disposer, PluginList } from "../define/plugin.ts";
import { TICKS_PER_SECOND } from "../generated/constants.ts";
import { joinRoom, type JoinOptions } from "../page/page.ts";
import { isRoute, type Route } from "../transport/transport.ts";
import { buildScene, createGameWorld, type Recorder } from "../world/create.ts";
import { rememberPoses } from "../world/drawing.ts";
import type { World } from "../world/world.ts";
import { listenToGamepads } from "./input/gamepad.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { buildAndRestore, type SavingOptions } from "./saving.ts";
import { type Advance, Session } from "./session.ts";

/** With no room, a longer pause between frames is not made up for. */
const MOST_TICKS_A_FRAME = 15;

export interface PlayOptions
  extends SavingOptions, Pick<JoinOptions, "build" | "buildId" | "credentials" | "latency"> {
  readonly plugins?: PluginList;
  /** The URL of a room, or a route such as `matchmake(url)`. With none the game is played alone. */
  readonly room?: string | URL | Route;
  /** With no room, what the world's random numbers start from. */
  readonly seed?: number;
  /** With no room, gives a new recorder for each world that it makes. */
  readonly record?: () => Recorder | undefined;
}

/** The session, and what ends it. The engine must be loaded. */
export function play(options: PlayOptions): [Session, Disposer] {
  const session = options.room === undefined ? playAlone(options) : playInRoom(options, options.room);
  listenToKeyboard(session.controls);
  listenToGamepads(session.controls);
  let request = requestAnimationFrame(function frame(nowMs) {
    request = requestAnimationFrame(frame);
    session.frame(nowMs);
  });
  const stop = () => {
    cancelAnimationFrame(request);
    session.controls.close();
    if (session.page) session.page.close();
    else session.world.destroy();
  };
  return [session, stop];
}

function playInRoom(
  { plugins = [], build, buildId, credentials, latency }: PlayOptions,
  room: string | URL | Route,
) {
  const way = isRoute(room) ? { connect: room } : { url: new URL(room, location.href).href };
  const page = joinRoom({ ...way, plugins, build, buildId, credentials, latency });
  const beforeTick = () => rememberPoses(page.world);
  const session = new Session(page.world, (nowMs) => page.advance(nowMs, beforeTick), page);
  page.onStatus(() => session.notify());
  return session;
}

function playAlone(options: PlayOptions) {
  const { plugins, build, seed } = options;
  const world = createGameWorld(plugins, { seed, record: options.record?.() });
  const session = new Session(world, clockOf(world));
  try {
    buildAndRestore(session, options, () => {
      if (!build) return;
      buildScene(world, build);
      world.onReset(() => buildScene(world, build));
    });
  } catch (error) {
    world.destroy();
    throw error;
  }
  return session;
}

function clockOf(world: World): Advance {
  let lastMs: number | undefined;
  // Half a tick from either edge, so that jitter at 60 frames a second leaves no frame without its tick.
  let owed = 0.5;
  return (nowMs) => {
    owed += Math.min(((nowMs - (lastMs ?? nowMs)) * TICKS_PER_SECOND) / 1000, MOST_TICKS_A_FRAME);
    lastMs = nowMs;
    while (owed >= 1) {
      owed--;
      rememberPoses(world);
      world.step();
    }
    return owed;
  };
}
