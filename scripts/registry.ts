// Brings registry/ up to date with its templates' files and with the demo's kits.
//   node scripts/registry.ts                      lists the templates' files, and names the kits that have changed
//   node scripts/registry.ts --publish "Line."    gives each changed kit a new version, with that changelog
//   node scripts/registry.ts --amend              rewrites each changed kit's newest version, if it is not released
// Kits' names after these narrow them to those kits.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { ROOT } from "./commands.ts";
import { demoKits, pluginsOf } from "./demo-kits.ts";

export const REGISTRY = join(ROOT, "registry");

const GAMES: Record<string, string> = {
  arena: "A shooter seen from above: players hold a walled arena against waves of drones.",
  "role-playing": "A village with a herbalist to talk to, a quest, slimes to fight and a bag.",
  "track-racer": "A kart race of three laps against the clock, with boost pads and barriers.",
};

interface Index {
  games: object;
  kits: Record<string, { version: number; changelog: string }[]>;
}

export const readIndex = () => JSON.parse(readFileSync(join(REGISTRY, "registry.json"), "utf8")) as Index;

function filesIn(folder: string): Map<string, Buffer> {
  const found = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const files = found.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return new Map(files.map((file) => [relative(folder, file).replaceAll(sep, "/"), readFileSync(file)]));
}

/** Each template is laid over games/shared. */
export function gamesOnDisk(): object {
  const all = filesIn(join(REGISTRY, "games"));
  const under = (name: string) => [...all.keys()].filter((path) => path.startsWith(`${name}/`));
  const games = Object.entries(GAMES)
    .filter(([name]) => under(name).length > 0)
    .map(([name, description]) => {
      const plugins = pluginsOf(new Map([["game.ts", all.get(`${name}/src/game.ts`)!]]));
      return [name, { description, plugins, files: [...under("shared"), ...under(name)] }];
    });
  return Object.fromEntries(games);
}

/** The demo's kits that differ from their newest version. */
export function changedKits(index: Index) {
  return demoKits().filter(({ name, manifest, files }) => {
    const newest = index.kits[name]?.at(-1);
    if (!newest || !isDeepStrictEqual(newest, { ...newest, ...manifest })) return true;
    return !isDeepStrictEqual(filesIn(join(REGISTRY, `kits/${name}/${newest.version}`)), files);
  });
}

function refresh(): void {
  const options = { publish: { type: "string" }, amend: { type: "boolean" } } as const;
  const { values, positionals: names } = parseArgs({ options, allowPositionals: true });
  const index = { ...readIndex(), games: gamesOnDisk() };
  for (const { name, manifest, files } of changedKits(index)) {
    if (!(values.publish || values.amend) || (names.length > 0 && !names.includes(name))) {
      console.log(`${name} differs from the demo: run this with --publish "What changed.", or --amend`);
      continue;
    }
    const versions = (index.kits[name] ??= []);
    const amended = values.amend ? versions.pop() : undefined;
    const version = versions.length + 1;
    versions.push({
      version,
      changelog: values.publish ?? amended?.changelog ?? "The first version.",
      ...manifest,
    });
    const folder = join(REGISTRY, `kits/${name}/${version}`);
    rmSync(folder, { recursive: true, force: true });
    for (const [path, bytes] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    console.log(`${name} ${version}: ${files.size} files`);
  }
  writeFileSync(join(REGISTRY, "registry.json"), `${JSON.stringify(index, undefined, 2)}\n`);
}

if (import.meta.main) refresh();
