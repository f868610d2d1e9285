import type { SaveStore, StoredSave } from "./store.ts";

/** Saves that last as long as this object, for tests. */
export function memoryStore(): SaveStore {
  const saves = new Map<string, StoredSave>();
  return {
    read: (keys) => Promise.resolve(keys.map((key) => saves.get(key))),
    write(changes) {
      const isCurrent = changes.every(({ key, expected }) => saves.get(key)?.revision === expected);
      if (isCurrent) for (const { key, revision, data } of changes) saves.set(key, { revision, data });
      return Promise.resolve(isCurrent);
    },
  };
}
