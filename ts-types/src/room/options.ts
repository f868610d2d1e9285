// What both hosts take: `serveRoom`, and `serveColyseus`.
/// <reference types="node" preserve="true" />
import type { IncomingMessage } from "node:http";
import { checkKeys, wrongArgument } from "../errors.ts";
import { type SceneOption, withSceneExports } from "../react/scene.ts";
import { ROOM_OPTIONS, type RoomOptions } from "./hosted.ts";
import type { LogOption } from "./log.ts";
import type { Origins } from "./origins.ts";

export interface Arrival {
  readonly roomId: string;
  /** The upgrade request, with its cookies and its address. */
  readonly request: IncomingMessage;
}

export interface ServeOptions extends Omit<RoomOptions<Arrival>, "record">, SceneOption {
  /** Gives a new recorder for each room that opens, or nothing to leave that room unrecorded. */
  readonly record?: (roomId: string) => RoomOptions["record"];
  /** Any free one, unless given. */
  readonly port?: number;
  /** Loopback, unless given. */
  readonly host?: string;
  readonly origins?: Origins;
  /** Whether a page may open the room with this id by joining it. Such a room closes once it is empty. */
  readonly openOnJoin?: (roomId: string) => boolean;
  /** 64 unless given. */
  readonly maxRooms?: number;
  /** Sockets to this server, in all rooms. 1,024 unless given. */
  readonly maxConnections?: number;
  /** Gets what the game's code throws, and a room's crash. They are logged, unless it is given. */
  readonly onError?: (error: unknown, roomId: string) => void;
  /** The lowest level that goes to stderr, `"warn"` unless given; or a function that gets every entry. */
  readonly log?: LogOption;
  /** The bearer token that opens `/metrics`: `STEPWELL_METRICS_TOKEN` unless given. With none, it is shut. */
  readonly metricsToken?: string;
  /** The signals on which it saves everyone and closes. SIGTERM and SIGINT, unless given. */
  readonly drainOn?: readonly DrainSignal[];
}

export type DrainSignal = (typeof SIGNALS)[number];

/** What both hosts give. */
export interface Server extends AsyncDisposable {
  readonly port: number;
  /** What `/metrics` answers, in Prometheus's text format. */
  metrics(): Promise<string>;
  /** Closes every room, and resolves once everyone is saved and the port is free. */
  close(reason?: string): Promise<void>;
}

const SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGUSR2"] as const;
const HOOKS = ["openOnJoin", "onError", "record"] as const;
const OTHERS = "scene port host origins maxRooms maxConnections log metricsToken drainOn".split(" ");
const SHORTEST_TOKEN = 16;

export const isRoomId = (id: unknown): id is string => typeof id === "string" && /^[\w-]{0,64}$/.test(id);

export type Settings = ReturnType<typeof settingsOf>;

/** The options, checked, with their defaults. `more` are the keys that only this host takes. */
export function settingsOf(place: string, options: ServeOptions, more: readonly string[] = []) {
  checkKeys(place, options, [...ROOM_OPTIONS, ...HOOKS, ...OTHERS, ...more]);
  const { port = 0, host = "127.0.0.1", maxRooms = 64, maxConnections = 1024 } = options;
  const { metricsToken = process.env.STEPWELL_METRICS_TOKEN || undefined } = options;
  const { drainOn = SIGNALS.slice(0, 2) } = options;
  for (const [name, limit] of Object.entries({ maxRooms, maxConnections })) {
    if (!Number.isInteger(limit) || limit < 1) throw wrongArgument(name, "a whole number from 1", limit);
  }
  for (const name of HOOKS) {
    if (options[name] !== undefined && typeof options[name] !== "function")
      throw wrongArgument(name, "a function", options[name]);
  }
  // Node takes an empty host for every interface.
  if (typeof host !== "string" || host === "")
    throw wrongArgument("host", 'an address, such as "0.0.0.0"', host);
  // One that was read from a file ends in a line break, which no header can carry.
  const token = typeof metricsToken === "string" ? metricsToken.trim() : metricsToken;
  if (token !== undefined && !(typeof token === "string" && token.length >= SHORTEST_TOKEN)) {
    const given = typeof token === "string" ? token.length : token;
    throw wrongArgument("metricsToken", `a secret of ${SHORTEST_TOKEN} characters or more`, given);
  }
  if (!(drainOn instanceof Array) || !drainOn.every((signal) => SIGNALS.includes(signal)))
    throw wrongArgument("drainOn", `a list from ${SIGNALS.join(", ")}, or [] for none`, drainOn);
  return { ...withSceneExports(options), port, host, maxRooms, maxConnections, metricsToken: token, drainOn };
}
