// Rooms behind one WebSocket server, each at the path of its id.
import type { IncomingMessage } from "node:http";
import type { WebSocket } from "ws";
import { wrongArgument } from "../errors.ts";
import type { World } from "../world/world.ts";
import { Host, noSuchRoom, type OpenRoom } from "./host.ts";
import type { Room } from "./hosted.ts";
import { isRoomId, type ServeOptions, type Server, settingsOf } from "./options.ts";
import { targetOf } from "./port.ts";

export interface RoomServer extends Server {
  /** Of its first room, whose id is empty. Another's is this, then `/` and its id. */
  readonly url: string;
  /** Of its first room. */
  readonly world: World;
  /** The ids of the rooms that are open. */
  readonly roomIds: readonly string[];
  /** The room with this id, which it opens if need be. It stays open until it is closed. */
  room(id?: string): Room;
}

/** Starts a server with one room open. It loads the engine itself. */
export async function serveRoom(options: ServeOptions = {}): Promise<RoomServer> {
  const host = await Host.load(settingsOf("serveRoom", options));
  const find = (id: string) => host.rooms.find((each) => each.id === id);

  function room(id = ""): Room {
    if (!isRoomId(id)) throw wrongArgument("A room's id", "up to 64 letters, digits, _ or -", id);
    const opened = find(id) ?? host.open(id);
    opened.closesWhenEmpty = false;
    return opened.room;
  }

  function openOnJoin(id: string): OpenRoom | undefined {
    if (isRoomId(id) && options.openOnJoin?.(id))
      return Object.assign(host.open(id), { closesWhenEmpty: true });
  }

  function seat(socket: WebSocket, request: IncomingMessage): void {
    const id = targetOf(request)[0].slice(1);
    try {
      const opened = find(id) ?? openOnJoin(id);
      if (!opened) return host.refuse(socket, noSuchRoom());
      const guest = host.attach(opened, socket, request);
      socket.on("message", (frame) => guest.post(frame as Buffer));
      socket.on("close", () => guest.disconnect());
    } catch (error) {
      host.refuse(socket, host.refusalFor(error, id));
    }
  }

  try {
    const first = host.open("");
    await first.ready;
    const { address } = await host.listen({ seat });
    return {
      ...host.start(),
      url: `ws://${address}`,
      get world() {
        return (find("") ?? first).room.world;
      },
      get roomIds() {
        return host.rooms.map(({ id }) => id);
      },
      room,
    };
  } catch (error) {
    await host.close();
    throw error;
  }
}
