import {
  attach,
  castRay,
  onEvent,
  RestingTrait,
  spawnCollider,
  TransformTrait,
  TriggerEnterEvent,
  type World,
} from "stepwell";
import { characters } from "stepwell/characters";
import { createTestRoom, sendInput } from "stepwell/testing";
import { spawnTrack, TrackMoverTrait, tracks } from "stepwell/tracks";
import { expect, test } from "vitest";

function build(world: World): void {
  spawnCollider(world, { shape: { kind: "box", size: [200, 1, 200] }, position: [0, -0.5, 0] });
  spawnCollider(world, { shape: { kind: "box", size: [0.1, 4, 4] }, position: [4, 2, 0], trigger: true });
}

async function joinedRoom() {
  const room = await createTestRoom({ plugins: [characters(), tracks()], build, seed: 1 });
  const page = room.join({ latencyMs: 75 });
  room.step(60);
  return { room, page, her: room.characterOf(page) };
}

const heightAt = (world: World, x: number, z: number) =>
  castRay(world, { origin: [x, 50, z], direction: [0, -1, 0] })?.point.y;

test("a page holds a stand-in for a body, at its exact pose once it sleeps", async () => {
  const { room, page } = await joinedRoom();
  const shape = { kind: "cylinder", radius: 0.7, height: 1 } as const;
  const barrel = spawnCollider(room.world, { shape, body: "dynamic", position: [9.123, 3, 9.456] });
  room.step(240);
  const standIn = page.world.entity(barrel.id)!;
  expect(standIn.has(RestingTrait)).toBe(true);
  expect(standIn.get(TransformTrait)).toEqual(barrel.get(TransformTrait));
  expect(heightAt(page.world, 9, 9.5)).toBeCloseTo(1, 2);
});

test("a mesh that the room makes later reaches the page, to the bit", async () => {
  const { room, page } = await joinedRoom();
  const positions = Float32Array.from(
    { length: 9 * 4000 },
    (_, at) => (at % 3 === 1 ? 5 : 20) + ((at * at * 0.618) % 7),
  );
  spawnCollider(room.world, { shape: { kind: "mesh", positions } });
  room.step(30);
  expect(heightAt(room.world, 23, 23)).toBeGreaterThan(5);
  expect(heightAt(page.world, 23, 23)).toBe(heightAt(room.world, 23, 23));
});

test("what she carries keeps up with her prediction, and her page hears of a trigger once", async () => {
  const { room, page, her } = await joinedRoom();
  const lantern = room.world.spawn();
  attach(lantern, her, { position: [0, 2, 0] });
  const visitors: unknown[] = [];
  onEvent(page.world, TriggerEnterEvent, ({ value }) => visitors.push(value.visitor?.id));
  sendInput(page.character, { move: [1, 0] });
  room.step(90);
  const [carrier, carried] = [page.character, page.world.entity(lantern.id)!].map(
    (entity) => entity.get(TransformTrait)!.position,
  );
  expect(carried).toEqual({
    x: expect.closeTo(carrier.x, 4),
    y: expect.closeTo(carrier.y + 2, 4),
    z: expect.closeTo(carrier.z, 4),
  });
  expect(carrier.x).toBeGreaterThan(her.get(TransformTrait)!.position.x + 0.2);
  expect(visitors).toEqual([her.id]);
});

test("her ride along a track is predicted with no correction", async () => {
  const { room, page, her } = await joinedRoom();
  const track = spawnTrack(room.world, {
    points: [
      [0.1, 60.7, 0],
      [30.3, 40, -60.1],
      [-20, 9, -190.9],
      [0, 5, -400],
    ],
    width: 9,
  });
  her.add(TrackMoverTrait({ track, speed: 5, drag: 0.1 }));
  room.step(60);
  const { corrections } = page.stats;
  for (let turn = 0; turn < 10; turn++) {
    sendInput(page.character, { move: [turn % 2 ? 1 : -0.5, 0], jump: turn % 3 === 0 });
    room.step(25);
  }
  expect(page.stats.corrections).toBe(corrections);
  expect(her.get(TrackMoverTrait)!.lateral).toBeGreaterThan(2);
  expect(page.character.get(TrackMoverTrait)!.distance).toBeGreaterThan(her.get(TrackMoverTrait)!.distance);
});
