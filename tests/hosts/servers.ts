// Either host behind one face, with pages that run in real time.
import { type JoinOptions, joinRoom, type Page } from "stepwell";
import { characters } from "stepwell/characters";
import { type ColyseusOptions, serveColyseus } from "stepwell/colyseus";
import { matchmake } from "stepwell/colyseus/page";
import { type LogEntry, type Room, serveRoom } from "stepwell/room";
import { onTestFinished, vi } from "vitest";
import { floor } from "../net/arena.ts";
import { shop } from "../net/shop.ts";

export const HOSTS = ["serveRoom", "serveColyseus"] as const;
export const game = { plugins: [characters(), shop], build: floor };
export const until = <Result>(condition: () => Result) =>
  vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

export function wayTo(url: string, roomId = "") {
  return url.startsWith("ws") ? { url: `${url}/${roomId}` } : { connect: matchmake(url, { roomId }) };
}

export async function serve(host: (typeof HOSTS)[number], options: ColyseusOptions = {}) {
  const log: LogEntry[] = [];
  const all = { ...game, helloSeconds: 60, log: (entry: LogEntry) => log.push(entry), ...options };
  const server = host === "serveRoom" ? await serveRoom(all) : await serveColyseus(all);
  onTestFinished(() => server.close());
  return {
    server,
    log,
    http: `http://127.0.0.1:${server.port}`,
    rooms: (): readonly Room[] =>
      "rooms" in server ? server.rooms : server.roomIds.map((id) => server.room(id)),
    metric: async (name: string) => {
      const lines = (await server.metrics()).split("\n");
      return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
    },
  };
}

export function join(options: JoinOptions): Page {
  const page = joinRoom({ ...game, ...options });
  const frames = setInterval(() => page.advance(performance.now()), 16);
  onTestFinished(() => {
    clearInterval(frames);
    page.close();
  });
  return page;
}

export async function play(options: JoinOptions): Promise<Page> {
  const page = join(options);
  await page.ready;
  await until(() => page.character);
  return page;
}
