// Rooms on real loopback sockets, in real time.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Connect,
  ControlledTrait,
  defineTrait,
  hashWorld,
  type JoinOptions,
  joinRoom,
  type Page,
  sendCommand,
  sendInput,
} from "stepwell";
import { characters } from "stepwell/characters";
import { type ServeOptions, serveRoom } from "stepwell/room";
import { crashWorld, createHeadlessGame } from "stepwell/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { floor, positionOf } from "./arena.ts";
import { PurseTrait, shop } from "./shop.ts";

const game = { plugins: [characters(), shop], build: floor };
const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

async function serve(options: ServeOptions = {}) {
  const server = await serveRoom({ ...game, ...options });
  onTestFinished(() => server.close());
  return server;
}

function join(options: JoinOptions): Page {
  const page = joinRoom({ ...game, ...options });
  const frames = setInterval(() => page.advance(performance.now()), 16);
  onTestFinished(() => {
    clearInterval(frames);
    page.close();
  });
  return page;
}

/** A transport that lets a test get at its sockets. */
function tapped(url: string) {
  const links: { socket: WebSocket; deaf: boolean; mute: boolean; lose(): void }[] = [];
  const connect: Connect = (listener) => {
    const link = { socket: new WebSocket(url), deaf: false, mute: false, lose: () => listener.close() };
    links.push(link);
    link.socket
      .on("open", () => listener.open())
      .on("close", () => listener.close())
      .on("error", () => {});
    link.socket.on("message", (frame: Buffer<ArrayBuffer>) => link.deaf || listener.frame(frame));
    return {
      send: (frame) => link.mute || link.socket.send(frame),
      close: () => link.deaf || link.socket.close(),
    };
  };
  onTestFinished(() => links.forEach(({ socket }) => socket.terminate()));
  return { connect, links };
}

test("two pages see each other walk, on loopback, and hear why the server closed", async () => {
  const server = await serve();
  expect(server.url).toBe(`ws://127.0.0.1:${server.port}`);
  const [one, other] = [join({ url: server.url }), join({ url: server.url, latency: { latencyMs: 40 } })];
  await Promise.all([one.ready, other.ready]);
  await until(() => one.character && other.world.entity(one.character.id));
  sendInput(one.character!, { move: [1, 0] });
  await until(() => positionOf(other.world.entity(one.character!.id)!).x > 1);
  expect(await sendCommand(other.world, shop.commands.buy, { slot: 3 })).toEqual({
    ok: false,
    reason: "sold out",
  });

  await server.close("new version");
  await until(() => other.status === "closed");
  expect(other.error).toMatchObject({ code: "room-closed", message: expect.stringContaining("new version") });
  await expect(join({ url: server.url }).ready).rejects.toMatchObject({ code: "room-unreachable" });
});

test("M5: she reconnects while the old socket is open, and an unanswered purchase runs once", async () => {
  const server = await serve();
  const { connect, links } = tapped(server.url);
  const page = join({ connect });
  await until(() => page.character);
  const her = server.world.entity(page.character!.id)!;
  links[0].deaf = true;
  const result = sendCommand(page.world, shop.commands.buy, { slot: 1 });
  await until(() => her.get(PurseTrait)!.bought === 1);
  links[0].socket.pause();
  links[0].lose();
  expect(await result).toEqual({ ok: true });

  links[0].socket.terminate();
  sendInput(page.character!, { move: [1, 0] });
  await until(() => positionOf(her).x > 2);
  expect([links.length, server.world.query(ControlledTrait).length, her.get(PurseTrait)!.bought]).toEqual([
    2, 1, 1,
  ]);
});

test("M5: a link that goes silent is noticed by the page itself, and a purchase lost on it runs once", async () => {
  const server = await serve();
  const { connect, links } = tapped(server.url);
  const page = join({ connect });
  await until(() => page.character);
  const her = server.world.entity(page.character!.id)!;
  Object.assign(links[0], { deaf: true, mute: true }).socket.pause();
  expect(await sendCommand(page.world, shop.commands.buy, { slot: 1 })).toEqual({ ok: true });
  expect([links.length, [...server.world.query(ControlledTrait)], her.get(PurseTrait)!.bought]).toEqual([
    2,
    [her],
    1,
  ]);
});

test("M6: an empty frame, text and a frame over the limit each get a reason, and another player goes on", async () => {
  const server = await serve();
  const page = join({ url: server.url });
  await until(() => page.character);
  for (const [frame, reason] of [
    [new Uint8Array(), "it ends too soon"],
    ["hello", "out of range"],
    [new Uint8Array(65_537), "65537 bytes"],
  ] as const) {
    const { connect, links } = tapped(server.url);
    const sender = join({ connect });
    await until(() => sender.character);
    links[0].socket.send(frame);
    await until(() => sender.status === "closed");
    expect(sender.error!.message).toContain(reason);
  }
  expect(await sendCommand(page.world, shop.commands.buy, { slot: 1 })).toEqual({ ok: true });
});

const NoiseTrait = defineTrait("sockets.noise", { value: 0 });

test("M7: a page that stops reading is sent no more than the cap, and then a fresh state", async () => {
  const server = await serve({ silenceSeconds: 600 });
  const noises = Array.from({ length: 2000 }, () => server.world.spawn(NoiseTrait));
  const stop = server.world.onStep(() =>
    server.world.query(NoiseTrait).updateEach(([noise]) => void (noise.value = Math.random())),
  );
  const { connect, links } = tapped(server.url);
  const [stuck, others] = [
    joinRoom({ ...game, connect }),
    Array.from({ length: 7 }, () => join({ url: server.url })),
  ];
  onTestFinished(() => stuck.close());
  await until(
    () => stuck.advance(performance.now()) >= 0 && stuck.character && others.every((page) => page.character),
  );

  links[0].socket.pause();
  const [before, othersBefore] = [stuck.stats.bytesReceived, others[0].stats.bytesReceived];
  await until(() => others[0].stats.bytesReceived > othersBefore + 1.5e6);
  stop();
  links[0].socket.resume();
  const last = noises.at(-1)!;
  await until(
    () =>
      stuck.advance(performance.now()) >= 0 &&
      stuck.world.entity(last.id)!.get(NoiseTrait)!.value === last.get(NoiseTrait)!.value,
  );
  // The cap, the frame that crossed it, and the fresh state.
  expect(stuck.stats.bytesReceived - before).toBeLessThan(256 * 1024 + 100_000);
  expect([links.length, ...others.map(({ status }) => status)]).toEqual([1, ...others.map(() => "playing")]);
});

test("rooms are told apart by their path, and one that a page opened closes once it is empty", async () => {
  const server = await serve({ openOnJoin: (id) => id.startsWith("match-"), maxRooms: 3 });
  server.room("lobby");
  const [lobby, match] = ["lobby", "match-1"].map((id) => join({ url: `${server.url}/${id}` }));
  await until(() => lobby.character && match.character);
  expect(["", "lobby", "match-1"].map((id) => server.roomIds.includes(id))).toEqual([true, true, true]);
  expect([server.world, lobby.world].map((world) => world.query(ControlledTrait).length)).toEqual([0, 1]);
  await expect(join({ url: `${server.url}/attic` }).ready).rejects.toMatchObject({ code: "no-such-room" });
  await expect(join({ url: `${server.url}/match-2` }).ready).rejects.toMatchObject({
    code: "too-many-rooms",
  });
  lobby.close();
  match.close();
  await until(() => server.roomIds.length === 2);
  expect(server.roomIds).toEqual(["", "lobby"]);
});

test("S7: one room panics, and the other's hashes are unchanged", async () => {
  const errors: [string, unknown][] = [];
  const server = await serve({ seed: 5, onError: (error, id) => errors.push([id, error]) });
  const doomed = server.room("doomed");
  const page = join({ url: `${server.url}/doomed` });
  await until(() => page.character);
  const hashes = new Map<number, string>();
  server.world.onStep(() => hashes.set(server.world.tick, hashWorld(server.world)));
  doomed.world.onStep(() => crashWorld(doomed.world, "the roof fell in"));
  await until(() => page.status === "closed");
  await sleep(200);

  const roof = expect.stringContaining("the roof fell in");
  expect(page.error).toMatchObject({ code: "room-crashed", message: roof });
  expect(errors).toMatchObject([["doomed", { code: "world-crashed", message: roof }]]);
  expect(server.roomIds).toEqual([""]);
  using alone = await createHeadlessGame({ ...game, seed: 5 });
  expect(hashes.size).toBeGreaterThan(1);
  for (const [tick, hash] of hashes) {
    alone.step(tick - alone.world.tick);
    expect(hashWorld(alone.world)).toBe(hash);
  }
});

test("a page from another site is turned away, unless its origin is listed", async () => {
  async function opens(url: string, origin: string) {
    const socket = new WebSocket(url, { origin });
    return once(socket, "open").then(
      () => (socket.close(), true),
      () => false,
    );
  }
  const [plain, listing] = [await serve(), await serve({ origins: ["https://play.example"] })];
  const origins = ["http://localhost:5173", "https://play.example", "http://localhost.example", "null"];
  expect(await Promise.all(origins.map((origin) => opens(plain.url, origin)))).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect(await Promise.all(origins.map((origin) => opens(listing.url, origin)))).toEqual([
    false,
    true,
    false,
    false,
  ]);
  await expect(serveRoom({ origins: ["play.example"] })).rejects.toThrow("origins");
});

test("authenticate may wait and sees the request; silence, size and numbers are limited", async () => {
  const errors: unknown[] = [];
  const server = await serve({
    helloSeconds: 2,
    maxConnections: 3,
    onError: (error) => errors.push(error),
    async authenticate(credentials, { request }) {
      await sleep(20);
      if (credentials === "boom") throw new Error("the database's password is hunter2");
      return request.url === "/?as=ali" && "ali";
    },
  });
  const failed = await join({ url: server.url, credentials: "boom" }).ready.catch((error: Error) => error);
  expect([failed, errors]).toMatchObject([
    { code: "not-authenticated", message: expect.not.stringContaining("hunter2") },
    [{}],
  ]);
  await join({ url: `${server.url}/?as=ali` }).ready;

  await sleep(200);
  const [silent, large] = [new WebSocket(server.url), new WebSocket(server.url)];
  await Promise.all([once(silent, "open"), once(large, "open")]);
  await expect(once(new WebSocket(server.url), "open")).rejects.toThrow(/socket hang up|ECONNRESET/);
  large.send(new Uint8Array(1 << 20));
  const closed = await Promise.all([once(large, "close"), once(silent, "close")]);
  expect(closed.map(([code]) => code)).toEqual([1009, 1005]);
});

test.each([
  ["the opposite order", "reversed", undefined],
  ["one extra field", "extra", /the trait welcome\.mood\.since differs/],
  ["two oneOf values swapped", "swapped", /the trait welcome\.mood\.feeling differs/],
])("M8: a page whose traits have %s", async (_, variant, refusal) => {
  const MoodTrait = (await import("./moods.ts")).defineMoods("plain");
  const server = await serve({ plugins: [], build: undefined });
  server.world.spawn(MoodTrait({ feeling: "cross" }));
  const child = fork(new URL("moods.ts", import.meta.url), [server.url, variant], { execArgv: [] });
  onTestFinished(() => void child.kill());
  const [answer] = await once(child, "message");
  expect(answer).toEqual(refusal ? { error: expect.stringMatching(refusal) } : { feeling: "cross" });
});
