// The options of a process that is one of many, and the loading of Colyseus.
import { flattenPlugins, scripts } from "../define/plugin.ts";
import { StepwellError, wrongArgument } from "../errors.ts";
import { Host } from "../room/host.ts";
import type { Room } from "../room/hosted.ts";
import { type ServeOptions, type Server, type Settings, settingsOf } from "../room/options.ts";
import { isLoopback } from "../room/origins.ts";

export interface ColyseusOptions extends ServeOptions {
  /** The URL of the Redis that every process shares. With none, this process stands alone. */
  readonly redis?: string;
  /** Where pages reach this very process, with no scheme: `"rooms.example/a"`. */
  readonly publicAddress?: string;
}

export interface ColyseusServer extends Server {
  /** For `matchmake`. */
  readonly url: string;
  /** The rooms that are open in this process. */
  readonly rooms: readonly Room[];
}

const savesWorld = ({ plugins = [], save }: Settings) =>
  save !== false && flattenPlugins(plugins).some((plugin) => scripts.get(plugin)?.save?.scope === "world");

function missingPackage(fix: string) {
  return (cause: unknown): never => {
    const message = `Colyseus did not load (${String(cause)}): npm install ${fix}`;
    throw new StepwellError("missing-package", message, { cause });
  };
}

function checkCluster({ redis, publicAddress }: ColyseusOptions, host: string): void {
  // The URL may hold a password, so no message quotes it.
  if (redis !== undefined && !/^rediss?:$/.test(URL.parse(redis)?.protocol ?? ""))
    throw new StepwellError("wrong-argument", 'redis needs a URL, such as "redis://10.0.0.5:6379"');
  if (publicAddress === undefined) {
    if (redis === undefined || isLoopback(host)) return;
    const fix = 'give publicAddress, such as "rooms.example/a"';
    throw new StepwellError("wrong-argument", `pages must be told how to reach this process: ${fix}`);
  }
  if (
    typeof publicAddress !== "string" ||
    /\/\/|[\s?#]/.test(publicAddress) ||
    !URL.parse(`ws://${publicAddress}`)
  )
    throw wrongArgument(
      "publicAddress",
      'a host and path with no scheme, such as "rooms.example/a"',
      publicAddress,
    );
}

/** The default store is one machine's files, which a player who moves to another would leave behind. */
function checkStore(redis: string | undefined, settings: Settings): void {
  const { save, authenticate } = settings;
  if (!redis || save === false || save?.store || !(authenticate || savesWorld(settings))) return;
  const fix = "write save: { store: postgresStore({ connectionString }) }, or save: false";
  throw new StepwellError("no-shared-store", `every process must reach the same saves: ${fix}`);
}

/** Colyseus keeps its matchmaker in a module's variables. */
let isServing = false;

/** Starts one process of a cluster. Rooms open as pages ask for them, and close once they are empty. */
export async function serveColyseus(options: ColyseusOptions = {}): Promise<ColyseusServer> {
  const settings = settingsOf("serveColyseus", options, ["redis", "publicAddress"]);
  checkCluster(options, settings.host);
  const [host, { Matchmaking }] = await Promise.all([
    Host.load(settings),
    import("./matchmaking.ts").catch(missingPackage("@colyseus/core @colyseus/ws-transport")),
  ]);
  host.rehearse();
  checkStore(options.redis, settings);
  if (isServing)
    throw new StepwellError(
      "already-serving",
      "Colyseus runs one server in a process: close the other first",
    );
  isServing = true;
  const matchmaking = new Matchmaking(host, savesWorld(settings));
  host.cluster = {
    release: () => matchmaking.release(),
    stop: () => matchmaking.stop().finally(() => (isServing = false)),
  };
  try {
    const { address } = await host.listen(matchmaking);
    const { redis, publicAddress = redis && address } = options;
    const backend = redis
      ? await import("./redis.ts").catch(missingPackage("@colyseus/redis-presence @colyseus/redis-driver"))
      : undefined;
    await matchmaking.start(await backend?.connectRedis(redis!, host.log), publicAddress?.replace(/\/$/, ""));
    return {
      ...host.start(),
      url: `http://${address}`,
      get rooms() {
        return host.rooms.map(({ room }) => room);
      },
    };
  } catch (error) {
    await host.close();
    throw error;
  }
}
