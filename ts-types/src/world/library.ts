// Lends a world the process's definitions, and runs the authors' functions in them for Rust.
import { Closure, type DefinitionKind, type Filed, library } from "../define/library.ts";
import type { Callback } from "../wasm/instance.ts";
import { blame, synchronous } from "./blame.ts";
import type { Store } from "./store.ts";

function callbackOf(store: Store, closure: Closure): Callback {
  return (slot, otherSlot) => {
    const other = otherSlot === undefined ? undefined : store.entityAt(Number(otherSlot));
    try {
      const given = synchronous(closure.place, closure.run(store.world, store.entityAt(slot), other));
      if (closure.gives === "value") store.call.reply(JSON.stringify(given));
      return closure.gives === "verdict" && given ? 1 : 0;
    } catch (error) {
      throw blame(error, closure.place);
    }
  };
}

/** Gives the callback through which Rust asks for a definition by its kind and name. */
export function lendLibrary(store: Store): number {
  // Rust asks again after a reset, and gets the same callbacks.
  const lent = new Map<Filed, string>();
  const numbered = (_: string, value: unknown) =>
    value instanceof Closure ? store.instance.register(callbackOf(store, value)) : value;
  return store.instance.register((_, question) => {
    const [kind, name] = JSON.parse(question!) as [DefinitionKind, string];
    const filed = library.get(kind)?.get(name);
    if (!filed) return;
    for (const trait of filed.traits) store.tableOf(trait);
    store.call.reply(lent.getOrInsertComputed(filed, () => JSON.stringify(filed.data, numbered)));
  });
}
