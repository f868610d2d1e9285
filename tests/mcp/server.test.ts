// The server as an agent meets it: through the SDK's own client, over stdio.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "../../scripts/commands.ts";
import { STEPWELL, Workshop } from "../kits/workshop.ts";

async function connect(cwd) {
  const client = new Client({ name: "test", version: "1.0.0" });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [STEPWELL, "mcp"], cwd }));
  onTestFinished(async () => {
    await client.close();
    expect(faults).toEqual([]);
  });
  const ask = (name, input = {}, options = {}) => client.callTool({ name, arguments: input }, options);
  async function call(name, input, options) {
    const { isError, content, structuredContent } = await ask(name, input, options);
    if (isError) throw new Error(content[0].text);
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return structuredContent;
  }
  return { client, ask, call };
}

test("it offers its eleven tools, and lists the registry in three sections", async () => {
  const { client, call } = await connect(new Workshop().root);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).join(" ")).toBe(
    "new_game list_registry add_kit add_behaviour add_npc add_item add_dialog search_wiki simulate dump describe_entity",
  );
  const { games, blanks, kits } = await call("list_registry");
  expect(games.map(({ name }) => name)).toEqual(["arena", "role-playing", "track-racer"]);
  expect(blanks.map(({ tool }) => tool)).toEqual(["add_behaviour", "add_npc", "add_item", "add_dialog"]);
  expect(kits.map(({ name }) => name)).toEqual(["mage-spells", "spell-bar", "mage", "arsenal"]);
  expect(kits[2].requires.kits).toEqual(["mage-spells", "spell-bar"]);
});

test("an agent makes a game, adds a kit and an NPC, simulates, and describes", async () => {
  const { root } = new Workshop();
  const { call } = await connect(root);
  const { folder } = await call("new_game", { folder: "vale", template: "role-playing", install: false });
  // The checkout stands in for an install, which tests/kits makes.
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules/stepwell"));

  const heard = [];
  const onprogress = ({ message }) => heard.push(message);
  expect(await call("add_kit", { name: "mage" }, { onprogress })).toMatchObject({ problems: [] });
  expect(heard).toContain("Checking the game's types");
  await Promise.all([
    call("add_npc", { name: "Old Tom", lines: [`"Mind the step."`], position: [3, 0, 4] }),
    call("add_behaviour", { name: "flinch", description: "Recoils when hit." }),
    call("add_item", { name: "lantern" }),
    call("add_dialog", { name: "riddle", speaker: "Tom" }),
  ]);
  expect(readFileSync(join(folder, "src/game.ts"), "utf8")).toMatch(/(?=[^]*lantern)(?=[^]*riddle)/);

  const run = await call("simulate", { ticks: 30, seed: 7, bots: 2 });
  expect(run).toMatchObject({ ticks: 30, seed: 7, hash: expect.stringMatching(/^[\da-f]{16}$/) });
  const tom = await call("describe_entity", { entity: "Old Tom" });
  expect(tom.traits["core.transform"].position).toEqual([3, expect.closeTo(0), 4]);
  expect(tom.plugins).toContainEqual(
    expect.objectContaining({
      name: "flinch",
      description: "Recoils when hit.",
      source: "src/behaviours/flinch.plugin.tsx",
    }),
  );
  expect(await call("dump", { trait: "core.controlled", offset: 1 })).toMatchObject({
    tick: 30,
    total: 2,
    entities: [{ id: run.bots[1].id }],
    plugins: expect.arrayContaining([expect.objectContaining({ source: "src/classes/mage.plugin.tsx" })]),
  });
});

test("a game that logs, throws, exits or loops for ever leaves the server answering", async () => {
  const shop = new Workshop().withPackages();
  const { ask, call } = await connect(shop.game);
  shop.write("src/scenes/yard.ts", `export { plugins } from "../game.ts"; export function build() {}`);
  function play(body) {
    const systems = `{ rules: { misbehave() { console.log('{"jsonrpc":"2.0"'); ${body} } } }`;
    shop.write(
      "src/game.ts",
      `import { definePlugin } from "stepwell";
      export const plugins = [definePlugin({ name: "unruly", systems: ${systems} })];`,
    );
  }
  const failure = async (input) => (await ask("simulate", input)).structuredContent;

  play(`throw new Error("no apples");`);
  expect(await failure()).toMatchObject({
    error: { message: expect.stringContaining("no apples") },
    logs: expect.stringContaining("jsonrpc"),
  });
  play("process.exit(0);");
  expect(await failure()).toMatchObject({ error: { code: "game-failed" } });
  play("for (;;);");
  const hanging = failure({ timeoutSeconds: 3 });
  expect(await call("search_wiki", { query: "cooldown" })).toHaveProperty("results.0.page", "cooldowns");
  expect(await hanging).toMatchObject({ error: { code: "game-hung" } });
  play(`process.stdout.write("x".repeat(100_000));`);
  expect((await call("simulate", { ticks: 5 })).logs).toBe("x".repeat(8000));
});

test("cancelling a call ends the game's process", async () => {
  const shop = new Workshop().withPackages();
  const { ask } = await connect(shop.game);
  shop.write(
    "src/scenes/yard.ts",
    `import { writeFileSync } from "node:fs"; writeFileSync("pid", String(process.pid)); for (;;);`,
  );
  const cancel = new AbortController();
  const answer = ask("simulate", { timeoutSeconds: 110 }, { signal: cancel.signal });
  const pid = await vi.waitUntil(() => shop.has("pid") && Number(shop.read("pid")), { timeout: 50_000 });
  cancel.abort();
  await expect(answer).rejects.toThrow(/abort/i);
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), { timeout: 50_000 });
});

test("a mistaken call is an error that says what to do", async () => {
  const { ask } = await connect(new Workshop().root);
  const said = async (name, input) => {
    const { isError, content } = await ask(name, input);
    return isError && content[0].text;
  };
  expect(await said("add_kit", { name: "mage" })).toContain("has no src/game.ts");
  expect(await said("add_kit", { name: "druid", game: "game" })).toContain("there is no kit");
  expect(await said("add_npc", { name: "Tom", line: "Hello." })).toContain("line");
  expect(await said("simulate", { ticks: -1, game: "game" })).toContain("ticks needs a whole number from 0");
});

test("its instructions name the kits that are behind, and the registry is not asked again for them", async () => {
  const shop = new Workshop();
  shop.publish("bolt", { "src/bolt.ts": "// one" });
  await shop.add("bolt");
  expect((await connect(shop.game)).client.getInstructions()).not.toContain("behind");
  shop.publish("bolt", { "src/bolt.ts": "// two" });
  const { requests, close } = await shop.serve();
  const { client, call } = await connect(shop.game);
  expect(client.getInstructions()).toContain("bolt 1 → 2 (src/bolt.ts)");
  await client.listTools();
  expect(requests.filter((url) => url.endsWith("registry.json"))).toHaveLength(1);

  expect(await call("search_wiki", { query: "the bolt kit" })).toHaveProperty("results.0.page", "bolt");
  await close();
  expect(await call("search_wiki", { query: "npcs" })).toMatchObject({
    note: expect.stringContaining("Only the manual"),
  });
});

test("search_wiki ranks the manual and the kits' pages", async () => {
  const { call } = await connect(new Workshop().root);
  const top = async (query, limit = 3) => (await call("search_wiki", { query, limit })).results;
  const pages = async (query) => (await top(query)).map(({ page }) => page);
  for (const query of ["a fire spell", "How do I add a fireball?"])
    expect(await pages(query)).toEqual(expect.arrayContaining(["abilities", "mage-spells"]));
  expect(await pages("shoot a bow")).toContain("arsenal");
  expect(await pages("a bag for loot")).toContain("inventory");
  expect((await pages("castRay"))[0]).toBe("physics");
  for (const [query, page] of Object.entries({ "backward-zone": "errors", memoryOf: "api" }))
    expect(await top(query, 1)).toMatchObject([{ page, excerpt: expect.stringContaining(query) }]);
  expect(await pages("zzzz the")).toEqual([]);
  const [{ source, excerpt }] = await top("interruptRoutine", 1);
  expect(excerpt).toMatch(/^## Routines/);
  expect(readFileSync(source, "utf8")).toContain(excerpt);
});

test("it ends, with nothing printed, when its client goes", async () => {
  const server = spawn(process.execPath, [STEPWELL, "mcp"], { stdio: ["pipe", "pipe", "inherit"] });
  server.stdin.end();
  expect(await Promise.all([server.stdout.toArray(), once(server, "close")])).toEqual([[], [0, null]]);
});
