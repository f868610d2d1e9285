import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { definePlugin, loadEngine, sendCommand } from "stepwell";
import { fileStore } from "stepwell/room";
import { memoryStore } from "stepwell/saves";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { CoinsTrait, mint } from "../cluster/game.ts";
import { game, HOSTS, join as enter, play, serve, until, wayTo } from "./servers.ts";

const minting = { plugins: [mint], build() {} };
await loadEngine();

async function start(host: string, folder: string, manner = "") {
  const child = fork(join(import.meta.dirname, "draining.ts"), [host, folder, manner], {
    execArgv: [],
    silent: true,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [log, exit] = [text(child.stderr!), once(child, "exit")];
  const [url] = await once(child, "message");
  const order = (word: string) => (child.send(word), once(child, "message"));
  return { child, url, order, exit, log };
}

test.each(HOSTS)(
  "%s saves everyone on SIGTERM, and only then ends as that signal would have it",
  async (host) => {
    using folder = mkdtempDisposableSync(join(tmpdir(), "stepwell-"));
    const { child, url, order, exit, log } = await start(host, folder.path);
    const names = ["ann", "bea"];
    const pages = await Promise.all(
      names.map((credentials) => play({ ...minting, ...wayTo(url), credentials })),
    );
    for (const { world } of [...pages, pages[1]]) await sendCommand(world, mint.commands.earn, {});

    await order("hold");
    child.kill("SIGTERM");
    // Colyseus's pages look for another process.
    await until(() =>
      pages.every(({ status }) => status === (host === "serveRoom" ? "closed" : "reconnecting")),
    );
    child.kill("SIGTERM");
    const health = await fetch(`${url.replace("ws", "http")}/health`);
    expect([health.status, await health.json()]).toEqual([503, { status: "draining" }]);
    child.send("release");
    expect(await exit).toEqual([null, "SIGTERM"]);
    const entries = (await log).trim().split("\n");
    expect(entries.map((line) => JSON.parse(line)).at(-1)).toMatchObject({ event: "closed", saved: true });

    // The other host takes the same saves.
    const save = { store: fileStore(folder.path) };
    const { server } = await serve(
      HOSTS.find((other) => other !== host)!,
      { ...minting, save, authenticate: (name) => name },
    );
    for (const [index, credentials] of names.entries()) {
      const page = await play({ ...minting, ...wayTo(server.url), credentials });
      expect(page.character!.get(CoinsTrait)).toEqual({ coins: index + 1 });
    }
    await server.close();
  },
);

test("a program with a listener of its own decides how it ends", async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "stepwell-"));
  const { child, exit } = await start("serveRoom", folder.path, "own-listener");
  child.kill("SIGTERM");
  expect(await exit).toEqual([7, null]);
});

test("a game that saves its world has one room for it on Colyseus too", async () => {
  const save = { version: 1, scope: "world", schema: z.int(), read: () => 1, restore() {} } as const;
  const plugins = [...game.plugins, definePlugin({ name: "weather", save })];
  const { server } = await serve("serveColyseus", { plugins, maxPlayers: 1, save: { store: memoryStore() } });
  const first = await play({ ...wayTo(server.url), plugins });
  await expect(enter({ ...wayTo(server.url), plugins }).ready).rejects.toMatchObject({ code: "room-full" });
  expect(first.status).toBe("playing");
});

test("a cluster does not save to one machine's files unless told to", async () => {
  const options = { redis: "redis://127.0.0.1:1", authenticate: (name: string) => name };
  await expect(serve("serveColyseus", options)).rejects.toThrow("postgresStore");
});
