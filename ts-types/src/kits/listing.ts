// All that a registry offers, as data and in words.
import { nearestProject } from "./folder.ts";
import { readLock } from "./lock.ts";
import { Registry } from "./registry.ts";
import { registryOf } from "./source.ts";

interface Entry {
  readonly name: string;
  readonly description: string;
  readonly requires: { readonly plugins: string[]; readonly kits?: string[] };
}

export interface Listing {
  readonly games: Entry[];
  /** `tool` writes it. */
  readonly blanks: (Entry & { readonly tool: string })[];
  /** `copied` is the version in this game. */
  readonly kits: (Entry & {
    readonly version: number;
    readonly changelog: string;
    readonly copied?: number;
  })[];
}

function entryOf([name, { description, plugins }]: [
  string,
  { description: string; plugins: string[] },
]): Entry {
  return { name, description, requires: { plugins } };
}

/** The registry that the settings name for `start`, which need not be in a game. */
export async function listRegistry(start: string): Promise<Listing> {
  const registry = await Registry.open(registryOf(start));
  const lock = readLock(nearestProject(start) ?? start);
  const { games } = (await registry.holding("games")).index;
  const { blanks } = (await registry.holding("blanks")).index;
  return {
    games: Array.from(games!, entryOf),
    blanks: Array.from(blanks!, (each) => ({ ...entryOf(each), tool: `add_${each[0]}` })),
    kits: Array.from(registry.index.kits.keys(), (name) => {
      const { description, plugins, kits, version, changelog } = registry.kit(name);
      return {
        name,
        description,
        requires: { plugins, kits },
        version,
        changelog,
        copied: lock.get(name)?.version,
      };
    }),
  };
}

function section(title: string, entries: readonly (Entry & { version?: number; copied?: number })[]): string {
  const lines = entries.flatMap(({ name, description, requires, version, copied }) => {
    const needs = [
      ...requires.plugins.map((plugin) => `${plugin}()`),
      ...(requires.kits ?? []).map((kit) => `the kit ${kit}`),
    ];
    const heading = [name, version, copied && `(this game has ${copied})`].filter(Boolean).join(" ");
    return [
      `  ${heading}`,
      `    ${description}`,
      ...(needs.length > 0 ? [`    Requires ${needs.join(", ")}.`] : []),
    ];
  });
  return [title, ...lines].join("\n");
}

export const describeListing = ({ games, blanks, kits }: Listing): string =>
  [
    section("Game templates: stepwell create <folder> --template <name>", games),
    section("Blanks: stepwell add <blank> <name>", blanks),
    section("Kits: stepwell add kit <name>", kits),
  ].join("\n\n");
