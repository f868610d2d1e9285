// The process that is measured. It answers each message from its parent with a reading.
import { ControlledTrait, TransformTrait } from "stepwell";
import { serveColyseus } from "stepwell/colyseus";
import { serveRoom } from "stepwell/room";
import { gameOn } from "./game.mjs";

const [host, terrain] = process.argv.slice(2);
const options = {
  ...gameOn(terrain),
  seed: 1,
  openOnJoin: () => true,
  maxRooms: 10_000,
  maxConnections: 50_000,
};
const server = await { serveRoom, serveColyseus }[host]({
  ...options,
  helloSeconds: 60,
  silenceSeconds: 60,
});
const worlds = () => (server.rooms ?? server.roomIds.map((id) => server.room(id))).map(({ world }) => world);

async function read() {
  const samples = (await server.metrics()).matchAll(/^(\w+)(?:\{.*\})? (.*)$/gm);
  const metrics = {};
  for (const [, name, value] of samples) metrics[name] = (metrics[name] ?? 0) + Number(value);
  const players = worlds().flatMap((world) => [...world.query(ControlledTrait)]);
  const places = players.map((her) => her.get(TransformTrait).position);
  return { ...metrics, places, atMs: performance.now() };
}

process.on("message", () => void read().then((reading) => process.send(reading)));
process.on("disconnect", () => process.exit());
process.send(server.url);
