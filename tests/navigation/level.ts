import { type Entity, spawnCollider, TransformTrait, type Vec3, type World } from "stepwell";
import { behaviours } from "stepwell/behaviours";
import { characters } from "stepwell/characters";

export const plugins = [characters(), behaviours()];

/** A 100 m floor, and across it a wall with a 1.2 m door at x = 0 and a 3 m gate at x = 12. */
export function build(world: World): void {
  spawnCollider(world, { shape: { kind: "box", size: [100, 1, 100] }, position: [0, -0.5, 0] });
  for (const [from, to] of [
    [-50, -0.6],
    [0.6, 10.5],
    [13.5, 50],
  ]) {
    spawnCollider(world, {
      shape: { kind: "box", size: [to - from, 3, 0.4] },
      position: [(from + to) / 2, 1.5, 0],
    });
  }
}

export const positionOf = (entity: Entity): Vec3 => entity.get(TransformTrait)!.position;

export const gap = (one: Vec3, [x, y, z]: readonly number[]): number =>
  Math.hypot(one.x - x, one.y - y, one.z - z);
