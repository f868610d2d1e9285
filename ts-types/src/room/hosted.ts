// One room and its connections, on any transport and any clock.
import type { PluginList } from "../define/plugin.ts";
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type { RoomOptions as RoomLimits } from "../generated/bindings.ts";
import { takeInDefinitions } from "../page/definitions.ts";
import { NO_SAVES } from "../save/keeper.ts";
import type { SaveOptions, Saves } from "../save/options.ts";
import { RoomSaves } from "../save/room.ts";
import type { Frame, Transport } from "../transport/transport.ts";
import { buildScene, createWorld, type Recorder } from "../world/create.ts";
import type { Entity } from "../world/entity.ts";
import { toJson } from "../world/json.ts";
import type { Store } from "../world/store.ts";
import { GameWorld, slotOf, type World } from "../world/world.ts";

type Verdict = string | undefined | null | false;

export interface RoomOptions<Context = unknown> extends Readonly<Partial<RoomLimits>> {
  readonly plugins?: PluginList;
  /** Spawns the level. Every page runs it too. */
  readonly build?: (world: World) => void;
  /** Without one, the room is seeded securely. */
  readonly seed?: number;
  /** From `createRecorder`, in `stepwell/recording`. */
  readonly record?: Recorder;
  /** Gives the id of the player with these credentials, or nothing to refuse her. */
  readonly authenticate?: (credentials: string, context: Context) => Verdict | Promise<Verdict>;
  /** Where and how often it saves the world, and the players that `authenticate` names. */
  readonly save?: SaveOptions | false;
  /** Whether the page of `viewer` gets `entity`. It is asked on each send, for what is within `viewDistance`. */
  readonly canSee?: (viewer: Entity, entity: Entity) => boolean;
}

const LIMITS = Object.keys({
  buildId: true,
  maxPlayers: true,
  maxWaiting: true,
  sendRate: true,
  graceSeconds: true,
  helloSeconds: true,
  silenceSeconds: true,
  viewDistance: true,
  viewMargin: true,
  explain: true,
} satisfies Record<keyof RoomLimits, true>) as (keyof RoomLimits)[];

export const ROOM_OPTIONS = [
  "plugins",
  "build",
  "seed",
  "record",
  "authenticate",
  "save",
  "canSee",
  ...LIMITS,
];

export interface Room {
  /** The judge's world. Only the room steps it. */
  readonly world: World;
  readonly saves: Saves;
  /** Removes a player and her character. Her page gets the reason, and does not reconnect. */
  kick(character: Entity, reason?: string): void;
  /** Sends the last state, tells every page why, and destroys the world. */
  close(reason?: string): void;
}

/** A connection, as its host feeds it to the room. */
export interface Guest {
  receive(frame: Uint8Array): void;
  /** Its transport has closed. */
  disconnect(): void;
  readonly character: Entity | undefined;
}

/** A room that its host connects and steps. */
export interface DrivenRoom<Context> extends Room {
  /** Whether nobody is connected or waited for. */
  readonly isEmpty: boolean;
  /** Takes on a connection. `context` goes to `authenticate`. */
  accept(transport: Transport, context: Context): Guest;
  /** Steps one tick. Call it 60 times a second. */
  step(): void;
  /** Sends what has changed at once. `step` does so at the send rate. */
  send(): void;
}

/** Makes a room for a transport and a clock of your own. The engine must be loaded. */
export function hostRoom<Context = void>(
  options: RoomOptions<Context> = {},
  onError: (error: unknown) => void = console.error,
): DrivenRoom<Context> {
  checkKeys("hostRoom", options, ROOM_OPTIONS);
  return new HostedRoom(options, onError);
}

/** What a host's metrics read. Rooms may share one. */
export class Tally {
  corrections = 0;
  refusedCommands = 0;
}

export interface HostedGuest extends Guest {
  /**
   * As `receive`, but it may keep the frame until the next step, which is when the frame counts. Among many
   * rooms, each visit to one finds its memory out of the cache.
   */
  post(frame: Uint8Array): void;
}

const [MOST_POSTED, LARGEST_POSTED] = [256, 256];

interface Connection<Context> {
  readonly transport: Transport;
  readonly context: Context;
  /** Hears the code with which the room is about to close it. */
  readonly onDismissal?: (code: string) => void;
}

const OUTPUT = { frame: 0, close: 1, authenticate: 2 };

export class HostedRoom<Context> implements DrivenRoom<Context> {
  readonly world: GameWorld;
  /** Those who are connected. */
  playerCount = 0;
  tally = new Tally();
  readonly keeper: RoomSaves | undefined;
  readonly #store: Store;
  readonly #authenticate: RoomOptions<Context>["authenticate"];
  readonly #onError: (error: unknown) => void;
  readonly #guests = new Map<number, Connection<Context>>();
  /** What was asked of the room while it was busy. */
  readonly #waiting: (() => void)[] = [];
  /** Frames that are read before the next thing that the room does. */
  readonly #posted: [id: number, frame: Uint8Array][] = [];
  #busy = false;

  /** `onError` gets what the game's own code throws. The room goes on, unless the engine has crashed. */
  constructor(options: RoomOptions<Context>, onError: (error: unknown) => void) {
    const { plugins = [], build, seed, authenticate, canSee } = options;
    for (const [name, hook] of Object.entries({ build, authenticate, canSee })) {
      if (hook !== undefined && typeof hook !== "function") throw wrongArgument(name, "a function", hook);
    }
    this.world = createWorld(plugins, {
      side: "room",
      seed,
      record: options.record,
      buildId: options.buildId,
    });
    const store = (this.#store = GameWorld.storeOf(this.world));
    this.#authenticate = authenticate;
    this.#onError = onError;
    const rule =
      canSee &&
      store.instance.register((slot) => {
        const sees: unknown = canSee(store.entityAt(store.memory.answer[0]), store.entityAt(slot));
        if (typeof sees !== "boolean") throw wrongArgument("The result of canSee", "true or false", sees);
        return Number(sees);
      });
    try {
      if (build) buildScene(this.world, build);
      takeInDefinitions(store);
      const limits = LIMITS.filter((name) => options[name] !== undefined).map((name) => [
        name,
        options[name],
      ]);
      const secret = crypto.getRandomValues(new Uint8Array(32));
      store.call.openRoom(
        toJson(store, Object.fromEntries(limits)),
        secret,
        authenticate !== undefined,
        rule,
      );
      const [run, close] = [this.#run.bind(this), this.close.bind(this)];
      this.keeper = RoomSaves.open(store, options.save, { run, close, onError });
    } catch (error) {
      this.world.destroy();
      throw error;
    }
  }

  get saves(): Saves {
    return this.keeper ?? NO_SAVES;
  }

  get isEmpty(): boolean {
    return this.world.destroyed || this.#store.call.roomIsEmpty();
  }

  accept(transport: Transport, context: Context, onDismissal?: (code: string) => void): HostedGuest {
    const { call } = this.#store;
    const store = this.#store;
    const id = call.roomConnect();
    this.#run(() => this.#guests.set(id, { transport, context, onDismissal }));
    return {
      receive: (frame) => this.#run(() => call.roomReceive(id, frame)),
      post: (frame) => {
        const count = this.#posted.push([id, frame]);
        if (count >= MOST_POSTED || frame.length > LARGEST_POSTED) this.#run(() => {});
      },
      disconnect: () => this.#run(() => this.#guests.delete(id) && call.roomDisconnect(id)),
      get character() {
        return store.entityOrNone(call.roomCharacterOn(id));
      },
    };
  }

  step(): void {
    if (this.keeper?.isReady === false) return;
    this.#run(() => this.world.advance(this.#store.call.roomStep));
  }

  send(): void {
    this.#run(this.#store.call.roomSend);
  }

  kick(character: Entity, reason = ""): void {
    slotOf("kick", character, this.#store);
    if (typeof reason !== "string") throw wrongArgument("kick", "a reason, as text", reason);
    this.#run(
      () => character.isAlive() && this.#store.call.roomRemovePlayer(slotOf("kick", character), reason),
    );
  }

  close(reason = ""): void {
    if (typeof reason !== "string") throw wrongArgument("close", "a reason, as text", reason);
    try {
      this.#run(() => this.#store.call.closeRoom(reason));
    } finally {
      this.#run(() => this.world.destroy());
    }
  }

  /** Runs one thing at a time, so that a system may kick a player, and carries out what the room asks. */
  #run(work: () => unknown): void {
    this.#waiting.push(work);
    if (this.#busy) return;
    this.#busy = true;
    const errors: unknown[] = [];
    const attempt = (part: () => unknown) => {
      try {
        if (!this.world.destroyed) part();
      } catch (error) {
        errors.push(error);
      }
    };
    for (const [id, frame] of this.#posted.splice(0)) attempt(() => this.#store.call.roomReceive(id, frame));
    for (let next; (next = this.#waiting.shift());) {
      attempt(next);
      attempt(() => this.#carryOut());
    }
    this.#busy = false;
    if (this.world.destroyed) this.#abandon(errors[0]);
    for (const error of errors) this.#onError(error);
  }

  #carryOut(): void {
    const { call, memory } = this.#store;
    call.roomTakeOutput();
    const [address, size] = [memory.answer[0], memory.answer[1]];
    this.playerCount = memory.answer[2];
    this.tally.corrections += memory.answer[3];
    this.tally.refusedCommands += memory.answer[4];
    if (size === 0) return;
    const output: Frame = new Uint8Array(memory.buffer, address, size).slice();
    const words = new DataView(output.buffer);
    for (let at = 0; at < size;) {
      const [kind, id, start] = [words.getUint32(at, true), words.getUint32(at + 4, true), at + 12];
      at = start + words.getUint32(at + 8, true);
      const guest = this.#guests.get(id);
      if (!guest) continue;
      const bytes = output.subarray(start, at);
      if (kind === OUTPUT.frame) guest.transport.send(bytes);
      else if (kind === OUTPUT.close) {
        this.#guests.delete(id);
        guest.onDismissal?.(new TextDecoder().decode(bytes));
        guest.transport.close();
      } else this.#vet(id, new TextDecoder().decode(bytes), guest.context);
    }
  }

  #vet(id: number, credentials: string, context: Context): void {
    const answer = (verdict: unknown) => {
      const accepted = typeof verdict === "string" && verdict !== "";
      if (accepted && this.keeper) return void this.keeper.vouch(id, verdict);
      this.#run(() => {
        this.#store.call.roomVouch(id, accepted, accepted ? verdict : "");
        if (verdict && !accepted)
          throw wrongArgument("The result of authenticate", "a player's id, as text", verdict);
      });
    };
    // What it throws may hold a secret, so the page hears only that it was refused.
    const fail = (error: unknown) => {
      answer(undefined);
      this.#run(() => {
        throw error;
      });
    };
    try {
      const verdict = this.#authenticate!(credentials, context);
      if (verdict instanceof Promise) verdict.then(answer, fail);
      else answer(verdict);
    } catch (error) {
      fail(error);
    }
  }

  /** The engine can no longer speak for itself. */
  #abandon(cause: unknown): void {
    this.keeper?.finish();
    const crashed = cause instanceof StepwellError && cause.code === "world-crashed";
    const error = crashed
      ? new StepwellError("room-crashed", cause.message)
      : new StepwellError("room-closed", "the room has closed");
    for (const { transport } of this.#guests.values()) transport.close(error);
    this.#guests.clear();
  }
}
