// The soak's players: whole pages on real sockets, in a process of their own. It answers each message of its parent.
import { type Connect, joinRoom, loadEngine, sendCommand, sendInput, TransformTrait } from "stepwell";
import { memoryOf } from "stepwell/testing";
import { WebSocket } from "ws";
import { type BotReport, type CrowdReport, game, tally } from "./game.ts";

const [url, count] = process.argv.slice(2);
const faults = { stalls: 0, drops: 0, silentDrops: 0 };
let playing = false;
let luck = 1;
const draw = () => (luck = (luck * 48271) % 2147483647) / 2147483647;

class Link {
  readonly socket = new WebSocket(url);
  /** What a stall holds back. */
  held: Uint8Array[] | undefined;
  dead = false;

  stall(milliseconds: number): void {
    const held = (this.held = [] as Uint8Array[]);
    this.socket.pause();
    setTimeout(() => {
      this.held = undefined;
      for (const frame of held) this.socket.send(frame);
      this.socket.resume();
    }, milliseconds);
  }

  /** Neither side is told, and the socket outlives her reconnection. */
  die(): void {
    this.dead = true;
    setTimeout(() => this.socket.terminate(), 8000);
  }
}

function startBot(index: number) {
  const report: BotReport = { id: `bot-${index}`, sent: 0, done: 0, failures: [] };
  let link: Link;
  const connect: Connect = (listener) => {
    const own = (link = new Link());
    own.socket
      .on("open", () => listener.open())
      .on("message", (frame: Buffer<ArrayBuffer>) => own.dead || listener.frame(frame))
      .on("close", () => listener.close())
      .on("error", () => {});
    return {
      send: (frame) => own.dead || own.held?.push(frame) || own.socket.send(frame),
      close: () => own.dead || own.socket.close(),
    };
  };
  const page = joinRoom({ ...game, connect, credentials: report.id });
  page.onStatus((status) => status === "closed" && report.failures.push(String(page.error)));

  function trouble(): void {
    if (page.status !== "playing" || link.held || link.dead) return;
    const kind = (faults.stalls + faults.drops + faults.silentDrops) % 4;
    if (kind === 0) link.die();
    else if (kind === 1) link.socket.terminate();
    else link.stall(300 + draw() * 2700);
    faults[kind === 0 ? "silentDrops" : kind === 1 ? "drops" : "stalls"]++;
  }

  // Each has trouble every 15 s, and they take turns from the start.
  let ticks = Math.floor((index / Number(count)) * 900);
  function beforeTick(): void {
    const her = page.character;
    if (!her || !playing) return;
    if (++ticks % 45 === 0) {
      const { x, z } = her.get(TransformTrait)!.position;
      sendInput(her, { move: [draw() * 60 - 30 - x, draw() * 60 - 30 - z], jump: draw() < 0.3 });
    }
    if (ticks % 30 === 0) {
      void sendCommand(page.world, tally.commands.count, { serial: report.sent++ }).then((result) =>
        result.ok ? report.done++ : report.failures.push(result.reason),
      );
    }
    // A few ticks after a command, which is then on its way or unanswered.
    if (ticks % 900 === index % 4) trouble();
  }
  return { report, page, beforeTick };
}

await loadEngine();
const bots = Array.from({ length: Number(count) }, (_, index) => startBot(index));
setInterval(() => bots.forEach(({ page, beforeTick }) => page.advance(performance.now(), beforeTick)), 16);

process.on("disconnect", () => process.exit());
process.on("message", (order) => {
  playing = order === "play";
  const bytes = bots.reduce((sum, { page }) => sum + memoryOf(page.world), 0);
  process.send!({ bots: bots.map(({ report }) => report), faults, bytes } satisfies CrowdReport);
});
process.send!("started");
