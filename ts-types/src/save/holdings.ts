// The saves that one world owns: how each is loaded, and let go of.
import type { SaveScope } from "../define/save.ts";
import { StepwellError } from "../errors.ts";
import { takeResources } from "../world/resources.ts";
import type { Store } from "../world/store.ts";
import { Claim } from "./claim.ts";
import { type Declared, messageOf, openSave } from "./format.ts";
import type { SaveSettings } from "./options.ts";

export interface Holding {
  /** `null` for the world's. */
  readonly player: string | null;
  /** For messages. */
  readonly whose: string;
  readonly claim: Claim;
  readonly carried: readonly string[];
  /** Counts her arrivals, so that one who has come back since a capture is not let go with it. */
  arrivals: number;
  /** Once it is set, she comes back only by a new claim. */
  isLeaving: boolean;
  readonly ended: PromiseWithResolvers<void>;
}

export const takenOver = ({ whose }: Holding): StepwellError =>
  new StepwellError("save-taken-over", `${whose} has been opened in another room or tab: go on there`);

export class Holdings {
  readonly byPlayer = new Map<string | null, Holding>();
  /** The world has ended, so a load that is under way is given back. */
  isClosed = false;

  readonly #store: Store;
  readonly #settings: SaveSettings;
  readonly #keys: [key: string, version: number, scope: SaveScope][];

  constructor(store: Store, settings: SaveSettings) {
    this.#store = store;
    this.#settings = settings;
    this.#keys = JSON.parse(store.call.keepSaves(settings.world)) as [string, number, SaveScope][];
  }

  /** With each plugin's present functions, which a hot reload may have swapped. */
  get declared(): Map<string, Declared> {
    const { plugins } = this.#store.world;
    const saveOf = (key: string) => plugins.find(({ name, save }) => (save?.key ?? name) === key)?.save;
    return new Map(this.#keys.map(([key, version, scope]) => [key, { version, scope, save: saveOf(key) }]));
  }

  /** Claims a player's save, or the world's, and hands it to the engine. */
  async load(player: string | null, onAsked: (holding: Holding) => void): Promise<void> {
    const { store, world, takeoverSeconds } = this.#settings;
    const [scope, name] = player === null ? (["world", world] as const) : (["player", player] as const);
    const [key, whose] = [
      `${scope}/${encodeURIComponent(name)}`,
      `the save of the ${scope} ${JSON.stringify(name)}`,
    ];
    const checkOpen = () => {
      if (this.isClosed)
        throw new StepwellError("world-destroyed", `the world ended before ${whose} was loaded`);
    };
    const open = (data: string) => {
      checkOpen();
      return openSave(data, whose, scope, this.declared);
    };
    const [claim, { sections, carried }] = await Claim.take(store, key, takeoverSeconds * 1000, open).catch(
      (cause: unknown) => {
        if (cause instanceof StepwellError) throw cause;
        throw new StepwellError(
          "save-unavailable",
          `the store failed to load ${whose}: ${messageOf(cause)}`,
          { cause },
        );
      },
    );
    const holding = {
      player,
      whose,
      claim,
      carried,
      arrivals: 0,
      isLeaving: false,
      ended: Promise.withResolvers<void>(),
    };
    try {
      checkOpen();
      takeResources(this.#store);
      if (player === null) this.#store.call.restoreWorldSave(sections);
      else this.#store.call.offerSave(player, sections);
    } catch (error) {
      await this.giveBack(holding);
      throw error;
    }
    this.byPlayer.set(player, holding);
    claim.onAsked(() => onAsked(holding));
  }

  /** Lets a save go as the store has it. If that fails, its next owner waits for the takeover. */
  async giveBack(holding: Holding): Promise<void> {
    const { claim } = holding;
    await this.#settings.store.write([claim.change(claim.data, true)]).catch(() => {});
    this.end(holding);
  }

  end({ player, claim, ended }: Holding): void {
    claim.end();
    this.byPlayer.delete(player);
    ended.resolve();
    if (player !== null && !this.#store.world.destroyed) this.#store.call.forgetSave(player);
  }
}
