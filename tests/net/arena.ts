// What the network's tests share: a small level, and ways to read it.
import { type Entity, spawnCollider, TransformTrait, type Vec3, type World } from "stepwell";
import { createTestRoom, type TestPageOptions, type TestRoomOptions } from "stepwell/testing";
import { onTestFinished } from "vitest";

export function floor(world: World): void {
  spawnCollider(world, { shape: { kind: "box", size: [4000, 1, 4000] }, position: [0, -0.5, 0] });
}

export function obstacles(world: World): void {
  floor(world);
  for (let index = 0; index < 24; index++) {
    const [angle, distance, height] = [index * 2.4, 3 + index / 2, [0.3, 1, 3][index % 3]];
    spawnCollider(world, {
      shape: { kind: "box", size: [2, height, 1] },
      position: [Math.cos(angle) * distance, height / 2, Math.sin(angle) * distance],
      rotation: [0, Math.sin(index), 0, Math.cos(index)],
    });
  }
}

export const positionOf = (entity: Entity): Vec3 => entity.get(TransformTrait)!.position;
export const gap = (one: Vec3, other: Vec3): number =>
  Math.hypot(one.x - other.x, one.y - other.y, one.z - other.z);

/** A room that closes with the test. */
export async function openRoom(options: TestRoomOptions) {
  const room = await createTestRoom({ seed: 1, ...options });
  onTestFinished(() => room.destroy());
  return room;
}

/** A room with one page, which has been in it for two seconds. */
export async function roomWithPage(options: TestRoomOptions, link: TestPageOptions = { latencyMs: 50 }) {
  const room = await openRoom(options);
  const page = room.join(link);
  room.step(120);
  return { room, page, her: room.characterOf(page) };
}
