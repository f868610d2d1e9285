// The saves of a room: each player waits at its door until hers is loaded.
import { StepwellError } from "../errors.ts";
import type { Store } from "../world/store.ts";
import { Keeper } from "./keeper.ts";
import { checkSaveOptions, type SaveHost, type SaveOptions } from "./options.ts";

interface SavedRoom {
  /** Runs an export in the room's turn, and carries out what it asks. */
  run(work: () => unknown): void;
  close(reason: string): void;
  onError(error: unknown): void;
}

/** What her page is told. The room's log has the rest, which may name a path or a host. */
const CAUSES: Readonly<Record<string, string>> = {
  "save-damaged": "it is damaged",
  "save-too-new": "a later release wrote it",
  "save-migration-failed": "a migration failed",
};

export class RoomSaves extends Keeper {
  readonly #store: Store;
  readonly #room: SavedRoom;
  /** The connections that wait for a save. */
  readonly #waiting = new Set<number>();

  /** None for a room with no store. */
  static open(store: Store, given: SaveOptions | false | undefined, room: SavedRoom): RoomSaves | undefined {
    const options = checkSaveOptions(given);
    if (!options.store) return undefined;
    const saves = new RoomSaves(store, options, room);
    void saves.open();
    return saves;
  }

  private constructor(store: Store, options: SaveOptions, room: SavedRoom) {
    const { world = "", everySeconds = 10, takeoverSeconds = 5 } = options;
    const host: SaveHost = {
      expects: (player) => store.call.roomSeats(player),
      handOver: (player) => room.run(() => store.call.roomHandOver(player)),
      stop(error) {
        room.close("its saves are refused, or were opened elsewhere");
        room.onError(error);
      },
      report: (error) => room.onError(error),
    };
    super(store, { ...options, store: options.store!, world, everySeconds, takeoverSeconds }, host);
    this.#store = store;
    this.#room = room;
    store.world.always("step", () => this.#waiting.forEach((id) => store.call.roomProlong(id)));
  }

  /** Seats an authenticated connection once her save is loaded, or turns it away. */
  async vouch(id: number, player: string): Promise<void> {
    const { call, world } = this.#store;
    this.#waiting.add(id);
    try {
      await this.ready;
      await this.admit(player);
      this.#room.run(() => call.roomVouch(id, true, player));
    } catch (error) {
      if (world.destroyed) return;
      const code = error instanceof StepwellError ? error.code : "";
      this.#room.run(() => call.roomRefuseSave(id, code === "save-unavailable", CAUSES[code] ?? ""));
      this.#room.onError(error);
    } finally {
      this.#waiting.delete(id);
    }
  }
}
