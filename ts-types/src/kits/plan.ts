// What moving kits to other versions does to each file. It goes by path, so a file may pass from kit to kit.
import { StepwellError } from "../errors.ts";
import { readIn } from "./folder.ts";
import { checkClosure } from "./imports.ts";
import type { Job, Writes } from "./journal.ts";
import { type Lock, type Owner, ownersIn } from "./lock.ts";
import { hasConflict, hashFile, isBinary, mergeFile, replacing } from "./merge.ts";
import type { Registry } from "./registry.ts";
import type { Outcome, Report } from "./report.ts";

interface Incoming extends Owner {
  readonly bytes: Buffer;
}

/** A path as the lock has it, with the copied file if that has changed, and as the new version has it. */
export interface Change {
  before?: Owner;
  base?: Buffer;
  after?: Incoming;
}

/** Reads all that the job needs from the registry. */
export async function fetchChanges(
  registry: Registry,
  lock: Lock,
  { versions }: Job,
): Promise<Map<string, Change>> {
  const owners = ownersIn(lock);
  const changes = new Map<string, Change>();
  for (const [path, before] of owners) if (versions.has(before.kit)) changes.set(path, { before });
  const staying = new Map(
    owners
      .entries()
      .filter(([path]) => !changes.has(path))
      .map(([path, { kit }]) => [path.toLowerCase(), kit]),
  );

  for (const [kit, version] of versions) {
    const manifest = registry.kit(kit, version);
    const files = await registry.readKit(kit, manifest);
    const required = registry.withRequired(manifest.kits).flatMap((name) => registry.kit(name).files);
    checkClosure(kit, files, new Set([...manifest.files, ...required]));
    for (const [path, bytes] of files) {
      const other = staying.get(path.toLowerCase());
      if (other) {
        const message = `${kit} carries ${path}, which in this game belongs to ${other}: run \`stepwell update kits\` first, in case ${other} has given it up`;
        throw new StepwellError("path-owned", message);
      }
      const change = changes.getOrInsert(path, {});
      const { before } = change;
      change.after = { kit, version, bytes, hash: hashFile(bytes) };
      if (before && before.hash !== change.after.hash)
        change.base = await registry.read(`kits/${before.kit}/${before.version}/${path}`);
    }
  }
  return changes;
}

function merged(
  path: string,
  ours: Buffer,
  before: Owner,
  base: Buffer | undefined,
  after: Incoming,
): Buffer {
  const fix = `move your file away, run the command again, and copy your edits into the registry's kits/${after.kit}/${after.version}/${path}`;
  if (!base || hashFile(base) !== before.hash) {
    const message = `${path} cannot be merged, because version ${before.version} of ${before.kit} in the registry is not the one that this game copied: use the registry that it came from, or ${fix}`;
    throw new StepwellError("base-missing", message);
  }
  if ([ours, base, after.bytes].some(isBinary)) {
    const message = `you and ${after.kit} both changed ${path}, which is not UTF-8 text: save it as that, or ${fix}`;
    throw new StepwellError("binary-conflict", message);
  }
  return mergeFile(ours, base, after.bytes, [
    `${before.kit} ${before.version}`,
    `${after.kit} ${after.version}`,
  ]);
}

function decide(
  path: string,
  ours: Buffer | undefined,
  { before, base, after }: Change,
): [Outcome?, Buffer?] {
  const hash = ours && hashFile(ours);
  if (!after) return ours ? [hash === before?.hash ? "removed" : "kept"] : [];
  if (after.hash === hash || after.hash === before?.hash) return [];
  if (!ours) return before ? ["still-deleted"] : ["added", after.bytes];
  if (!before) {
    const message = `${after.kit} carries ${path}, and the game has a different file there: rename yours, and run the command again`;
    throw new StepwellError("path-taken", message);
  }
  if (hash === before.hash) return ["updated", replacing(ours, after.bytes)];
  const bytes = merged(path, ours, before, base, after);
  return [hasConflict(bytes) ? "conflict" : "merged", bytes];
}

/** The writes that make the changes, and the lock after them. It throws rather than lose an edit. */
export function planFiles(folder: string, lock: Lock, job: Job, changes: ReadonlyMap<string, Change>) {
  const writes: Writes = new Map();
  const files: Report["files"] = [];
  const conflicted = new Set<string>();
  const removed = new Map<string, Buffer | undefined>();
  for (const [path, change] of changes) {
    const found = readIn(folder, path);
    // Where case does not count, a file that the kit renames by case alone is found under its new name too.
    const twin = removed.get(path.toLowerCase());
    const ours = twin && found?.equals(twin) ? undefined : found;
    const resumed: Outcome = hasConflict(ours) ? "conflict" : change.before ? "updated" : "added";
    const [outcome, bytes] = job.done.includes(path) ? [resumed] : decide(path, ours, change);
    if (bytes || outcome === "removed") writes.set(path, bytes);
    if (outcome === "removed") removed.set(path.toLowerCase(), ours);
    if (outcome) files.push({ path, outcome });
    if (outcome === "conflict") conflicted.add(change.after!.kit);
  }

  const next = new Map(lock);
  for (const [kit, version] of job.versions) {
    const own = changes.entries().filter(([, { after }]) => after?.kit === kit);
    const copy = { version, files: new Map(own.map(([path, { after }]) => [path, after!.hash])) };
    const base = lock.get(kit) ?? { version, files: new Map() };
    next.set(kit, conflicted.has(kit) ? { ...base, merging: copy } : copy);
  }
  return { writes, files, lock: next };
}
