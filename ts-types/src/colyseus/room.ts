// A Colyseus room with no state of its own: it holds seats, and carries the frames of one of ours.
import type { IncomingMessage } from "node:http";
import { type Client, connectClientToRoom, createAuthContext, Room } from "@colyseus/core";
import { WebSocketClient } from "@colyseus/ws-transport";
import type { WebSocket } from "ws";
import { StepwellError } from "../errors.ts";
import { ROOM_DEFAULTS } from "../generated/constants.ts";
import { type Host, notOpened, type OpenRoom } from "../room/host.ts";
import type { Guest } from "../room/hosted.ts";
import { JOIN_ROOM, unwrap, wrap } from "./wire.ts";

export interface CarrierOptions {
  readonly id: string;
  /** It is the only room with its id, so it stays listed when it is full, and turns players away itself. */
  readonly isOnly: boolean;
}

/** After any other dismissal her character waits, and so must her seat. */
const FOR_GOOD = ["kicked", "replaced", "too-far-behind", "room-closed"];
/** Colyseus's close code for a room that failed. A page connects again after it. */
const WITH_ERROR = 4002;
const SERVICE_RESTART = 1012;

export class CarrierRoom extends Room {
  /** With no state there is nothing to patch, but Colyseus keeps a timer whatever this is. */
  override patchRate = 60_000;
  #host!: Host;
  #opened!: OpenRoom;
  readonly #guests = new Map<Client, Guest>();
  /** The sessions that have a character in the room. */
  readonly #playing = new Set<string>();

  override async onCreate({ host, id, isOnly }: CarrierOptions & { host: Host }): Promise<void> {
    this.#host = host;
    try {
      this.#opened = host.open(id);
      await this.#opened.ready.catch(() => Promise.reject(notOpened()));
    } catch (error) {
      // Only a message reaches the process that asked.
      const { code, message } = host.refusalFor(error, id);
      throw Object.assign(new Error(`${code}: ${message}`), { stack: "" });
    }
    const { maxPlayers = ROOM_DEFAULTS.maxPlayers, helloSeconds = ROOM_DEFAULTS.helloSeconds } =
      host.settings;
    if (!isOnly) this.maxClients = maxPlayers;
    this.seatReservationTimeout = helloSeconds;
    void this.#opened.ended.then(() => this.#dispose());
  }

  /** Takes a socket whose request names a seat that was reserved here. */
  async carry(socket: WebSocket, request: IncomingMessage, query: URLSearchParams): Promise<void> {
    const [sessionId, { world }] = [query.get("sessionId") ?? "", this.#opened.room];
    const client = new WebSocketClient(sessionId, socket);
    const reconnectionToken = query.get("reconnectionToken") ?? undefined;
    await connectClientToRoom(this, client, createAuthContext({ headers: {} }), { reconnectionToken });

    const onDismissal = (code: string) => FOR_GOOD.includes(code) && this.#playing.delete(sessionId);
    const guest = this.#host.attach(this.#opened, socket, request, { wrap, onDismissal });
    this.#guests.set(client, guest);
    // Colyseus hears the handshake and no more: it would decode and answer other messages with no limit.
    const [colyseus] = socket.listeners("message") as ((message: Buffer) => void)[];
    let hasJoined = false;
    socket.off("message", colyseus).on("message", (message: Buffer) => {
      const frame = unwrap(message);
      if (hasJoined && frame) {
        guest.post(frame);
        if (this.#playing.has(sessionId) || world.destroyed) return;
        if (guest.character) this.#playing.add(sessionId);
      } else if (!hasJoined && message[0] === JOIN_ROOM) {
        hasJoined = true;
        colyseus(message);
      } else if (socket.readyState === socket.OPEN) {
        this.#host.refuse(socket, new StepwellError("bad-frame", "this room takes only a page's frames"));
      }
    });
  }

  /** Cuts every link with no farewell, so that her page looks for a room again. */
  release(): void {
    this.#opened.room.send();
    for (const client of this.#guests.keys()) client.leave(SERVICE_RESTART);
  }

  override onLeave(client: Client): void {
    this.#guests.get(client)?.disconnect();
    this.#guests.delete(client);
    if (!this.#playing.has(client.sessionId)) return;
    const { graceSeconds = ROOM_DEFAULTS.graceSeconds } = this.#host.settings;
    // It rejects when its time is up, and at once for a client that never joined.
    this.allowReconnection(client, graceSeconds).catch(() => this.#playing.delete(client.sessionId));
  }

  /** Colyseus refuses while it is still creating the room. */
  #dispose(): void {
    try {
      void this.disconnect(WITH_ERROR);
    } catch {
      setImmediate(() => this.#dispose());
    }
  }

  override onDispose(): void {
    (this.#opened as OpenRoom | undefined)?.room.close();
  }
}
