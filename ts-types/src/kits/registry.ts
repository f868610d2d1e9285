// A registry: game templates, blanks, and every version of every kit.
import { z } from "../bundled/zod.ts";
import { StepwellError } from "../errors.ts";
import { tooLarge } from "./folder.ts";
import { FORMAT, KitPath, mapOf, Name, parseStored, Path, Version } from "./shapes.ts";
import { missingFile, OWN_REGISTRY, readSource } from "./source.ts";

const MAX_FILES = 1000;
const MAX_ENTRY_BYTES = 64 * 2 ** 20;
const READS_AT_ONCE = 8;

const Line = z.string().regex(/^[^\p{Cc}]{1,300}$/u, "it is one line of 1 to 300 characters");
const Identifier = z.string().regex(/^[A-Za-z_]\w*$/, "it is the name of an export");
/** What every entry says of itself. `plugins` are the engine's. */
const entry = { description: Line, plugins: z.array(Identifier).default([]) };

const Manifest = z
  .strictObject({
    version: Version,
    changelog: Line,
    ...entry,
    kits: z.array(Name).default([]),
    /** What src/game.ts lists. */
    list: z.strictObject({ export: Identifier, from: KitPath }).optional(),
    files: z.array(KitPath).max(MAX_FILES),
  })
  .refine(({ list, files }) => !list || files.includes(list.from), "list.from is not one of its files");

const Versions = z
  .array(Manifest)
  .refine(
    (all) => all.length > 0 && all.every(({ version }, index) => version === index + 1),
    "a kit keeps every version, in order from 1",
  );

const Template = z.strictObject({ ...entry, files: z.array(Path).max(MAX_FILES) });
const Blank = z.strictObject({ ...entry, file: KitPath });

const Index = z.strictObject({
  format: z.literal(FORMAT),
  games: mapOf(Name, Template).optional(),
  blanks: mapOf(Name, Blank).optional(),
  kits: mapOf(Name, Versions),
});

export type Manifest = z.infer<typeof Manifest>;
export type Template = z.infer<typeof Template>;
export type Blank = z.infer<typeof Blank>;

export function entryNamed<Entry>(noun: string, entries: ReadonlyMap<string, Entry>, name: string): Entry {
  const found = entries.get(name);
  if (found) return found;
  const choices = [...entries.keys()].join(", ") || "none";
  throw new StepwellError(
    "unknown-entry",
    `there is no ${noun} ${JSON.stringify(name)}: the registry has ${choices}`,
  );
}

export class Registry {
  readonly location: string;
  readonly index: z.infer<typeof Index>;
  readonly #timeoutMs: number;

  private constructor(location: string, index: z.infer<typeof Index>, timeoutMs: number) {
    this.location = location;
    this.index = index;
    this.#timeoutMs = timeoutMs;
  }

  static async open(location: string, timeoutMs = 30_000): Promise<Registry> {
    const bytes = await readSource(location, "registry.json", timeoutMs);
    if (!bytes) throw missingFile(location, "registry.json");
    const source = `registry.json in ${location}`;
    const index = parseStored(Index, { source, bytes, code: "bad-registry", fix: "correct the registry" });
    const registry = new Registry(location, index, timeoutMs);
    registry.#checkOwners();
    return registry;
  }

  /** A registry with no templates or no blanks of its own lends the package's. */
  async holding(section: "games" | "blanks"): Promise<Registry> {
    return this.index[section] ? this : Registry.open(OWN_REGISTRY);
  }

  /** The newest version unless one is given. */
  kit(name: string, version?: number): Manifest {
    const versions = entryNamed("kit", this.index.kits, name);
    const manifest = versions[(version ?? versions.length) - 1];
    if (!manifest) throw missingFile(this.location, `version ${version} of ${name}`);
    return manifest;
  }

  /** The kits, after all that they require, each once. */
  withRequired(names: Iterable<string>): string[] {
    const [seen, order] = [new Set<string>(), new Array<string>()];
    const visit = (name: string) => {
      if (seen.has(name)) return;
      seen.add(name);
      this.kit(name).kits.forEach(visit);
      order.push(name);
    };
    for (const name of names) visit(name);
    return order;
  }

  read(path: string): Promise<Buffer | undefined> {
    return readSource(this.location, path, this.#timeoutMs);
  }

  /** The files of one entry, by their paths under `folder`. */
  async readAll(folder: string, paths: readonly string[]): Promise<Map<string, Buffer>> {
    const files = new Map<string, Buffer>();
    let size = 0;
    for (let start = 0; start < paths.length; start += READS_AT_ONCE) {
      const batch = paths.slice(start, start + READS_AT_ONCE);
      const found = await Promise.all(batch.map((path) => this.read(`${folder}/${path}`)));
      for (const [index, bytes] of found.entries()) {
        if (!bytes) throw missingFile(this.location, `${folder}/${batch[index]}`);
        if ((size += bytes.length) > MAX_ENTRY_BYTES) throw tooLarge(folder, MAX_ENTRY_BYTES);
        files.set(batch[index], bytes);
      }
    }
    return files;
  }

  readKit(
    name: string,
    { version, files }: Pick<Manifest, "version" | "files">,
  ): Promise<Map<string, Buffer>> {
    return this.readAll(`kits/${name}/${version}`, files);
  }

  #checkOwners(): void {
    const refuse = (problem: string) => new StepwellError("bad-registry", `in ${this.location}, ${problem}`);
    // Windows and macOS take paths that differ in case for one.
    const owners = new Map<string, string>();
    for (const name of this.index.kits.keys()) {
      const { files, kits } = this.kit(name);
      const absent = kits.find((required) => !this.index.kits.has(required));
      if (absent) throw refuse(`${name} requires the kit ${absent}, which is not there: add it`);
      for (const path of files) {
        const owner = owners.get(path.toLowerCase());
        if (owner === name) throw refuse(`${name} carries ${path} twice: keep one`);
        if (owner)
          throw refuse(`${owner} and ${name} both carry ${path}: move it to a kit that both require`);
        owners.set(path.toLowerCase(), name);
      }
    }
    for (const [path, name] of owners) {
      for (const { index } of path.matchAll(/\//g)) {
        const file = path.slice(0, index);
        if (owners.has(file))
          throw refuse(`${file} is a file of ${owners.get(file)} and a folder of ${name}: rename one`);
      }
    }
  }
}
