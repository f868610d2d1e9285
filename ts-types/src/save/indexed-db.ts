import { checkKeys, wrongArgument } from "../errors.ts";
import type { SaveChange, SaveStore, StoredSave } from "./store.ts";

const SAVES = "saves";
const stores = new Map<string, SaveStore>();

const resultOf = <Result>(request: IDBRequest<Result>) =>
  new Promise<Result>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });

const get = (saves: IDBObjectStore, key: string) =>
  resultOf(saves.get(key) as IDBRequest<StoredSave | undefined>);

/** Saves in the browser, in the database `name`. Two games on one origin need two names. */
export function indexedDbStore(options: { readonly name?: string } = {}): SaveStore {
  checkKeys("indexedDbStore", options, ["name"]);
  const { name = "stepwell" } = options;
  if (typeof name !== "string") throw wrongArgument("indexedDbStore", "a name, as text", name);
  return stores.getOrInsertComputed(name, makeStore);
}

function makeStore(name: string): SaveStore {
  const note = `${name}:unwritten`;
  let opened: Promise<IDBDatabase> | undefined;

  async function open(): Promise<IDBDatabase> {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SAVES);
    const database = await resultOf(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      opened = undefined;
    };
    // If it did land, or another write has since, its revisions are stale and it changes nothing.
    const unwritten = JSON.parse(localStorage.getItem(note) ?? "[]") as SaveChange[];
    if (unwritten.length > 0) await commit(database, unwritten);
    localStorage.removeItem(note);
    return database;
  }

  const database = () =>
    (opened ??= open().catch((error: unknown) => {
      opened = undefined;
      throw error;
    }));

  return {
    async read(keys) {
      const saves = (await database()).transaction(SAVES).objectStore(SAVES);
      return Promise.all(keys.map((key) => get(saves, key)));
    },
    async write(changes) {
      const open = await database();
      // A page that is closing does not wait for a transaction, but localStorage is written at once.
      const isNoted = document.hidden && tryToNote(note, changes);
      const written = await commit(open, changes);
      if (isNoted) localStorage.removeItem(note);
      return written;
    },
  };
}

function tryToNote(note: string, changes: readonly SaveChange[]): boolean {
  try {
    localStorage.setItem(note, JSON.stringify(changes));
    return true;
  } catch {
    return false; // It is over the quota, and has only the transaction.
  }
}

async function commit(database: IDBDatabase, changes: readonly SaveChange[]): Promise<boolean> {
  const transaction = database.transaction(SAVES, "readwrite", { durability: "strict" });
  const saves = transaction.objectStore(SAVES);
  const present = await Promise.all(changes.map(({ key }) => get(saves, key)));
  if (changes.some(({ expected }, index) => present[index]?.revision !== expected)) return false;
  for (const { key, revision, data } of changes) saves.put({ revision, data }, key);
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => reject(transaction.error ?? new Error("the browser aborted the write"));
  });
}
