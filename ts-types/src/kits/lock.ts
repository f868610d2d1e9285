// The lock: which version of each kit a game copied, and which files are that kit's.
import { z } from "../bundled/zod.ts";
import { StepwellError } from "../errors.ts";
import { readIn } from "./folder.ts";
import { FORMAT, formatStored, KitPath, mapOf, Name, parseStored, Version } from "./shapes.ts";

export const LOCK_FILE = "stepwell-lock.json";
const [code, fix] = ["bad-lock", "correct it, or restore it from version control"];

const Hash = z.hash("sha256").transform((hash) => hash.toLowerCase());
const Copy = z.strictObject({ version: Version, files: mapOf(KitPath, Hash) });
/** `merging` is a version whose changes are in the files, with conflicts. It becomes the base once they are gone. */
const Entry = Copy.extend({ merging: Copy.optional() });
const Stored = z.strictObject({ format: z.literal(FORMAT), kits: mapOf(Name, Entry) });

export type Lock = Map<string, z.infer<typeof Entry>>;

export interface Owner {
  readonly kit: string;
  readonly version: number;
  readonly hash: string;
}

export function readLock(folder: string): Lock {
  const bytes = readIn(folder, LOCK_FILE);
  return bytes ? parseStored(Stored, { source: LOCK_FILE, bytes, code, fix }).kits : new Map();
}

export const formatLock = (kits: Lock): Buffer => Buffer.from(formatStored({ kits }));

/** By path. */
export function ownersIn(lock: Lock): Map<string, Owner> {
  const owners = new Map<string, Owner>();
  for (const [kit, entry] of lock) {
    const { version, files } = entry.merging ?? entry;
    for (const [path, hash] of files) {
      const other = owners.get(path)?.kit;
      if (other)
        throw new StepwellError(code, `${LOCK_FILE} gives ${path} to both ${other} and ${kit}: ${fix}`);
      owners.set(path, { kit, version, hash });
    }
  }
  return owners;
}
