// Rooms behind one WebSocket server, stepped in real time.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import { MAX_CATCH_UP_TICKS, MAX_FRAME_BYTES, TICKS_PER_SECOND } from "../generated/constants.ts";
import { loadScene, type SceneOption, withSceneExports } from "../react/scene.ts";
import { loadEngine } from "../wasm/load.ts";
import type { World } from "../world/world.ts";
import { HostedRoom, type Room, ROOM_OPTIONS, type RoomOptions } from "./hosted.ts";
import { originCheck, type Origins } from "./origins.ts";
import { refuse, transportOf } from "./sockets.ts";

export interface Arrival {
  readonly roomId: string;
  /** The upgrade request, with its cookies and its address. */
  readonly request: IncomingMessage;
}

export interface ServeOptions extends RoomOptions<Arrival>, SceneOption {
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
  /** Gets what the game's code throws, and a room's crash. It logs them, unless given. */
  readonly onError?: (error: unknown, roomId: string) => void;
}

export interface RoomServer extends AsyncDisposable {
  /** Of its first room, whose id is empty. Another's is this, then `/` and its id. */
  readonly url: string;
  readonly port: number;
  /** Of its first room. */
  readonly world: World;
  /** The ids of the rooms that are open. */
  readonly roomIds: readonly string[];
  /** The room with this id, which it opens if need be. It stays open until it is closed. */
  room(id?: string): Room;
  /** Closes every room, and resolves once the port is free. */
  close(reason?: string): Promise<void>;
}

const SERVER_OPTIONS = ["port", "host", "origins", "openOnJoin", "maxRooms", "maxConnections", "onError"];
const ROOM_ID = /^[\w-]{0,64}$/;
/** How long a socket has to send its request, and a closed one to say goodbye. */
const HANDSHAKE_MS = 5000;
const GOODBYE_MS = 1000;

const logError = (error: unknown, roomId: string) => console.error(`In room "${roomId}":`, error);

/** Starts a server with one room open. It loads the engine itself. */
export async function serveRoom(options: ServeOptions = {}): Promise<RoomServer> {
  checkKeys("serveRoom", options, [...ROOM_OPTIONS, "scene", ...SERVER_OPTIONS]);
  const { port = 0, host = "127.0.0.1", maxRooms = 64, maxConnections = 1024, onError = logError } = options;
  for (const [name, limit] of Object.entries({ maxRooms, maxConnections })) {
    if (!Number.isInteger(limit) || limit < 1) throw wrongArgument(name, "a whole number from 1", limit);
  }
  // Node takes an empty host for every interface.
  if (typeof host !== "string" || host === "")
    throw wrongArgument("host", 'an address, such as "0.0.0.0"', host);
  const allows = originCheck(options.origins, host);
  options = withSceneExports(options);
  const [mountScene] = await Promise.all([loadScene(options), loadEngine()]);

  const rooms = new Map<string, HostedRoom<Arrival>>();
  const lasting = new WeakSet<Room>();
  let sceneLoaded: Promise<void> | undefined;
  let closing: Promise<void> | undefined;

  function open(id: string): HostedRoom<Arrival> {
    const known = rooms.get(id);
    if (known && !known.world.destroyed) return known;
    if (closing)
      throw new StepwellError("room-closed", "this server has closed: start another with serveRoom");
    if (!known && rooms.size >= maxRooms) {
      throw new StepwellError(
        "too-many-rooms",
        `this server is full at ${maxRooms} rooms: raise its maxRooms`,
      );
    }
    const opened = new HostedRoom(options, (error) => onError(error, id));
    sceneLoaded = mountScene(opened.world);
    sceneLoaded.catch((error: unknown) => onError(error, id));
    rooms.set(id, opened);
    return opened;
  }

  function room(id = ""): Room {
    if (typeof id !== "string" || !ROOM_ID.test(id))
      throw wrongArgument("A room's id", "up to 64 letters, digits, _ or -", id);
    lasting.add(open(id));
    return open(id);
  }

  function seat(socket: WebSocket, request: IncomingMessage): void {
    socket.on("error", () => {}); // It closes next, with the reason as its code.
    const roomId = (request.url ?? "/").split("?")[0].slice(1);
    try {
      const isOpen = rooms.get(roomId)?.world.destroyed === false;
      if (!isOpen && !(ROOM_ID.test(roomId) && options.openOnJoin?.(roomId))) {
        return refuse(
          socket,
          new StepwellError("no-such-room", "this server has no room open at that path: check the url"),
        );
      }
      const guest = open(roomId).accept(transportOf(socket), { roomId, request });
      socket.on("message", (frame) => guest.receive(frame as Buffer));
      socket.on("close", () => guest.disconnect());
    } catch (error) {
      const isFull = error instanceof StepwellError && error.code === "too-many-rooms";
      refuse(
        socket,
        isFull ? error : new StepwellError("room-closed", "the room could not be opened: see its log"),
      );
      if (!isFull) onError(error, roomId);
    }
  }

  const first = room();
  const timeouts = {
    headersTimeout: HANDSHAKE_MS,
    requestTimeout: HANDSHAKE_MS,
    connectionsCheckingInterval: 1000,
  };
  const http = createServer(timeouts, (_, response) =>
    response.writeHead(426, { connection: "close" }).end(),
  );
  http.maxConnections = maxConnections;
  // A frame a little over the limit gets the room's own answer. A larger one is not even read.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 2 * MAX_FRAME_BYTES, autoPong: false });
  http.on("upgrade", (request, socket, head) => {
    let allowed = false;
    try {
      allowed = allows(request.headers.origin, request.headers.host);
    } catch (error) {
      onError(error, "");
    }
    if (allowed) return sockets.handleUpgrade(request, socket, head, seat);
    socket
      .on("error", () => {})
      .end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
  });
  try {
    await sceneLoaded;
    await once(http.listen(port, host), "listening");
  } catch (error) {
    first.close();
    throw error;
  }

  const stop = everyTick(() => {
    for (const [id, each] of rooms) {
      each.step();
      if (!lasting.has(each) && each.isEmpty) each.close();
      if (each.world.destroyed && rooms.get(id) === each) rooms.delete(id);
    }
  });

  async function shutDown(reason: string | undefined): Promise<void> {
    stop();
    for (const each of rooms.values()) each.close(reason);
    rooms.clear();
    const deadline = setTimeout(() => {
      for (const socket of sockets.clients) socket.terminate();
      http.closeAllConnections();
    }, GOODBYE_MS);
    await once(http.close(), "close");
    clearTimeout(deadline);
  }

  const close = (reason?: string) => (closing ??= shutDown(reason));
  const { address, family, port: bound } = http.address() as AddressInfo;
  const hostname = ["0.0.0.0", "::"].includes(address)
    ? "localhost"
    : family === "IPv6"
      ? `[${address}]`
      : address;
  return {
    url: `ws://${hostname}:${bound}`,
    port: bound,
    get world() {
      return (rooms.get("") ?? first).world;
    },
    get roomIds() {
      return [...rooms.keys()];
    },
    room,
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}

/** Keeps to 60 a second, catching up after a short delay and dropping the time of a long one. */
function everyTick(tick: () => void): () => void {
  const period = 1000 / TICKS_PER_SECOND;
  let due = performance.now() + period;
  const run = () => {
    due = Math.max(due + period, performance.now() - MAX_CATCH_UP_TICKS * period);
    // One tick at a time, so that the frames which arrived meanwhile are read between two.
    timer = setTimeout(run, Math.max(0, due - performance.now()));
    tick();
  };
  let timer = setTimeout(run, period);
  return () => clearTimeout(timer);
}
