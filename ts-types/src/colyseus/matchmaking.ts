// Colyseus's matchmaker behind our own port. Its `Server` is left out: that would take over signals and
// uncaught errors, listen on every interface, and let any site create rooms.
import type { IncomingMessage } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { format } from "node:util";
import { type IRoomCache, LocalDriver, LocalPresence, matchMaker, type Presence } from "@colyseus/core";
import { setLogger } from "@colyseus/core/Logger";
import type { WebSocket } from "ws";
import { StepwellError } from "../errors.ts";
import { type Host, noSuchRoom, notOpened } from "../room/host.ts";
import { isRoomId } from "../room/options.ts";
import { type Doorway, targetOf } from "../room/port.ts";
import { type CarrierOptions, CarrierRoom } from "./room.ts";
import type { Seat } from "./wire.ts";

export interface Backend {
  readonly presence: Presence;
  readonly driver: matchMaker.MatchMakerDriver;
  close(): void;
}

const NAME = "stepwell";
const ATTEMPTS = 3;
/** Longer than Colyseus takes to give up on a dead process and open the room itself. */
const OPENING_SECONDS = 6;
const POLL_MS = 50;
/** How long a request, or a drain, waits for Redis and the other processes. */
const MATCH_MS = 10_000;
const STOP_MS = 2000;

const within = <Result>(milliseconds: number, work: Promise<Result>) =>
  Promise.race([work, pause(milliseconds, undefined, { ref: false })]);

export class Matchmaking implements Doorway {
  readonly #host: Host;
  readonly #rooms = new Set<CarrierRoom>();
  #backend: Backend | undefined;

  readonly #savesWorld: boolean;

  /** A world has one owner, so a game that saves it has one room for each id. */
  constructor(host: Host, savesWorld: boolean) {
    this.#savesWorld = savesWorld;
    this.#host = host;
  }

  async start(shared: Backend | undefined, publicAddress: string | undefined): Promise<void> {
    const host = this.#host;
    const forward =
      (level: "info" | "warn") =>
      (...parts: unknown[]) => {
        const message = format(...parts);
        if (message) host.log(level, "colyseus", { message });
      };
    const [info, warn] = [forward("info"), forward("warn")];
    setLogger({ trace() {}, debug() {}, info, warn, error: warn });
    // Both are always given, or Colyseus would choose by the variables of its cloud.
    const presence = shared?.presence ?? new LocalPresence();
    this.#backend = shared ?? { presence, driver: new LocalDriver(), close: () => presence.shutdown() };
    await matchMaker.setup(presence, this.#backend.driver, publicAddress);
    const handler = matchMaker.defineRoomType(NAME, CarrierRoom, { host } as never).filterBy(["id"] as never);
    handler.on("dispose", (room) => this.#rooms.delete(room));
    handler.on("create", (room) => {
      this.#rooms.add(room);
      // Colyseus would tell the others a second later, and they would send it every room until then.
      void matchMaker.stats.persist(true);
    });
    await matchMaker.accept();
  }

  release(): void {
    for (const room of this.#rooms) room.release();
  }

  /** Takes this process off the lists. Its rooms have closed already. */
  async stop(): Promise<void> {
    if (!this.#backend) return;
    await within(STOP_MS, matchMaker.gracefullyShutdown());
    this.#backend.close();
  }

  seat(socket: WebSocket, request: IncomingMessage): void {
    const [path, query] = targetOf(request);
    const room = matchMaker.getLocalRoomById(path.split("/").at(-1)!);
    const refuse = () => {
      // A seat may lapse by no fault of hers, so her page may ask for another.
      this.#host.noteRefusal("no-seat");
      socket.close();
    };
    if (room instanceof CarrierRoom) room.carry(socket, request, query).catch(refuse);
    else refuse();
  }

  async matchmake(query: URLSearchParams): Promise<{ status: number; body: object }> {
    const id = query.get("id") ?? "";
    try {
      const seat = await within(MATCH_MS, this.#reserve(id, query.get("last"), query.get("token")));
      if (seat) return { status: 200, body: seat };
      this.#host.noteRefusal("no-match");
      return { status: 503, body: {} };
    } catch (error) {
      const isUnknown = error instanceof StepwellError && error.code === "no-such-room";
      const { code, message } = isUnknown ? error : this.#host.refusalFor(error, id);
      this.#host.noteRefusal(code);
      return { status: isUnknown ? 404 : 503, body: { code, message } };
    }
  }

  async #reserve(id: string, last: string | null, token: string | null): Promise<Seat | undefined> {
    const kept = last && token ? await this.#return(last, token) : undefined;
    if (kept) return kept;
    if (id !== "" && !(isRoomId(id) && this.#host.settings.openOnJoin?.(id))) throw noSuchRoom();
    const options = { id, isOnly: id !== "" || this.#savesWorld };
    let failure = "";
    for (let attempt = 0; attempt < ATTEMPTS; attempt++, await pause(POLL_MS)) {
      try {
        if (!options.isOnly) return await matchMaker.joinOrCreate(NAME, options);
        return await matchMaker.reserveSeatFor(await this.#onlyRoom(options), {});
      } catch (error) {
        failure = (error as Error).message;
        if (failure.endsWith(notOpened().message)) throw notOpened();
      }
    }
    const [, whyFull] = /^too-many-rooms: (.*)/.exec(failure) ?? [];
    if (whyFull) throw new StepwellError("too-many-rooms", whyFull);
    this.#host.log("warn", "colyseus", { message: failure });
  }

  /** Her own seat, or else another in the same room, where our token still gives her back her character. */
  async #return(roomId: string, reconnectionToken: string): Promise<Seat | undefined> {
    const listing = isRoomId(roomId) ? await matchMaker.getRoomById(roomId) : undefined;
    if (!listing) return undefined;
    const sessionId = await matchMaker
      .remoteRoomCall(roomId, "checkReconnectionToken", [reconnectionToken])
      .catch(() => null);
    if (sessionId) return { ...matchMaker.buildSeatReservation(listing, sessionId), reconnectionToken };
    // This also takes a dead process and its rooms off the lists.
    if (sessionId === null && !(await matchMaker.healthCheckProcessId(listing.processId))) return undefined;
    return matchMaker.reserveSeatFor(listing, {}).catch(() => undefined);
  }

  /** Colyseus's own lock lapses within a second, which is less than it waits for a dead process. */
  async #onlyRoom(options: CarrierOptions): Promise<IRoomCache> {
    const { presence } = matchMaker;
    const lock = `opening:${NAME}:${options.id}`;
    const find = () => matchMaker.findOneRoomAvailable(NAME, options);
    for (; matchMaker.state === matchMaker.MatchMakerState.READY; await pause(POLL_MS)) {
      const listed = await find();
      if (listed) return listed;
      // Each increment renews the lock, so those who wait only look.
      if (await presence.hget(lock, "takers")) continue;
      if ((await presence.hincrbyex(lock, "takers", 1, OPENING_SECONDS)) > 1) continue;
      try {
        return (await find()) ?? (await matchMaker.createRoom(NAME, options));
      } finally {
        await presence.hdel(lock, "takers");
      }
    }
    throw new Error("this process is shutting down");
  }
}
