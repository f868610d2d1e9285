import { once } from "node:events";
import { renameSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { definePlugin, defineTrait, joinRoom, loadEngine, spawnCollider, type World } from "stepwell";
import { characters } from "stepwell/characters";
import { expect, onTestFinished, test } from "vitest";
import { GAME, orchard, smallGame } from "./program.ts";

await loadEngine();
const PATIENCE = { timeout: 100_000 };

// The page's half of the small game.
const BasketTrait = defineTrait("basket", { apples: 0 });
const plugins = [
  characters(),
  definePlugin({ name: "orchard", traits: [BasketTrait], systems: { rules: { pick() {} } } }),
];
const build = (world: World) =>
  void spawnCollider(world, { shape: { kind: "box", size: [200, 1, 200] }, position: [0, -0.5, 0] });

function visit(url: string, credentials?: string) {
  const page = joinRoom({ url, plugins, build, credentials });
  const frames = setInterval(() => page.status === "closed" || page.advance(performance.now()), 16);
  onTestFinished(() => (clearInterval(frames), page.close()));
  return { page, apples: () => page.character?.get(BasketTrait)?.apples };
}

const fixed = (apples: number) =>
  orchard(`world.query(BasketTrait).updateEach(([basket]) => void (basket.apples = ${apples}));`);

test("in development an edit restarts the room at the same address, and a broken one waits for the next", async () => {
  const game = smallGame({ "src/orchard.plugin.ts": fixed(1) });
  const { room, page, printed } = await game.room();
  expect(page).toBeUndefined();
  await expect.poll(visit(room).apples, PATIENCE).toBe(1);

  game.write({ "src/orchard.plugin.ts": "const = ;" });
  await expect
    .poll(() => printed.stderr, PATIENCE)
    .toMatch(/orchard\.plugin\.ts:1:[^]*starts again at the next edit/);

  // The trait moves to another file, which one process would take for a second definition.
  game.write({ "src/orchard.plugin.ts": fixed(2), "src/game.ts": GAME.replace("./orchard", "./moved") });
  renameSync(join(game.folder, "src/orchard.plugin.ts"), join(game.folder, "src/moved.plugin.ts"));
  await expect.poll(() => printed.stderr, PATIENCE).toContain("The room has restarted.");
  // The watcher may report one of those writes late, and a page reloads at each restart.
  let guest = visit(room);
  const apples = () => (guest.page.status === "closed" ? (guest = visit(room)) : guest).apples();
  await expect.poll(apples, PATIENCE).toBe(2);
});

test("it serves index.html with the room behind it, takes src/room.ts, and closes on a signal", async () => {
  const game = smallGame({
    "index.html": "<title>Grove</title>",
    ".stepwell/saves/ann": "{}",
    "runs/a.rec": "",
    ".env": "",
    "src/orchard.plugin.ts": fixed(5),
    "src/room.ts": `export default { authenticate: (word: string) => word === "quince" && "ann" };`,
  });
  const { room, page, child, ended } = await game.room();
  expect(room).toBe(`${page.replace("http", "ws")}room`);
  expect(await (await fetch(page)).text()).toContain("<title>Grove</title>");
  const paths = [
    "src/game.ts",
    "src/room.ts",
    "src/room.ts?raw",
    ".stepwell/saves/ann",
    "runs/a.rec",
    ".env",
  ];
  const answers = await Promise.all(paths.map((path) => fetch(page + path)));
  expect(paths.filter((_, index) => answers[index].ok)).toEqual(["src/game.ts"]);
  await expect(visit(room, "pear").page.ready).rejects.toThrow();
  await expect.poll(visit(room, "quince").apples, PATIENCE).toBe(5);
  // This edit restarts Vite too.
  game.write({ ".env": "VITE_PEARS=1" });
  child.kill("SIGTERM");
  expect((await ended).status).toBe(0);
});

test("in production it serves only the room, on loopback, and tells its pages when it closes", async () => {
  const game = smallGame({
    "index.html": "",
    "src/orchard.plugin.ts": fixed(3).replace("= 3", "= import.meta.env.PROD ? 3 : 4"),
  });
  const { room, page, child, ended } = await game.room("--production");
  expect([room, page]).toEqual([expect.stringMatching(/^ws:\/\/127\.0\.0\.1:\d+$/), undefined]);
  const guest = visit(room);
  await expect.poll(guest.apples, PATIENCE).toBe(3);
  child.kill("SIGINT");
  expect((await ended).status).toBe(0);
  await expect.poll(() => guest.page.error?.message, PATIENCE).toContain("shutting down");
});

test("a room in production that hangs ends the command, so that its supervisor can start another", async () => {
  const game = smallGame({ "src/orchard.plugin.ts": orchard("while (world.tick > 30);") });
  const { ended } = await game.room("--production", "--timeout", "2");
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining("it was in pick") });
});

test("a room does not outlive a command that is killed", async () => {
  const { room, child } = await smallGame().room("--production");
  const guest = visit(room);
  await guest.page.ready;
  child.kill("SIGKILL");
  await expect.poll(() => guest.page.error?.message, PATIENCE).toContain("shutting down");
});

test.for([{}, { "index.html": "" }] as Record<string, string>[])(
  "a port that is taken is named, with the files %o",
  async (files) => {
    const taken = createServer().listen(0, "127.0.0.1");
    await once(taken, "listening");
    onTestFinished(() => void taken.close());
    const { port } = taken.address() as { port: number };
    const { error } = await smallGame(files).json("room", "--host", "127.0.0.1", "--port", String(port));
    expect(error.message).toMatch(new RegExp(`${port}.*: choose another --port`));
  },
);
