import { findPath, readNavigation, sendCommand, spawnCollider, TransformTrait } from "stepwell";
import { ChaseTrait, ChasingTrait } from "stepwell/behaviours";
import { characters, WalkingTrait } from "stepwell/characters";
import { createTestRoom } from "stepwell/testing";
import { expect, test } from "vitest";
import { build, gap, plugins, positionOf } from "./level.ts";

const { walk, stop } = characters.commands;

async function start() {
  const room = await createTestRoom({ plugins, build, seed: 1 });
  const page = room.join({ latencyMs: 100, jitterMs: 10 });
  room.step(60);
  const her = room.characterOf(page);
  her.set(TransformTrait, { position: [-4, 0, -25] });
  room.step(60);
  return { room, page, her };
}

test("a walk starts on her page at once, and the room never corrects it", async () => {
  const { room, page, her } = await start();
  using _ = room;
  const { corrections, replays } = page.stats;
  void sendCommand(page.world, walk, { point: [-9, 0, 4] });
  room.step(3);
  expect(gap(positionOf(page.character), [-4, 0, -25])).toBeGreaterThan(0.1);
  expect(her.has(WalkingTrait)).toBe(false);

  room.step(100);
  void sendCommand(page.world, stop, {});
  room.step(7);
  void sendCommand(page.world, walk, { point: [-9, 0, 4] });
  room.step(500);
  expect(gap(positionOf(her), [-9, 0, 4])).toBeLessThan(0.02);
  expect(positionOf(page.character)).toEqual(positionOf(her));
  expect(page.stats).toMatchObject({ corrections, replays });
});

test("N3: when 200 crates come to rest, room and pages bake them in and take the same path", async () => {
  const { room, page, her } = await start();
  using _ = room;
  void sendCommand(page.world, walk, { point: [0, 0, 8] });
  room.step(20);
  const shape = { kind: "box", size: [1.5, 1.5, 1.5] } as const;
  spawnCollider(room.world, { shape, position: [0, 0.75, 0], body: "kinematic" });
  for (let crate = 1; crate < 200; crate++) {
    const position = [(crate % 20) * 4.7 - 45, 0.75, Math.floor(crate / 20) * 9.1 - 41];
    spawnCollider(room.world, { shape, position, body: "kinematic" });
  }
  room.step(30 + 12);
  const late = room.join({ latencyMs: 40 });
  room.step(120);

  const { points } = her.get(WalkingTrait)!;
  expect(points.some(({ x, z }) => x > 10 && Math.abs(z) < 1)).toBe(true);
  expect(page.character.get(WalkingTrait)?.points).toEqual(points);
  const { corrections } = page.stats;
  for (const [from, to] of [
    [
      [0, 0, -10],
      [0, 0, 8],
    ],
    [
      [-44, 0, -44],
      [44, 0, 44],
    ],
    [
      [40, 0, -30],
      [-38, 0, 21],
    ],
  ]) {
    const path = findPath(room.world, from, to);
    expect(path.status).toBe("complete");
    expect(findPath(page.world, from, to)).toEqual(path);
    expect(findPath(late.world, from, to)).toEqual(path);
  }
  room.step(400);
  expect(gap(positionOf(her), [0, 0, 8])).toBeLessThan(0.02);
  expect(page.stats.corrections).toBe(corrections);
  expect(readNavigation(room.world).waitingTiles).toBe(0);
});

test("a page sees a chaser come for her, and bakes nothing for it", async () => {
  const { room, page } = await start();
  using _ = room;
  room.world.spawn(TransformTrait({ position: [-4, 0, 3] }), ChaseTrait({ speed: 8 }));
  room.step(360);
  const wolf = page.world.queryFirst(ChasingTrait)!;
  expect(wolf.get(ChasingTrait)?.state).toBe("reached");
  expect(wolf.get(ChasingTrait)?.target).toBe(page.character);
  expect(gap(positionOf(wolf), [-4, 0, -25])).toBeLessThan(1.05);
  expect(readNavigation(page.world).tilesBaked).toBe(0);
});
