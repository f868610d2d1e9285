// A game with no room keeps its progress in the browser.
import { indexedDbStore } from "../save/indexed-db.ts";
import type { SoloSaveOptions } from "../save/options.ts";
import { keepAlone, soloSettings } from "../save/solo.ts";
import { storeOf } from "../world/world.ts";
import { asError, type Session } from "./session.ts";

export interface SavingOptions {
  /** With no room, where and how often it saves: in IndexedDB, unless given. A room keeps its own saves. */
  readonly save?: SoloSaveOptions | false;
  readonly onError?: (error: Error) => void;
}

/** Runs `build`. If the game is saved, the session is `ready` once its saves are restored around that. */
export function buildAndRestore(session: Session, options: SavingOptions, build: () => void): void {
  const { save, onError = console.error } = options;
  const settings = soloSettings(save, globalThis.indexedDB && indexedDbStore());
  if (!settings) return build();
  const stop = (error: unknown) => {
    session.error = asError(error);
    session.notify();
  };
  const [keeper, ready] = keepAlone(
    session.world,
    settings,
    { stop, report: (error) => onError(asError(error)) },
    build,
  );
  session.ready = ready.then(() => void (session.ready = undefined));

  // It is the last event that a closing page can count on.
  const hurry = () => document.hidden && keeper.hurry();
  document.addEventListener("visibilitychange", hurry);
  storeOf("save", session.world).world.always("destroy", () =>
    document.removeEventListener("visibilitychange", hurry),
  );
}
