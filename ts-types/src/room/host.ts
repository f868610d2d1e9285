// The rooms of one process: how they are opened, stepped, watched and drained, whoever seats their players.
import type { IncomingMessage } from "node:http";
import type { WebSocket } from "ws";
import { StepwellError } from "../errors.ts";
import { loadScene } from "../react/scene.ts";
import { servedSaves } from "../save/served.ts";
import type { Frame, Transport } from "../transport/transport.ts";
import { loadEngine } from "../wasm/load.ts";
import { everyTick } from "./clock.ts";
import { type HostedGuest, HostedRoom } from "./hosted.ts";
import { createLog, errorLog, type Log } from "./log.ts";
import { Metrics } from "./metrics.ts";
import type { Arrival, Server, Settings } from "./options.ts";
import { originCheck } from "./origins.ts";
import { type Doorway, openPort, type Port } from "./port.ts";
import { drainOn } from "./signals.ts";
import { closeWith, sendOn } from "./sockets.ts";

export interface OpenRoom {
  readonly id: string;
  readonly room: HostedRoom<Arrival>;
  /** Its scene and its save have loaded. If it rejects while the host runs, the host reports why. */
  readonly ready: Promise<unknown>;
  /** It has closed, and the host has let go of it. */
  readonly ended: Promise<void>;
  closesWhenEmpty: boolean;
}

/** What a host that is one of many does as it drains. */
interface Cluster {
  /** Lets its players go to another host. */
  release(): void;
  /** Takes it off the lists, once its rooms have closed. */
  stop(): Promise<void>;
}

interface Carrier {
  /** Puts a frame in the message that carries it. */
  wrap?(frame: Frame): Uint8Array;
  onDismissal?(code: string): void;
}

/** The ways to go that are nobody's fault. A page that leaves is dismissed as kicked. */
const PARTINGS = ["kicked", "replaced", "silent", "room-closed"];

export const notOpened = () => new StepwellError("room-closed", "the room could not be opened: see its log");
export const noSuchRoom = () =>
  new StepwellError("no-such-room", "this server has no room open at that path: check the url");

export class Host {
  readonly settings: Settings;
  readonly log: Log;
  cluster: Cluster | undefined;

  readonly #rooms = new Map<OpenRoom, () => void>();
  /** The last write of each room, until it is over. */
  readonly #saving = new Set<Promise<{ ok: boolean }>>();
  readonly #metrics = new Metrics(() => this.rooms.map(({ room }) => room));
  readonly #mountScene: Awaited<ReturnType<typeof loadScene>>;
  readonly #allows: ReturnType<typeof originCheck>;
  readonly #onError: (error: unknown, roomId: string) => void;
  #port: Port | undefined;
  #running: { stopClock(): void; stopListening(): void } | undefined;
  #closing: Promise<boolean> | undefined;

  static async load(settings: Settings): Promise<Host> {
    const [mountScene] = await Promise.all([loadScene(settings), loadEngine()]);
    return new Host(settings, mountScene);
  }

  private constructor(settings: Settings, mountScene: Awaited<ReturnType<typeof loadScene>>) {
    this.settings = settings;
    this.log = createLog(settings.log);
    this.#onError = settings.onError ?? errorLog(this.log);
    this.#mountScene = mountScene;
    this.#allows = originCheck(settings.origins, settings.host);
  }

  get rooms(): OpenRoom[] {
    return [...this.#rooms.keys()].filter(({ room }) => !room.world.destroyed);
  }

  /** Takes its port, on which it answers that it is starting. */
  async listen(doorway: Doorway): Promise<Port> {
    const keeper = {
      status: () => (this.#closing ? "draining" : this.#running ? "ok" : "starting"),
      allows: (request: IncomingMessage) => this.#allowsOrigin(request),
      metrics: () => this.#metrics.registry.metrics(),
    } as const;
    return (this.#port = await openPort(this.settings, keeper, doorway));
  }

  /** Starts to step its rooms and to let players in. */
  start(): Server {
    const { port, address } = this.#port!;
    this.#running = {
      stopClock: everyTick((dropped) => this.#tick(dropped)),
      stopListening: drainOn(this.settings.drainOn, () => this.close("the server is shutting down", true)),
    };
    this.log("info", "listening", { address });
    const close = (reason?: string) => this.close(reason).then(() => {});
    return {
      port,
      metrics: () => this.#metrics.registry.metrics(),
      close,
      [Symbol.asyncDispose]: () => close(),
    };
  }

  open(id: string): OpenRoom {
    const { maxRooms } = this.settings;
    if (this.#closing) throw new StepwellError("room-closed", "this server has closed: start another");
    if (this.rooms.length >= maxRooms)
      throw new StepwellError(
        "too-many-rooms",
        `this server is full at ${maxRooms} rooms: raise its maxRooms`,
      );
    const save = servedSaves(this.settings.save, id);
    const record = this.settings.record?.(id);
    const room = new HostedRoom<Arrival>({ ...this.settings, save, record }, (error) =>
      this.report(error, id),
    );
    const { closed } = room.saves;
    this.#saving.add(closed);
    void closed.then(() => this.#saving.delete(closed));
    room.tally = this.#metrics;
    const mounted = this.#mountScene(room.world);
    mounted.catch((error: unknown) => this.#running && this.report(error, id));
    const ready = Promise.all([mounted, room.saves.ready]);
    ready.catch(() => {}); // The room reports a save that is refused.
    const { promise: ended, resolve } = Promise.withResolvers<void>();
    const opened = { id, room, ready, ended, closesWhenEmpty: false };
    this.#rooms.set(opened, resolve);
    this.log("info", "room-opened", { room: id });
    return opened;
  }

  /** Throws what a room would, so that a mistake in the options is heard at the start and not by a player. */
  rehearse(): void {
    servedSaves(this.settings.save, "");
    new HostedRoom<Arrival>({ ...this.settings, save: false, record: undefined }, (error) =>
      this.report(error, ""),
    ).close();
  }

  /** Connects a socket to a room. The caller feeds the guest its frames. */
  attach(
    { id, room }: OpenRoom,
    socket: WebSocket,
    request: IncomingMessage,
    carrier: Carrier = {},
  ): HostedGuest {
    const metrics = this.#metrics;
    const transport: Transport = {
      send(frame) {
        metrics.bytesSent += frame.length;
        sendOn(socket, carrier.wrap?.(frame) ?? frame);
      },
      close: (error) => closeWith(socket, error),
    };
    socket.on("message", (message) => (metrics.bytesReceived += (message as Buffer).length));
    socket.once("close", () => this.log("info", "disconnected", { room: id }));
    this.log("info", "connected", { room: id });
    return room.accept(transport, { roomId: id, request }, (code) => {
      if (!PARTINGS.includes(code)) this.noteRefusal(code, id);
      carrier.onDismissal?.(code);
    });
  }

  /** What a page may hear of why a room did not open. The rest may be secret, and goes to the log. */
  refusalFor(error: unknown, roomId: string): StepwellError {
    if (error instanceof StepwellError && ["too-many-rooms", "room-closed"].includes(error.code))
      return error;
    this.report(error, roomId);
    return notOpened();
  }

  refuse(socket: WebSocket, error: StepwellError): void {
    this.noteRefusal(error.code);
    closeWith(socket, error);
  }

  /** Anyone can cause one, so it is not logged by default. */
  noteRefusal(reason: string, room?: string): void {
    this.#metrics.refusals.inc({ reason });
    this.log("info", "refused", { room, reason });
  }

  report(error: unknown, roomId: string): void {
    this.#metrics.errors++;
    this.#onError(error, roomId);
  }

  /** Gives whether everyone was saved. If it `releases` them, players go elsewhere where they can. */
  close(reason?: string, releases = reason === undefined): Promise<boolean> {
    return (this.#closing ??= this.#drain(reason, releases));
  }

  async #drain(reason: string | undefined, releases: boolean): Promise<boolean> {
    // It may have been asked from inside a tick.
    await Promise.resolve();
    this.#running?.stopClock();
    this.log("info", "draining", { rooms: this.rooms.length });
    if (releases) this.cluster?.release();
    for (const each of this.#rooms.keys()) {
      each.room.close(reason);
      this.#release(each);
    }
    const [writes] = await Promise.all([Promise.all(this.#saving), this.cluster?.stop()]);
    const saved = writes.every(({ ok }) => ok);
    await this.#port?.close();
    this.#running?.stopListening();
    this.log(saved ? "info" : "error", "closed", { saved });
    return saved;
  }

  #tick(dropped: number): void {
    const metrics = this.#metrics;
    metrics.droppedTicks += dropped;
    let last = performance.now();
    for (const each of this.#rooms.keys()) {
      const { room } = each;
      room.step();
      if (each.closesWhenEmpty && room.playerCount === 0 && room.isEmpty) room.close();
      if (room.world.destroyed) this.#release(each);
      const now = performance.now();
      metrics.tickSeconds.observe((now - last) / 1000);
      last = now;
    }
  }

  #release(each: OpenRoom): void {
    this.#rooms.get(each)!();
    this.#rooms.delete(each);
    this.log("info", "room-closed", { room: each.id });
  }

  #allowsOrigin({ headers }: IncomingMessage): boolean {
    try {
      if (this.#allows(headers.origin, headers.host)) return true;
    } catch (error) {
      this.report(error, "");
    }
    this.noteRefusal("origin");
    return false;
  }
}
