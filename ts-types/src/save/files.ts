// Saves as files, one for each key: a line that names its key and revision, then its data.
//
// A write fills the folder `staged`, and commits by renaming that to `committed`. Its files then move into
// place, and whoever next takes the lock finishes a move that a crash cut short.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, readdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { StepwellError, wrongArgument } from "../errors.ts";
import type { SaveChange, SaveStore, StoredSave } from "./store.ts";

const LOCK_WAIT_MS = 30_000;
const SQLITE_BUSY = 5;
const stores = new Map<string, SaveStore>();

/** Saves in a folder of this machine, which it makes at the first write. Several processes may share it. */
export function fileStore(folder: string): SaveStore {
  if (typeof folder !== "string" || folder === "")
    throw wrongArgument("fileStore", "a folder's path", folder);
  return stores.getOrInsertComputed(resolve(folder), makeStore);
}

/** The hash tells keys apart on any file system. The rest is for people. */
const fileName = (key: string) =>
  `${key.slice(0, 48).replaceAll(/[^a-z\d]/gi, "-")}-${hash("sha256", key).slice(0, 32)}.save`;

function makeStore(folder: string): SaveStore {
  const [staged, committed] = [join(folder, "staged"), join(folder, "committed")];
  let queue: Promise<unknown> = Promise.resolve();

  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  async function finishMove(): Promise<void> {
    if (!existsSync(committed)) return;
    for (const name of await readdir(committed)) await rename(join(committed, name), join(folder, name));
    await flush(folder);
    await rmdir(committed);
  }

  async function readAll(keys: readonly string[]) {
    await finishMove();
    return Promise.all(keys.map((key) => readSave(join(folder, fileName(key)))));
  }

  async function write(changes: readonly SaveChange[]): Promise<boolean> {
    const made = await mkdir(folder, { recursive: true, mode: 0o700 });
    for (let at = folder; made && at.length >= made.length; at = dirname(at)) await flush(dirname(at));
    using _ = await lock(folder);
    const present = await readAll(changes.map(({ key }) => key));
    if (changes.some(({ expected }, index) => present[index]?.revision !== expected)) return false;
    await rm(staged, { recursive: true, force: true });
    await mkdir(staged);
    const written = changes.map(({ key, revision, data }) =>
      writeFile(join(staged, fileName(key)), `${JSON.stringify({ key, revision })}\n${data}`, {
        flush: true,
      }),
    );
    await Promise.allSettled(written); // None may outlive the lock.
    await Promise.all(written);
    await flush(staged);
    await rename(staged, committed);
    await flush(folder);
    await finishMove();
    return true;
  }

  return {
    read: (keys) =>
      inTurn(async () => {
        if (!existsSync(folder)) return keys.map(() => undefined);
        using _ = await lock(folder);
        return await readAll(keys);
      }),
    write: (changes) => inTurn(() => write(changes)),
  };
}

/** Node has no file lock but SQLite's, which the system frees however its process ends. */
async function lock(folder: string): Promise<Disposable> {
  const database = new DatabaseSync(join(folder, "lock"));
  for (const deadline = performance.now() + LOCK_WAIT_MS; ; await sleep(2 + Math.random() * 8)) {
    try {
      database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
      return database;
    } catch (error) {
      if ((error as { errcode?: number }).errcode === SQLITE_BUSY && performance.now() < deadline) continue;
      database.close();
      throw error;
    }
  }
}

async function flush(folder: string): Promise<void> {
  if (process.platform === "win32") return; // It cannot open a folder, and journals renames itself.
  await using handle = await open(folder);
  await handle.sync();
}

async function readSave(file: string): Promise<StoredSave | undefined> {
  let bytes;
  try {
    bytes = await readFile(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes).trimStart();
    const end = text.indexOf("\n");
    const { revision } = JSON.parse(text.slice(0, end)) as Partial<StoredSave>;
    if (typeof revision !== "string") throw new Error("its first line names no revision");
    return { revision, data: text.slice(end + 1) };
  } catch (cause) {
    const message = `${file} is damaged, and is left as it is (${(cause as Error).message})`;
    throw new StepwellError("save-damaged", `${message}: put back a copy, or move it away`, { cause });
  }
}
