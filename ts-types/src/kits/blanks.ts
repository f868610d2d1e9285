// Writes a behaviour, an NPC, an item or a dialog from its blank, and makes the game use it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "../bundled/zod.ts";
import { PACKAGE_ROOT } from "../cli/package.ts";
import { StepwellError } from "../errors.ts";
import { fill, type Filled, type Filling } from "./fill.ts";
import { GAME_FILE, readIn } from "./folder.ts";
import { changeGame, commit, type Writes } from "./journal.ts";
import { listPlugins, scriptsIn } from "./plugin-list.ts";
import { entryNamed, Registry } from "./registry.ts";
import { emptyReport, type Report, withTypecheck } from "./report.ts";
import { placeInScene } from "./scene.ts";
import { registryOf } from "./source.ts";
import { nameOf, nodesIn, parseScript, textOf } from "./syntax.ts";

const text = z.string().max(2000);
const name = z
  .string()
  .trim()
  .min(1)
  .max(60)
  .describe('As a person would write it: "frost nova", "Old Mira".');
const description = text.optional().describe("One sentence on what it does.");
const lines = z.array(text).min(1).max(200).optional().describe("What is said, one line after another.");

/** What each blank takes. */
export const BLANK_OPTIONS = {
  behaviour: z.strictObject({ name, description }),
  npc: z.strictObject({
    name,
    lines,
    position: z.array(z.number()).length(3).optional().describe("Of its feet: [x, y, z] in metres, y up."),
    scene: z.string().optional().describe("The scene file to put it in. The game's only one unless given."),
  }),
  item: z.strictObject({ name, description }),
  dialog: z.strictObject({ name, lines, speaker: text.optional().describe("Who says the lines.") }),
};

export type BlankKind = keyof typeof BLANK_OPTIONS;

const USES: Record<BlankKind, (filled: Filled) => string[]> = {
  behaviour: ({ component }) => [
    `Put <${component} /> inside an <Entity>, or add ${component}Trait to an entity.`,
  ],
  npc: () => [],
  item: ({ constant }) => [
    `Hand it out with addItem(character, ${constant}, 1), or <Loot item={${constant}} /> in an <Entity>.`,
  ],
  dialog: ({ constant }) => [`Give it to an NPC with <Npc dialog={${constant}}>.`],
};

/** The calls whose names are unique in a game, and what they name. */
const DEFINERS = new Map([
  ["definePlugin", "plugin"],
  ["defineTrait", "trait"],
  ["defineBehaviour", "trait"],
  ["defineEvent", "trait"],
  ["registerItem", "item"],
  ["dialog", "dialog"],
]);

function definitionsIn(path: string, source: string): string[] {
  return nodesIn(parseScript(path, source).program).flatMap((node) => {
    const noun = node.type === "CallExpression" && DEFINERS.get(nameOf(node.callee) ?? "");
    if (!noun) return [];
    const [first] = node.arguments;
    const fields =
      first?.type === "ObjectExpression" ? first.properties.filter((each) => each.type === "Property") : [];
    const defined = textOf(fields.find(({ key }) => nameOf(key) === "name")?.value ?? first);
    return defined === undefined ? [] : `${noun} named "${defined}"`;
  });
}

function checkFree(folder: string, { path, text, id }: Filled): void {
  const taken = (problem: string) => new StepwellError("name-taken", `${problem}: choose another name`);
  const scripts = scriptsIn(folder);
  const twin = scripts.find((each) => each.toLowerCase() === path.toLowerCase());
  if (twin) throw taken(`${twin} is already there`);
  const wanted = definitionsIn(path, text);
  const isEngines = id === "core" || existsSync(join(PACKAGE_ROOT, `dist/plugins/${id}.js`));
  if (isEngines && wanted.includes(`plugin named "${id}"`)) throw taken(`the engine uses the name "${id}"`);
  for (const script of scripts) {
    const source = readIn(folder, script)!.toString();
    const clash = source.includes(id) && definitionsIn(script, source).find((each) => wanted.includes(each));
    if (clash) throw taken(`${script} already defines the ${clash}`);
  }
}

export async function addBlank(
  folder: string,
  kind: BlankKind,
  given: unknown,
  progress?: (text: string) => void,
): Promise<Report> {
  const { data, error } = BLANK_OPTIONS[kind].safeParse(given);
  if (error)
    throw new StepwellError("wrong-argument", `the ${kind} cannot be added:\n${z.prettifyError(error)}`);
  const options = data as Filling & { scene?: string };
  const registry = await (await Registry.open(registryOf(folder))).holding("blanks");
  const { file, plugins } = entryNamed("blank", registry.index.blanks!, kind);
  const blank = (await registry.readAll(`blanks/${kind}`, [file])).get(file)!;
  const filled = fill(file, new TextDecoder().decode(blank), options);
  const { path, constant, component } = filled;

  const report = emptyReport();
  await changeGame(folder, () => {
    checkFree(folder, filled);
    const writes: Writes = new Map([[path, Buffer.from(filled.text)]]);
    report.files.push({ path, outcome: "added" });
    const list = listPlugins(folder, {
      plugins,
      exports: kind === "behaviour" ? [{ name: constant, from: path }] : [],
      files: kind === "item" || kind === "dialog" ? [path] : [],
    });
    const scene =
      kind === "npc" ? placeInScene(folder, { name: component, from: path }, options.scene) : undefined;
    for (const [edited, bytes] of [
      [GAME_FILE, list.bytes],
      [scene?.path, scene?.bytes],
    ] as const) {
      if (!edited || !bytes) continue;
      writes.set(edited, bytes);
      report.files.push({ path: edited, outcome: "edited" });
    }
    commit(folder, writes);
    report.listed.push(...list.added);
    report.byHand.push(...list.byHand, ...(scene?.byHand ?? []), ...USES[kind](filled));
  });
  return withTypecheck(folder, report, progress);
}
