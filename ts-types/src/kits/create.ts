// A new game from a template.
import { exec } from "node:child_process";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "../cli/package.ts";
import { StepwellError } from "../errors.ts";
import { placeIn } from "./folder.ts";
import { isBinary } from "./merge.ts";
import { entryNamed, Registry } from "./registry.ts";
import { parseJson } from "./shapes.ts";
import { registryOf } from "./source.ts";

export const DEFAULT_TEMPLATE = "arena";

export interface NewGame {
  readonly folder: string;
  readonly name: string;
  readonly template: string;
  readonly files: string[];
  /** Its dependency on Stepwell. */
  readonly stepwell: string;
  readonly installed: boolean;
}

export interface NewGameOptions {
  readonly template?: string;
  /** Whether to run `npm install`; true unless given. */
  readonly install?: boolean;
  readonly progress?: (text: string) => void;
}

/** Windows runs npm only through a shell, so no path or name goes into `command`. */
async function npm(command: string, cwd: string, fix: string, settings = {}): Promise<string> {
  // Under `npx` or `npm run`, these name the project that it was started in.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(?:local_)?prefix$/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), ...settings };
  try {
    return (await promisify(exec)(`npm ${command}`, { cwd, env, maxBuffer: 64 * 2 ** 20 })).stdout;
  } catch (error) {
    throw new StepwellError("npm-failed", `${(error as Error).message.trim()}\n${fix}`);
  }
}

/** The version of this copy, if npm took it from a registry. */
function publishedVersion(): string | undefined {
  const record = join(PACKAGE_ROOT, "../.package-lock.json");
  if (!existsSync(record)) return undefined;
  type Installed = { packages: Record<string, { version: string; resolved?: string } | undefined> };
  const entry = (JSON.parse(readFileSync(record, "utf8")) as Installed).packages["node_modules/stepwell"];
  const isPublished =
    entry?.resolved === undefined || /^https?:.*\/stepwell\/-\/stepwell-[^/]+$/.test(entry.resolved);
  return isPublished ? entry?.version : undefined;
}

/** A link to this build would give the game a second React, and would break when the build moves. */
async function packInto(folder: string): Promise<string> {
  const vendor = join(folder, "vendor");
  mkdirSync(vendor, { recursive: true });
  const fix = "This build of Stepwell could not be packed for the game.";
  await npm("pack --ignore-scripts --loglevel error", PACKAGE_ROOT, fix, {
    npm_config_pack_destination: vendor,
  });
  return `file:vendor/${readdirSync(vendor)[0]}`;
}

/** Hidden files, such as .git or an editor's settings, may be there already. */
function checkEmpty(folder: string, paths: readonly string[]): void {
  if (!lstatSync(folder, { throwIfNoEntry: false })) return;
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const found = isFolder
    ? (readdirSync(folder).find((name) => !name.startsWith(".")) ??
      paths.find((path) => existsSync(placeIn(folder, path))))
    : "a file";
  if (found)
    throw new StepwellError("path-taken", `${folder} already holds ${found}: name a new or empty folder`);
}

function slugOf(folder: string): string {
  const words = basename(folder)
    .normalize("NFKD")
    .replaceAll(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const slug = words?.join("-").slice(0, 64) ?? "game";
  // A package that is named stepwell would import itself.
  return slug === "stepwell" ? "stepwell-game" : slug;
}

export async function createGame(place: string, options: NewGameOptions = {}): Promise<NewGame> {
  const { template = DEFAULT_TEMPLATE, install = true, progress } = options;
  const folder = resolve(place);
  const name = slugOf(folder);
  const registry = await (await Registry.open(registryOf(dirname(folder)))).holding("games");
  const sources = await registry.readAll(
    "games",
    entryNamed("game template", registry.index.games!, template).files,
  );
  const files = new Map<string, Buffer | string>();
  for (const [source, bytes] of sources) {
    // npm leaves .gitignore out of a package, so a template spells it _gitignore.
    const path = source.slice(source.indexOf("/") + 1).replace(/(?<=^|\/)_(?=[a-z][^/]*$)/, ".");
    files.set(path, isBinary(bytes) ? bytes : bytes.toString().replaceAll("__name__", name));
  }
  const bytes = Buffer.from(files.get("package.json") ?? "");
  const manifest = parseJson(
    `package.json of ${template}`,
    bytes,
    "bad-registry",
    "correct the registry",
  ) as { dependencies?: object };
  checkEmpty(folder, [...files.keys()]);

  const version = publishedVersion();
  if (!version) progress?.("Packing this build of Stepwell");
  const stepwell = version ? `^${version}` : await packInto(folder);
  const dependencies = { ...manifest.dependencies, stepwell };
  files.set("package.json", `${JSON.stringify({ ...manifest, name, dependencies }, undefined, 2)}\n`);
  for (const [path, content] of files) {
    const file = placeIn(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: "wx" });
  }
  if (install) {
    progress?.("Installing its packages");
    await npm(
      "install --include dev --no-audit --no-fund",
      folder,
      `The game is written: run \`npm install\` in ${folder} once that is put right.`,
    );
  }
  return { folder, name, template, files: [...files.keys()], stepwell, installed: install };
}
