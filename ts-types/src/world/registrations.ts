import type { Disposer } from "../define/plugin.ts";
import type { Store } from "./store.ts";

/** The disposer of what Rust registered under `number`. It lets go of the registration's `callback` too. */
export const disposerOf = (store: Store, number: number, callback?: number): Disposer =>
  store.world.subscribed(() => {
    store.call.unregister(number);
    if (callback !== undefined) store.instance.release(callback);
  });
