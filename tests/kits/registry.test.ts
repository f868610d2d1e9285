// The package's own registry, in games that have the packed package installed.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readIndex } from "../../scripts/registry.ts";
import { INSTALL_MS, packedGame } from "../templates/packed.ts";
import { run, Workshop } from "./workshop.ts";

const index = readIndex();

/** A bot that prints an item's text, then what she hears from an NPC, and from a dialog. */
const listener = (id, npcName) => `
  import { NameTrait, TransformTrait } from "stepwell";
  import { readItem } from "stepwell/inventory";
  import { ConversationTrait, npcs, startConversation } from "stepwell/npcs";
  const heard = [readItem("${id}").label, readItem("${id}").description];
  export default function play({ world, character, send }) {
    const npc = [...world.query(NameTrait)].find((each) => each.get(NameTrait).name === ${JSON.stringify(npcName)});
    npc.set(TransformTrait, { position: character.get(TransformTrait).position });
    const talk = character.get(ConversationTrait);
    if (talk) heard.push([talk.speaker, talk.line]);
    if (world.tick === 0) startConversation(character, npc);
    if (world.tick === 1) startConversation(character, npc, "${id}");
    if (world.tick === 2) send(npcs.commands.choose, { turn: talk.turn, choice: 0 });
    if (world.tick === 3) console.log(JSON.stringify(heard));
  }`;

/** Runs the copy of the program that the game has installed. */
async function stepwell(cwd, ...args) {
  const { status, stdout, stderr } = await run(join(cwd, "node_modules/.bin/stepwell"), [...args, "--json"], {
    cwd,
  });
  if (status !== 0) throw new Error(stdout + stderr);
  return JSON.parse(stdout);
}

const originals = new Map();
beforeAll(async () => {
  for (const template of Object.keys(index.games)) originals.set(template, await packedGame(template));
}, INSTALL_MS);

/** A copy, which is quicker than packing the package again. */
function gameFrom(template) {
  const folder = mkdtempSync(`${originals.get(template)}-`);
  cpSync(originals.get(template), folder, { recursive: true });
  return folder;
}

test("a tarball's copy makes a game that holds that build", async () => {
  const { game } = new Workshop();
  const made = await stepwell(gameFrom("arena"), "create", join(game, "new"), "--no-install");
  expect(made.stepwell).toMatch(/^file:vendor\/stepwell-.*\.tgz$/);
  expect(existsSync(join(made.folder, made.stepwell.slice("file:".length)))).toBe(true);
});

test("the package holds the manual and the kits' pages, and needs no MCP SDK installed", async () => {
  const packages = join(gameFrom("arena"), "node_modules");
  const paths = ["stepwell/docs/kits.md", "stepwell/registry/kits/mage/README.md", "@modelcontextprotocol"];
  expect(paths.map((path) => existsSync(join(packages, path)))).toEqual([true, true, false]);
  const server = execFile(join(packages, ".bin/stepwell"), ["mcp"]);
  server.stdin.end();
  expect(await once(server, "close")).toEqual([0, null]);
});

describe.each(Object.keys(index.games))("%s", (template) => {
  test.each(Object.keys(index.kits))("takes the kit %s, typechecks and simulates", async (kit) => {
    const folder = gameFrom(template);
    expect(await stepwell(folder, "add", "kit", kit)).toMatchObject({ problems: [], byHand: [] });
    const { dump } = await stepwell(folder, "simulate", "--ticks", "60");
    expect(dump.plugins.map(({ source }) => source)).toEqual(
      expect.arrayContaining(index.kits[kit].at(-1).files.filter((path) => /\.plugin\.tsx?$/.test(path))),
    );
  });
});

test("one game takes every blank, and their names and lines stay text", async () => {
  const folder = gameFrom("track-racer");
  const text = 'O\'Neil "the $& Bold" `${1}` \\ */ </Npc> {Feature}\u2028';
  const name = text.trim();
  await stepwell(folder, "add", "behaviour", name, "--description", text);
  await stepwell(folder, "add", "item", name, "--description", text);
  await stepwell(folder, "add", "dialog", name, "--speaker", text, "--line", `${text}\n`, "--line", "Bye.");
  expect(await stepwell(folder, "add", "npc", name, "--line", text, "--position=-2,0,3")).toMatchObject({
    problems: [],
    byHand: [],
  });

  writeFileSync(join(folder, "listener.ts"), listener("oneil-the-bold-1-npc-feature", name));
  const { entity, logs } = await stepwell(
    folder,
    "simulate",
    "--ticks",
    "4",
    "--bot",
    "listener.ts",
    "--entity",
    name,
  );
  expect(entity.plugins.map(({ description }) => description)).toContain(text);
  expect(JSON.parse(logs.slice(logs.indexOf('["')))).toEqual([
    name,
    text,
    [name, text],
    [text, `${text}\n`],
    [text, "Bye."],
  ]);
});
