import { definePlugin, InputTrait, sendCommand, ViewTickTrait } from "stepwell";
import { characters } from "stepwell/characters";
import { memoryOf, sendInput } from "stepwell/testing";
import { expect, test } from "vitest";
import { floor, positionOf, roomWithPage } from "./arena.ts";
import { PurseTrait, shop } from "./shop.ts";

const game = { plugins: [characters(), shop], build: floor };

test("her lead follows the latency both ways, a tick at a time", async () => {
  const { room, page } = await roomWithPage(game, { latencyMs: 0 });
  const strides = new Set<number>();
  const leads = [0, 150, 20].map((latencyMs) => {
    page.setLatency({ latencyMs });
    for (let tick = 0; tick < 1200; tick++) {
      const was = page.world.tick;
      room.step();
      strides.add(page.world.tick - was);
    }
    expect(Math.abs(page.stats.roundTripMs - 2 * latencyMs)).toBeLessThan(25);
    return page.world.tick - room.world.tick - (latencyMs * 60) / 1000;
  });
  // Beyond the trip itself: the tick that an input must be early by, a spare one, and what is not worth shedding.
  expect(Math.min(...leads)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...leads)).toBeLessThanOrEqual(3);
  expect([...strides].filter((stride) => stride < 0 || stride > 2)).toEqual([]);
});

test("the others' buffer grows with jitter, and the room knows what she saw", async () => {
  const { room, page, her } = await roomWithPage(game);
  const buffers = [0, 45].map((jitterMs) => {
    page.setLatency({ latencyMs: 50, jitterMs });
    room.step(900);
    let sum = 0;
    for (let tick = 0; tick < 60; tick++, sum += page.stats.bufferTicks) room.step();
    return sum / 60;
  });
  expect(buffers[0]).toBeLessThan(4);
  expect(buffers[1]).toBeGreaterThan(buffers[0] + 1);

  const [tick, saw] = [page.world.tick, page.character.get(ViewTickTrait)!.tick];
  room.step(tick - room.world.tick);
  expect(Math.abs(her.get(ViewTickTrait)!.tick - saw)).toBeLessThan(0.1);
  expect(saw).toBeLessThan(tick - 6);
});

test("M1: hidden for ten minutes, she stops, nothing grows, and the page is back within a second", async () => {
  const { room, page, her } = await roomWithPage(game);
  const other = room.join();
  room.step(30);
  sendInput(other.character, { move: [0, 0.5] });
  sendInput(page.character, { move: [1, 0] });
  room.step(60);
  const hiddenAt = positionOf(page.character).x;
  page.hide(600_000);
  room.step(3600);
  const memory = [memoryOf(page.world), memoryOf(room.world)];
  room.step(32_399);
  expect(positionOf(her).x - hiddenAt).toBeCloseTo((15 * 5) / 60, 2);
  expect([memoryOf(page.world), memoryOf(room.world)]).toEqual(memory);
  expect(page.status).toBe("playing");

  let steps = 0;
  page.world.onStep(() => steps++);
  sendInput(page.character, { move: [0, 0] });
  room.step(60);
  expect(steps).toBeLessThanOrEqual(61);
  expect(page.world.tick - room.world.tick).toBeGreaterThan(2);
  expect(page.world.tick - room.world.tick).toBeLessThan(8);
  expect(positionOf(page.character)).toEqual(positionOf(her));
});

test.each([3, 20, 240])("M2: at %d frames a second, each 4 ms tap is one jump", async (framesPerSecond) => {
  let jumps = 0;
  const counter = definePlugin({
    name: "counter",
    systems: {
      rules: {
        count: ({ world }) => world.query(InputTrait).readEach(([{ jump }]) => void (jumps += Number(jump))),
      },
    },
  });
  const { room, page } = await roomWithPage(
    { plugins: [characters(), counter], build: floor },
    { latencyMs: 50, framesPerSecond },
  );
  for (let tap = 0; tap < 5; tap++) {
    sendInput(page.character, { jump: true });
    sendInput(page.character, { jump: false });
    room.step(67);
  }
  expect(jumps).toBe(5);
  if (framesPerSecond >= 20) expect(page.stats.corrections).toBe(0);
});

test("M2: three commands a second through a 2 s stall each run once, and the backlog buys no distance", async () => {
  const { room, page, her } = await roomWithPage(game);
  sendInput(page.character, { move: [1, 0] });
  const results = [];
  let longest = 0;
  for (let tick = 0; tick < 360; tick++) {
    if (tick === 60) page.stall(2000);
    if (tick % 20 === 0 && tick < 300) results.push(sendCommand(page.world, shop.commands.buy, { slot: 1 }));
    const was = positionOf(her).x;
    room.step();
    longest = Math.max(longest, positionOf(her).x - was);
  }
  expect(await Promise.all(results)).toEqual(Array.from({ length: 15 }, () => ({ ok: true })));
  expect(her.get(PurseTrait)!.bought).toBe(15);
  expect(longest).toBeCloseTo(5 / 60, 4);
  // The stall was not mistaken for the link's latency.
  expect(page.world.tick - room.world.tick).toBeLessThan(22);
});
