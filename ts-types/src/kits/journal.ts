// Changes to a game's files that can be cut off at any moment.
//
// Each new file is written aside, then renamed into place. So a file is whole, and has been replaced exactly if
// its copy aside is gone: the next run knows which to leave, whatever the author has done to them since.
import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "../bundled/zod.ts";
import { StepwellError } from "../errors.ts";
import { placeIn, readIn } from "./folder.ts";
import { FORMAT, formatStored, mapOf, Name, parseStored, Path, Version } from "./shapes.ts";

const ASIDE = ".stepwell-update";
const JOURNAL = `${ASIDE}/journal.json`;
const OWNER = `${ASIDE}/process`;

const Job = z.strictObject({
  /** The version that each kit is going to. */
  versions: mapOf(Name, Version),
  /** The kits that src/game.ts is to list. */
  listed: z.array(Name),
  /** The files that an earlier run has already brought there. */
  done: z.array(Path),
});
const Journal = Job.extend({ format: z.literal(FORMAT), aside: mapOf(Path, z.uuid()) });

export type Job = z.infer<typeof Job>;
/** By path, in the order of writing. `undefined` deletes. */
export type Writes = Map<string, Buffer | undefined>;

export function interruptedJob(folder: string): Job | undefined {
  const bytes = readIn(folder, JOURNAL);
  if (!bytes) return undefined;
  const fix = `delete ${ASIDE}, and run the command again`;
  const { versions, listed, done, aside } = parseStored(Journal, {
    source: JOURNAL,
    bytes,
    code: "bad-journal",
    fix,
  });
  const moved = aside.keys().filter((path) => !existsSync(join(folder, ASIDE, aside.get(path)!)));
  return { versions, listed, done: [...done, ...moved] };
}

function putAside(folder: string, path: string, bytes: Buffer | string): string {
  const [name, target] = [randomUUID(), placeIn(folder, path)];
  const file = join(folder, ASIDE, name);
  writeFileSync(file, bytes, { flag: "wx", flush: true });
  if (existsSync(target)) chmodSync(file, statSync(target).mode);
  return name;
}

function moveIn(folder: string, name: string, path: string): void {
  const target = placeIn(folder, path);
  mkdirSync(dirname(target), { recursive: true });
  renameSync(join(folder, ASIDE, name), target);
}

/** Makes the writes. If they belong to a `job`, it is on record until they are all made. */
export function commit(folder: string, writes: Writes, job?: Job): void {
  const aside = new Map<string, string>();
  for (const [path, bytes] of writes) if (bytes) aside.set(path, putAside(folder, path, bytes));
  if (job) moveIn(folder, putAside(folder, JOURNAL, formatStored({ ...job, aside })), JOURNAL);
  for (const [path, bytes] of writes) {
    if (bytes) moveIn(folder, aside.get(path)!, path);
    else rmSync(placeIn(folder, path));
  }
  if (job) rmSync(join(folder, JOURNAL));
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function claim(folder: string): void {
  const owner = placeIn(folder, OWNER);
  const other = readIn(folder, OWNER)?.toString();
  if (other !== undefined && !isRunning(Number(other))) rmSync(owner, { force: true });
  mkdirSync(dirname(owner), { recursive: true });
  try {
    writeFileSync(owner, String(process.pid), { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const message = `another stepwell command is changing this game: wait for it, or delete ${OWNER} if none is running`;
    throw new StepwellError("game-busy", message);
  }
}

let queue: Promise<unknown> = Promise.resolve();

/** Runs `change` while no other command changes the game. Only it may call `commit`. */
export function changeGame<Result>(folder: string, change: () => Result | Promise<Result>): Promise<Result> {
  const result = queue.then(async () => {
    claim(folder);
    try {
      return await change();
    } finally {
      rmSync(join(folder, existsSync(join(folder, JOURNAL)) ? OWNER : ASIDE), {
        recursive: true,
        force: true,
      });
    }
  });
  queue = result.catch(() => {});
  return result;
}
