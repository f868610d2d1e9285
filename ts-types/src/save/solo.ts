// The saves of a game with no room.
import { LONE_PLAYER } from "../world/saving.ts";
import { storeOf, type World } from "../world/world.ts";
import { Keeper } from "./keeper.ts";
import { checkSaveOptions, type SaveHost, type SaveSettings, type SoloSaveOptions } from "./options.ts";
import type { SaveStore } from "./store.ts";

/** The settings of a game that is played alone, or none if it is not saved. */
export function soloSettings(given: SoloSaveOptions | false | undefined, fallback?: SaveStore) {
  const options = checkSaveOptions(given, ["player"]);
  const {
    store = fallback,
    world = "",
    player = LONE_PLAYER,
    everySeconds = 2,
    takeoverSeconds = 0,
  } = options;
  return given !== false && store
    ? { ...options, store, world, player, everySeconds, takeoverSeconds }
    : undefined;
}

/** Her save is loaded before `build`, which may place her, and the world's after it. `ready` waits for both. */
export function keepAlone(
  world: World,
  settings: SaveSettings,
  { stop, report }: Pick<SaveHost, "stop" | "report">,
  build: () => void | Promise<void>,
): [Keeper, ready: Promise<void>] {
  const end = (error: unknown) => {
    keeper.finish();
    if (keeper.isReady) stop(error);
  };
  const host: SaveHost = { expects: () => true, handOver: (_, why) => end(why), stop: end, report };
  const keeper = new Keeper(storeOf("save", world), settings, host);
  return [
    keeper,
    keeper
      .admit(settings.player!)
      .then(build)
      .then(() => keeper.open()),
  ];
}
