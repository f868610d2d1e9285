// Which of a game's kits are behind the registry.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { StepwellError } from "../errors.ts";
import { nearestProject } from "./folder.ts";
import { formatLock, type Lock, readLock } from "./lock.ts";
import { hashFile } from "./merge.ts";
import { Registry } from "./registry.ts";
import { isUrl, registryOf } from "./source.ts";

const CACHE = "node_modules/.cache/stepwell/kits-behind.json";
const HOUR_MS = 3_600_000;
/** A command does not wait long for news that it can do without. */
const TIMEOUT_MS = { fresh: 15_000, notice: 2000 };

export interface KitBehind {
  readonly name: string;
  readonly version: number;
  readonly latest: number;
  /** Those that the newest version adds, changes or drops. */
  readonly files: string[];
  /** The changelog of each version since. */
  readonly changes: string[];
}

interface Cached {
  readonly key: string;
  readonly until: number;
  readonly behind: KitBehind[];
}

async function compare(lock: Lock, registry: Registry): Promise<KitBehind[]> {
  const behind: KitBehind[] = [];
  for (const [name, { version, files: copied }] of lock) {
    const since = registry.index.kits.get(name)?.slice(version) ?? [];
    const newest = since.at(-1);
    if (!newest) continue;
    const now = await registry.readKit(name, newest);
    const files = [...new Set([...now.keys(), ...copied.keys()])].filter(
      (path) => !now.has(path) || hashFile(now.get(path)!) !== copied.get(path),
    );
    behind.push({
      name,
      version,
      latest: newest.version,
      files,
      changes: since.map(({ changelog }) => changelog),
    });
  }
  return behind;
}

/** A cache that cannot be read or written only costs a request. */
function tryCache<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

/** Gives none offline. A URL's answer is kept for a day, and its silence for an hour, unless `fresh` is asked. */
export async function findKitsBehind(folder: string, { fresh = false } = {}): Promise<KitBehind[]> {
  const lock = readLock(folder);
  if (lock.size === 0) return [];
  const location = registryOf(folder);
  const [file, key] = [join(folder, CACHE), hash("sha256", location + formatLock(lock).toString())];
  const cached = fresh ? undefined : tryCache(() => JSON.parse(readFileSync(file, "utf8")) as Cached);
  if (cached?.key === key && Date.now() < cached.until) return cached.behind;

  const behind = await Registry.open(location, TIMEOUT_MS[fresh ? "fresh" : "notice"])
    .then((registry) => compare(lock, registry))
    .catch((error: unknown) => {
      if (error instanceof StepwellError && error.code === "registry-offline") return undefined;
      throw error;
    });
  if (isUrl(location) && existsSync(join(folder, "node_modules"))) {
    const entry: Cached = { key, until: Date.now() + (behind ? 24 : 1) * HOUR_MS, behind: behind ?? [] };
    tryCache(() => {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, JSON.stringify(entry));
    });
  }
  return behind ?? [];
}

export function describeKitsBehind(kits: readonly KitBehind[]): string {
  const each = kits.map(
    ({ name, version, latest, files }) =>
      `${name} ${version} → ${latest} (${files.join(", ") || "its manifest"})`,
  );
  return `Kits that are behind: ${each.join("; ")}. Run \`stepwell update kits\`.`;
}

/** The line that a command prints as it starts in `start`, if any. It never throws. */
export async function kitsNotice(start: string): Promise<string | undefined> {
  try {
    const behind = await findKitsBehind(nearestProject(start) ?? start);
    return behind.length > 0 ? describeKitsBehind(behind) : undefined;
  } catch (error) {
    return `The kits were not checked for updates: ${(error as Error).message}`;
  }
}
