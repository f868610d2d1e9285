// The list in src/game.ts.
import { globSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { ArrayExpression, Node, VariableDeclarator } from "oxc-parser";
import { GAME_FILE, readIn } from "./folder.ts";
import { isRelative, resolveImport, specifiersIn } from "./imports.ts";
import { type Edit, type Export, SourceFile } from "./source-file.ts";
import { isScript, nameOf, nodesIn, untyped } from "./syntax.ts";

/** The engine's plugins that cannot go without others. */
const REQUIRES = new Map([
  ["weapons", ["behaviours"]],
  ["abilities", ["behaviours", "weapons", "cooldowns"]],
]);

export interface Wanted {
  /** The engine's, by name. */
  readonly plugins: readonly string[];
  /** The game's own. */
  readonly exports?: readonly Export[];
  /** Files that register something as they load. */
  readonly files?: readonly string[];
}

interface Item extends Export {
  readonly call: "()" | "";
}

export const withRequiredPlugins = (names: readonly string[]): string[] => [
  ...new Set(names.flatMap((name) => [...(REQUIRES.get(name) ?? []), name])),
];

export function scriptsIn(folder: string): string[] {
  const found = globSync("src/**/*.*", { cwd: folder, withFileTypes: true }).filter((each) => each.isFile());
  const paths = found.map(({ parentPath, name }) => join(parentPath, name).slice(join(folder, sep).length));
  return paths
    .map((path) => path.replaceAll(sep, "/"))
    .filter(isScript)
    .sort();
}

function declarators({ script }: SourceFile): VariableDeclarator[] {
  return script.program.body
    .map((node) => (node.type === "ExportNamedDeclaration" ? node.declaration : node))
    .flatMap((node) => (node?.type === "VariableDeclaration" ? node.declarations : []));
}

/** The array that the file exports as `plugins`, if it is written out. */
function listIn(file: SourceFile): ArrayExpression | undefined {
  for (const node of file.script.program.body) {
    if (node.type !== "ExportNamedDeclaration" || node.source) continue;
    const own = node.declaration?.type === "VariableDeclaration" ? node.declaration.declarations : [];
    const local = nameOf(node.specifiers.find(({ exported }) => nameOf(exported) === "plugins")?.local);
    const found = local
      ? declarators(file).find(({ id }) => nameOf(id) === local)
      : own.find(({ id }) => nameOf(id) === "plugins");
    const value = found?.init && untyped(found.init);
    if (value?.type === "ArrayExpression") return value;
  }
  return undefined;
}

/** Whether an item is among these nodes: made there if it is the engine's, or else named. */
function holds(file: SourceFile, nodes: Node[], item: Item): boolean {
  const names = file.namesOf(item);
  const written = ({ start, end }: Node) => names.includes(file.script.text.slice(start, end));
  return nodes.some((node) =>
    item.call ? node.type === "CallExpression" && written(node.callee) : written(node),
  );
}

/** The list's nodes, and those of the constants that it names. */
function reachOf(file: SourceFile, list: Node): Node[] {
  const constants = new Map(declarators(file).map(({ id, init }) => [nameOf(id), init]));
  const nodes = nodesIn(list);
  for (const node of nodes) {
    const value = node.type === "Identifier" && constants.get(node.name);
    if (value && constants.delete(node.name)) for (const each of nodesIn(value)) nodes.push(each);
  }
  return nodes;
}

/** The list's file and all that it imports, any of which may make a plugin for it. */
function filesBehind(folder: string, game: SourceFile): SourceFile[] {
  const unread = new Set(scriptsIn(folder)).difference(new Set([GAME_FILE]));
  const files = [game];
  for (const { path, script } of files) {
    for (const specifier of specifiersIn(script).filter(isRelative)) {
      const found = resolveImport(path, specifier, (each) => unread.delete(each));
      if (found) files.push(new SourceFile(found, readFileSync(join(folder, found))));
    }
  }
  return files;
}

/** Works out src/game.ts with what is wanted and missing. It writes nothing. */
export function listPlugins(folder: string, { plugins, exports = [], files = [] }: Wanted): Edit {
  const items: Item[] = [
    ...withRequiredPlugins(plugins).map((name) => ({ name, from: `stepwell/${name}`, call: "()" as const })),
    ...exports.map((each) => ({ ...each, call: "" as const })),
  ];
  if (items.length + files.length === 0) return { added: [], byHand: [] };
  const original = readIn(folder, GAME_FILE)!;
  const file = new SourceFile(GAME_FILE, original);
  const list = listIn(file);
  const reach = list
    ? reachOf(file, list)
    : nodesIn(file.script.program).filter(({ type }) => type === "CallExpression");
  const missing = items.filter((item) => !holds(file, reach, item));
  const lineFor = ({ name, from, call }: Item) =>
    `add \`${file.importLine(from, name)}\`, and \`${name}${call}\` to plugins`;
  const giveUp = (reason: string): Edit => ({
    added: [],
    byHand: [...missing.map(lineFor), ...files.map((path) => `add \`${file.importLine(path)}\``)].map(
      (line) => `In ${GAME_FILE}, ${line}: ${reason}.`,
    ),
  });
  if (file.script.error) return giveUp(`it could not be read (${file.script.error})`);
  if (!list) return giveUp("its plugins are not written as `export const plugins = […]`");

  // A second abilities() would stop the game, and only running it would tell whether the first is listed.
  const behind = filesBehind(folder, new SourceFile(GAME_FILE, original));
  const edit: Edit = { added: [], byHand: [] };
  for (const item of missing) {
    const maker = item.call && behind.find((each) => holds(each, nodesIn(each.script.program), item));
    if (maker) {
      edit.byHand.push(`In ${GAME_FILE}, ${lineFor(item)}, unless the one made in ${maker.path} is listed.`);
      continue;
    }
    const written = file.import(item) + item.call;
    const current = listIn(file);
    if (current) file.appendItem(current, current.elements.findLast(Boolean) ?? undefined, written);
    if (file.script.error) return giveUp("its list is too unusual to edit");
    edit.added.push(written);
  }
  for (const path of files) file.load(path);
  return file.bytes.equals(original) ? edit : { ...edit, bytes: file.bytes };
}
