// Matchmaking and seats, in one process. tests/cluster has several.
import { once } from "node:events";
import { type Connect, sendCommand, type Transport } from "stepwell";
import { matchmake } from "stepwell/colyseus/page";
import { build, type Rolldown } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { PurseTrait, shop } from "../net/shop.ts";
import { startRedis } from "../services/redis.ts";
import { join, play, serve, until, wayTo } from "./servers.ts";

/** A link that a test can cut, with the room noticing or not, and keep down. */
function fragile(url: string) {
  const dial = matchmake(url).forPage();
  const link = { isDown: false, cut(_isNoticed: boolean) {} };
  const connect: Connect = (listener) => {
    if (link.isDown) {
      setTimeout(() => listener.close());
      return { send() {}, close() {} };
    }
    let isCut = false;
    const transport: Transport = dial(listener);
    link.cut = (isNoticed) => {
      isCut = !isNoticed;
      listener.close();
    };
    return { send: (frame) => transport.send(frame), close: () => isCut || transport.close() };
  };
  return Object.assign(link, { connect });
}

test("players fill one room and then another, and an empty room closes", async () => {
  const { server, rooms, metric } = await serve("serveColyseus", { maxPlayers: 2 });
  expect(rooms()).toEqual([]);
  const way = wayTo(server.url);
  const pages = [await play(way), await play(way), await play(way)];
  expect([rooms().length, await metric("stepwell_players")]).toEqual([2, 3]);
  await until(() => pages[0].world.entity(pages[1].character!.id));
  pages[2].close();
  await until(() => rooms().length === 1);
});

test.each([true, false])(
  "she gets back into her full room when her link is cut (noticed: %s)",
  async (isNoticed) => {
    const { server, rooms, metric } = await serve("serveColyseus", { maxPlayers: 1 });
    const link = fragile(server.url);
    const page = await play({ connect: link.connect });
    for (const bought of [1, 2]) {
      const sale = sendCommand(page.world, shop.commands.buy, { slot: 1 });
      link.isDown = true;
      link.cut(isNoticed);
      if (isNoticed) await until(async () => (await metric("stepwell_players")) === bought - 1);
      // A newcomer must not be given the seat that waits for her.
      await play(wayTo(server.url));
      link.isDown = false;
      expect(await sale).toEqual({ ok: true });
      await until(() => page.character!.get(PurseTrait)!.bought === bought);
    }
    expect(rooms().length).toBe(3);
  },
);

test("a seat is let go when its grace is over", async () => {
  const { server, rooms } = await serve("serveColyseus", { graceSeconds: 0.2 });
  const link = fragile(server.url);
  await play({ connect: link.connect });
  link.isDown = true;
  link.cut(true);
  await until(() => rooms().length === 0);
});

test("an id is one room, however many ask at once, and it can be full", async () => {
  const arrivals: string[] = [];
  const { server, rooms } = await serve("serveColyseus", {
    maxPlayers: 2,
    openOnJoin: (id) => id === "attic",
    authenticate: (_, { roomId, request }) => String(arrivals.push(`${roomId} ${request.headers.upgrade}`)),
  });
  const pages = [1, 2, 3].map(() => join(wayTo(server.url, "attic")));
  await Promise.allSettled(pages.map(({ ready }) => ready));
  expect(pages.flatMap(({ error }) => error ?? [])).toMatchObject([{ code: "room-full" }]);
  expect(rooms().length).toBe(1);
  expect(arrivals).toEqual(Array(3).fill("attic websocket"));
});

test("a page hears that every room is taken, but not what a broken build threw", async () => {
  let isBroken = false;
  const options = { maxPlayers: 1, maxRooms: 2, build: () => void JSON.parse(isBroken ? "a secret" : "0") };
  const { server, log } = await serve("serveColyseus", options);
  const way = { ...wayTo(server.url), build() {} };
  await play(way);
  isBroken = true;
  await expect(join(way).ready).rejects.toThrow(/^the room could not be opened: see its log$/);
  expect(log.filter(({ level }) => level !== "info")).toMatchObject([
    { message: expect.stringMatching("a secret") },
  ]);
  isBroken = false;
  await play(way);
  await expect(join(way).ready).rejects.toMatchObject({ code: "too-many-rooms" });
});

test("matchmaking answers only the sites that are allowed", async () => {
  const { http, rooms } = await serve("serveColyseus", { origins: ["https://play.example"] });
  const ask = (origin: string) => fetch(`${http}/matchmake`, { method: "POST", headers: { origin } });
  expect((await ask("https://other.example")).status).toBe(403);
  expect(rooms()).toEqual([]);
  expect((await ask("https://play.example")).headers.get("access-control-allow-origin")).toBe(
    "https://play.example",
  );
});

test("a socket with no seat, another kind of message or too large a frame is closed", async () => {
  const { http, metric } = await serve("serveColyseus");
  async function closing(...messages: Uint8Array[]) {
    const seat = await (await fetch(`${http}/matchmake`, { method: "POST" })).json();
    const socket = new WebSocket(`${http}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
    await once(socket, "message");
    for (const message of [Uint8Array.of(10), ...messages]) socket.send(message);
    const [code, reason] = await once(socket, "close");
    return `${code} ${reason}`;
  }
  await once(new WebSocket(`${http}/none/none?sessionId=none`), "close");
  expect(await closing(Uint8Array.of(13, 0xd9))).toMatch("4000 bad-frame");
  await closing(Uint8Array.of(17, 0, ...new Uint8Array(70_000)));
  for (const reason of ["no-seat", "bad-frame", "frame-too-large"])
    expect(await metric(`stepwell_refusals_total{reason="${reason}"}`)).toBe(1);
});

test("play goes on while Redis is down, its rooms are listed again after, and it closes without it", async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const { server, rooms, log } = await serve("serveColyseus", { redis: redis.url });
  const [page, leaver] = [await play(wayTo(server.url)), await play(wayTo(server.url))];
  await redis.kill();
  leaver.close();
  expect(await sendCommand(page.world, shop.commands.buy, { slot: 1 })).toEqual({ ok: true });
  await redis.restart();
  await until(() => log.some(({ event }) => event === "redis-back"));
  await play(wayTo(server.url));
  expect(rooms().length).toBe(1);
  await redis.kill();
  await server.close();
  expect(JSON.stringify(log)).not.toContain(new URL(redis.url).password);
});

test("a wrong password for Redis is an error that does not quote it", async () => {
  await using redis = await startRedis();
  const wrong = Object.assign(new URL(redis.url), { password: "hunter2" }).href;
  const error = await serve("serveColyseus", { redis: wrong }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "redis-unreachable", message: expect.stringMatching("WRONGPASS") });
  expect(error.message).not.toContain("hunter2");
});

test("mistakes in setting up are named", async () => {
  await expect(serve("serveColyseus", { redis: "cache" })).rejects.toThrow("redis needs a URL");
  await expect(serve("serveColyseus", { publicAddress: "wss://rooms.example" })).rejects.toThrow("no scheme");
  await serve("serveColyseus");
  await expect(serve("serveColyseus")).rejects.toMatchObject({ code: "already-serving" });
  expect(() => join({ connect: matchmake("rooms") })).toThrow("matchmake needs a URL");
});

test("the page's import brings no server code and no library", async () => {
  const input = import.meta.resolve("stepwell/colyseus/page").replace("file://", "");
  const options = { write: false, lib: { entry: input, formats: ["es" as const] } };
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "silent",
    build: options,
  })) as Rolldown.RolldownOutput[];
  expect(
    output[0].moduleIds.filter((id: string) => /node_modules|node:|dist\/room|external/.test(id)),
  ).toEqual([]);
  expect(output[0].code).toContain("matchmake?");
});
