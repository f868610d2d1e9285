// The package's own registry, as a user meets it: one game is really installed, and the others borrow its packages.
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { changedKits, gamesOnDisk, readIndex } from "../../scripts/registry.ts";
import { Consumer, MINUTES } from "../package/consumer.ts";
import { run, STEPWELL } from "./workshop.ts";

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

test("the registry has the templates' files and the demo's kits: run node scripts/registry.ts if not", () => {
  expect(Object.keys(index.games)).toEqual(["arena", "role-playing", "track-racer"]);
  expect(index.games).toEqual(gamesOnDisk());
  expect(changedKits(index).map(({ name }) => name)).toEqual([]);
});

describe("installed", () => {
  const consumer = new Consumer();
  const first = join(consumer.folder, "My Café Game");
  const packages = join(first, "node_modules");
  const json = (file) => JSON.parse(readFileSync(file, "utf8"));

  async function stepwell(cwd, ...args) {
    const program = join(packages, ".bin/stepwell");
    return JSON.parse(await consumer.run(program, [...args, "--json"], cwd));
  }

  function copyOf(template, name) {
    const folder = join(consumer.folder, `${template}-${name}`);
    cpSync(join(consumer.folder, template), folder, { recursive: true });
    symlinkSync(packages, join(folder, "node_modules"));
    return folder;
  }

  beforeAll(async () => {
    consumer.env.npm_config_prefer_offline = "true";
    await consumer.run("node", [STEPWELL, "create", first]);
    for (const template of Object.keys(index.games))
      await stepwell(consumer.folder, "create", template, "--template", template, "--no-install");
  }, 10 * MINUTES);
  afterAll(() => consumer[Symbol.dispose]());

  test("a game made by an unpublished build holds that build, and its placeholders are filled", async () => {
    for (const folder of [first, join(consumer.folder, "arena")]) {
      const { stepwell: source } = json(join(folder, "package.json")).dependencies;
      expect(source).toMatch(/^file:vendor\/stepwell-.*\.tgz$/);
      expect(existsSync(join(folder, source.slice("file:".length)))).toBe(true);
    }
    expect(json(join(first, "package.json")).name).toBe("my-cafe-game");
    expect(readFileSync(join(first, "index.html"), "utf8")).toContain("my-cafe-game");
    expect(
      [".gitignore", "node_modules/stepwell/docs/kits.md"].map((path) => existsSync(join(first, path))),
    ).toEqual([true, true]);
  });

  test("a game made by a published build depends on its version", async () => {
    const record = join(packages, ".package-lock.json");
    const before = json(record);
    const { version } = before.packages["node_modules/stepwell"];
    const resolved = `https://registry.example/stepwell/-/stepwell-${version}.tgz`;
    writeFileSync(record, JSON.stringify({ packages: { "node_modules/stepwell": { version, resolved } } }));
    const made = await stepwell(consumer.folder, "create", "published", "--no-install").finally(() =>
      writeFileSync(record, JSON.stringify(before)),
    );
    expect([made.stepwell, existsSync(join(made.folder, "vendor"))]).toEqual([`^${version}`, false]);
  });

  test("create leaves a folder that holds anything of hers, and names the templates that there are", async () => {
    const create = (...args) =>
      run(process.execPath, [STEPWELL, "create", ...args], { cwd: consumer.folder });
    mkdirSync(join(consumer.folder, "hers"));
    consumer.write("hers/.gitignore", "hers");
    expect(await create("hers")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("already holds .gitignore"),
    });
    expect(await create(".")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("new or empty folder"),
    });
    expect((await create("new", "--template", "chess")).stderr).toContain("arena, role-playing, track-racer");
    expect(existsSync(join(consumer.folder, "new"))).toBe(false);
  });

  describe.each(Object.keys(index.games))("%s", (template) => {
    test.each(Object.keys(index.kits))("takes the kit %s, typechecks and simulates", async (kit) => {
      const folder = copyOf(template, kit);
      expect(await stepwell(folder, "add", "kit", kit)).toMatchObject({ problems: [], byHand: [] });
      const { dump } = await stepwell(folder, "simulate", "--ticks", "60");
      expect(dump.plugins.map(({ source }) => source)).toEqual(
        expect.arrayContaining(index.kits[kit].at(-1).files.filter((path) => /\.plugin\.tsx?$/.test(path))),
      );
    });

    test("takes every kit and every blank together, and their names and lines stay text", async () => {
      const folder = copyOf(template, "all");
      const text = 'O\'Neil "the $& Bold" `${1}` \\ */ </Npc> {Feature}\u2028';
      const name = text.trim();
      for (const kit of Object.keys(index.kits)) await stepwell(folder, "add", "kit", kit);
      await stepwell(folder, "add", "behaviour", name, "--description", text);
      await stepwell(folder, "add", "item", name, "--description", text);
      await stepwell(
        folder,
        "add",
        "dialog",
        name,
        "--speaker",
        text,
        "--line",
        `${text}\n`,
        "--line",
        "Bye.",
      );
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
      expect(JSON.parse(logs)).toEqual([name, text, [name, text], [text, `${text}\n`], [text, "Bye."]]);
    });
  });
});
