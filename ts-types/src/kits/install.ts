// Adding a kit and updating kits, which are one path.
import { StepwellError } from "../errors.ts";
import { GAME_FILE, readIn } from "./folder.ts";
import { changeGame, commit, interruptedJob, type Job } from "./journal.ts";
import { formatLock, type Lock, LOCK_FILE, readLock } from "./lock.ts";
import { hasConflict, replacing } from "./merge.ts";
import { fetchChanges, planFiles } from "./plan.ts";
import { listPlugins } from "./plugin-list.ts";
import { Registry } from "./registry.ts";
import { emptyReport, type Report, RESOLVE, withTypecheck } from "./report.ts";
import { registryOf } from "./source.ts";

function lockBytes(folder: string, lock: Lock): Buffer {
  return replacing(readIn(folder, LOCK_FILE) ?? Buffer.alloc(0), formatLock(lock));
}

async function run(folder: string, registry: Registry, wanted: Job, report: Report): Promise<void> {
  const lock = readLock(folder);
  const isAhead = ([name, version]: [string, number]) => {
    const entry = lock.get(name);
    return version > ((entry?.merging ?? entry)?.version ?? 0);
  };
  const job = { ...wanted, versions: new Map(wanted.versions.entries().filter(isAhead)) };
  // A job that was cut off after its last write has only its record left.
  if (job.versions.size === 0) return commit(folder, new Map(), job);
  const changes = await fetchChanges(registry, lock, job);

  // Nothing is awaited from here on, so the files that are read are the files that are replaced.
  const { writes, files, lock: next } = planFiles(folder, lock, job, changes);
  const plugins: string[] = [];
  for (const [name, version] of job.versions) {
    const from = lock.get(name)?.version;
    // A plugin that she has taken out of her list stays out.
    const had = from ? registry.kit(name, from).plugins : [];
    plugins.push(...registry.kit(name, version).plugins.filter((plugin) => !had.includes(plugin)));
    const since = from ? registry.index.kits.get(name)!.slice(from, version) : [];
    report.kits.push({ name, from, version, changes: since.map(({ changelog }) => changelog) });
  }
  const exports = job.listed
    .flatMap((name) => registry.kit(name, job.versions.get(name)).list ?? [])
    .map((list) => ({ name: list.export, from: list.from }));
  const edit = listPlugins(folder, { plugins, exports });
  if (edit.bytes) writes.set(GAME_FILE, edit.bytes);
  commit(folder, writes.set(LOCK_FILE, lockBytes(folder, next)), job);
  report.files.push(...files);
  report.listed.push(...edit.added);
  report.byHand.push(...edit.byHand);
}

/** Advances the base of each kit whose conflicts are resolved, and refuses to go on while any is not. */
function settle(folder: string, report: Report): Lock {
  const lock = readLock(folder);
  const unresolved: string[] = [];
  for (const [name, { version, merging }] of lock) {
    if (!merging) continue;
    const marked = [...merging.files.keys()].filter((path) => hasConflict(readIn(folder, path)));
    unresolved.push(...marked);
    if (marked.length > 0) continue;
    commit(folder, new Map([[LOCK_FILE, lockBytes(folder, lock.set(name, merging))]]));
    report.kits.push({ name, from: version, version: merging.version, changes: [] });
  }
  if (unresolved.length === 0) return lock;
  throw new StepwellError(
    "unresolved-conflict",
    `an update left conflicts in ${unresolved.join(", ")}: ${RESOLVE}`,
  );
}

type Choose = (registry: Registry, lock: Lock, report: Report) => { kits: string[]; listed: string[] };
type Progress = (text: string) => void;

async function install(folder: string, choose: Choose, progress?: Progress): Promise<Report> {
  progress?.("Reading the registry");
  const registry = await Registry.open(registryOf(folder));
  const report = emptyReport();
  await changeGame(folder, async () => {
    const interrupted = interruptedJob(folder);
    if (interrupted) await run(folder, registry, interrupted, report);
    const { kits, listed } = choose(registry, settle(folder, report), report);
    const versions = new Map(registry.withRequired(kits).map((name) => [name, registry.kit(name).version]));
    await run(folder, registry, { versions, listed, done: [] }, report);
  });
  return withTypecheck(folder, report, progress);
}

/** Copies a kit and those that it requires into a game, or merges their newest versions into its copies. */
export function addKit(folder: string, name: string, progress?: Progress): Promise<Report> {
  const choose: Choose = (registry, lock) => {
    const isCurrent = registry.kit(name).version <= (lock.get(name)?.version ?? 0);
    return { kits: isCurrent ? [] : [name], listed: lock.has(name) ? [] : [name] };
  };
  return install(folder, choose, progress);
}

/** Merges the newest version of each of a game's kits into its copy. */
export function updateKits(folder: string, progress?: Progress): Promise<Report> {
  const choose: Choose = ({ index, location }, lock, { byHand }) => {
    const { known = [], unknown = [] } = Object.groupBy(lock.keys(), (name) =>
      index.kits.has(name) ? "known" : "unknown",
    );
    for (const name of unknown)
      byHand.push(`${name} is not in ${location}: update it from the registry that it came from.`);
    return { kits: known, listed: [] };
  };
  return install(folder, choose, progress);
}
