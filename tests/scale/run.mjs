// Rooms of four players in one process, on real sockets and in real time. See docs/hosting.md.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { table } from "../bench/harness/table.mjs";
import { HZ } from "../bench/scenes.mjs";
import { PLAYERS } from "./game.mjs";
import { recordTapes } from "./tapes.mjs";

const { values } = parseArgs({
  options: {
    host: { type: "string", multiple: true, default: ["serveRoom", "serveColyseus"] },
    rooms: { type: "string", multiple: true, default: ["20", "200"] },
    terrain: { type: "string", default: "mesh" },
    seconds: { type: "string", default: "10" },
  },
});
const WARM_UP_SECONDS = 5;
const OPENED_AT_ONCE = 10;
const tapes = await recordTapes(60 + Number(values.seconds));

/** How each host's socket is opened, and what it puts before a frame. */
const DOORS = {
  serveRoom: async (url, id) => {
    const socket = new WebSocket(`${url}/${id}`);
    await once(socket, "open");
    return { socket, prefix: [] };
  },
  serveColyseus: async (url, id) => {
    const seat = await (await fetch(`${url}/matchmake?id=${id}`, { method: "POST" })).json();
    const socket = new WebSocket(`${url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
    await once(socket, "message");
    socket.send(Uint8Array.of(10));
    return { socket, prefix: [17, 0] };
  },
};

/** Sends a frame on each tick, as a page does, but never one that acknowledges what has not come. */
function playTape(bot) {
  const { socket, prefix, tape } = bot;
  const isDue = (slack) => bot.sent < tape.length && tape[bot.sent].after + slack <= bot.received;
  for (let slack = 0; isDue(slack); slack = 1) {
    socket.send(Uint8Array.of(...prefix, ...tape[bot.sent++].frame));
  }
}

async function measure(host, rooms) {
  const server = fork(new URL("server.mjs", import.meta.url), [host, values.terrain]);
  const [url] = await once(server, "message");
  const read = async () => (server.send("read"), (await once(server, "message"))[0]);
  const bots = [];
  const clock = setInterval(() => bots.forEach(playTape), 1000 / HZ);
  const countSent = () => bots.reduce((sum, bot) => sum + bot.sent, 0);
  try {
    const empty = await read();
    const enter = async (room, tape) => {
      const id = room === 0 && host === "serveRoom" ? "" : `room-${room}`;
      const bot = { ...(await DOORS[host](url, id)), tape, sent: 0, received: 0 };
      bot.socket.on("message", () => bot.received++);
      bots.push(bot);
    };
    for (let first = 0; first < rooms; first += OPENED_AT_ONCE) {
      const batch = Array.from({ length: Math.min(OPENED_AT_ONCE, rooms - first) }, (_, at) => first + at);
      await Promise.all(batch.flatMap((room) => tapes.map((tape) => enter(room, tape))));
    }
    await sleep(WARM_UP_SECONDS * 1000);
    const [before, sentBefore] = [await read(), countSent()];
    await sleep(Number(values.seconds) * 1000);
    const [after, sentAfter] = [await read(), countSent()];

    if (after.stepwell_players !== rooms * PLAYERS || after.stepwell_errors_total > 0)
      throw new Error(`${after.stepwell_players} of ${rooms * PLAYERS} players stayed in ${host}`);
    if (bots.some(({ sent, tape }) => sent === tape.length)) throw new Error("a tape ran out");
    const rise = (name) => after[name] - before[name];
    const roomTicks = rise("stepwell_tick_seconds_count");
    const cpuPerTick = rise("process_cpu_seconds_total") / roomTicks;
    const moved = after.places.filter(({ x }, i) => x !== before.places[i].x);
    return {
      host,
      rooms,
      roomMB: (after.process_resident_memory_bytes - empty.process_resident_memory_bytes) / rooms / 1e6,
      roomTickUs: cpuPerTick * 1e6,
      roomsPerCore: Math.floor(1 / (cpuPerTick * HZ)),
      playerKBps: (rise("stepwell_sent_bytes_total") / roomTicks / PLAYERS / 1000) * HZ,
      ticksPerSecond: roomTicks / rooms / (rise("atMs") / 1000),
      framesPerTick: (sentAfter - sentBefore) / roomTicks,
      moved: moved.length / after.places.length,
    };
  } finally {
    clearInterval(clock);
    for (const { socket } of bots) socket.terminate();
    server.disconnect();
    await once(server, "exit");
  }
}

const rows = [];
for (const host of values.host)
  for (const rooms of values.rooms) rows.push(await measure(host, Number(rooms)));
console.log(table(rows));
