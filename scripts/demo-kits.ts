// The kits that live in the demo, where its typecheck and lint keep them working.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { checkClosure, isRelative, resolveImport, specifiersIn } from "../ts-types/src/kits/imports.ts";
import { withRequiredPlugins } from "../ts-types/src/kits/plugin-list.ts";
import { isScript, nameOf, nodesIn, parseScript, textOf } from "../ts-types/src/kits/syntax.ts";
import { ROOT } from "./commands.ts";

const DEMO = join(ROOT, "web-demo");

/** A kit is what its entry imports, less the files of the kits above it, which it then requires. */
const KITS: Record<string, { description: string; list: { export: string; from: string } }> = {
  "mage-spells": {
    description: "Three spells with their looks, and mana: arcane bolt, frost nova and moonbeam.",
    list: { export: "mageSpells", from: "src/spells/mageSpells.ts" },
  },
  "spell-bar": {
    description: "A row of buttons for a player's spells, with their keys and cooldowns.",
    list: { export: "spellBar", from: "src/hud/spellBar.plugin.tsx" },
  },
  mage: {
    description: "A class: the mage's spells on a spell bar, with their icons and a mana bar.",
    list: { export: "mage", from: "src/classes/mage.plugin.tsx" },
  },
  arsenal: {
    description: "A shooter's three weapons with their looks and controls: a bow, a chakram and embers.",
    list: { export: "arsenal", from: "src/weapons/arsenal.plugin.tsx" },
  },
};

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

function isEnginePlugin(name: string): boolean {
  const file = join(ROOT, `ts-types/src/plugins/${name}.ts`);
  return existsSync(file) && new RegExp(`export const ${name}\\b`).test(readFileSync(file, "utf8"));
}

/** The engine's plugins that these files import from or require. */
export function pluginsOf(files: ReadonlyMap<string, Buffer>): string[] {
  const names = [...files].flatMap(([path, bytes]) => {
    if (!isScript(path)) return [];
    const script = parseScript(path, bytes.toString());
    const required = nodesIn(script.program)
      .filter((node) => node.type === "Property" && nameOf(node.key) === "requires")
      .flatMap((node) => nodesIn(node).map(textOf));
    return [...specifiersIn(script).map((each) => /^stepwell\/(\w+)$/.exec(each)?.[1]), ...required];
  });
  return withRequiredPlugins(
    names
      .filter((name) => name !== undefined)
      .filter(isEnginePlugin)
      .sort(),
  );
}

/** Each kit as the demo has it now. */
export function demoKits() {
  const owners = new Map<string, string>();
  return Object.entries(KITS).map(([name, { description, list }]) => {
    const files = new Map([[list.from, readFileSync(join(DEMO, list.from))]]);
    const kits = new Set<string>();
    for (const [path, bytes] of files) {
      const specifiers = isScript(path) ? specifiersIn(parseScript(path, bytes.toString())) : [];
      for (const specifier of specifiers.filter(isRelative)) {
        const found = resolveImport(path, specifier, (each) => isFile(join(DEMO, each)));
        if (found && owners.has(found)) kits.add(owners.get(found)!);
        else if (found && found !== "src/game.ts") files.set(found, readFileSync(join(DEMO, found)));
      }
    }
    for (const path of files.keys()) owners.set(path, name);
    checkClosure(name, files, new Set(owners.keys()));
    const manifest = {
      description,
      plugins: pluginsOf(files),
      kits: [...kits].sort(),
      list,
      files: [...files.keys()].sort(),
    };
    return { name, manifest, files };
  });
}
