// Where entities are drawn between two ticks. `stepwell/react` calls these; another renderer calls them itself.
import type { Query } from "../define/query.ts";
import { wrongArgument } from "../errors.ts";
import type { Entity } from "./entity.ts";
import { slotOf, storeOf, type World } from "./world.ts";

/** Takes a pose. A three.js `Object3D` is one. */
export interface Posable {
  readonly position: { set(x: number, y: number, z: number): unknown };
  readonly quaternion: { set(x: number, y: number, z: number, w: number): unknown };
}

/** The view that each target was last copied from, so that a frame makes no garbage. */
const sources = new WeakMap<Float32Array, Float32Array>();

function checkAlpha(call: string, alpha: number): void {
  if (!(alpha >= 0 && alpha <= 1)) throw wrongArgument(call, "an alpha from 0 to 1", alpha);
}

/** Keeps every entity's pose, to blend from. Call it before each tick. */
export function rememberPoses(world: World): void {
  storeOf("rememberPoses", world).call.rememberPoses();
}

/**
 * Gives `target` an entity's pose `alpha` of the way through the last tick. It is false, and leaves `target`
 * alone, if the entity is dead or has no `TransformTrait`.
 */
export function drawPose(entity: Entity, alpha: number, target: Posable): boolean {
  const { call, memory } = storeOf("drawPose", entity);
  checkAlpha("drawPose", alpha);
  if (!call.drawPose(slotOf("drawPose", entity), alpha)) return false;
  const pose = memory.answer;
  target.position.set(pose[0], pose[1], pose[2]);
  target.quaternion.set(pose[3], pose[4], pose[5], pose[6]);
  return true;
}

/**
 * Writes a matrix of 16 numbers into `target` for each of a query's entities that has a `TransformTrait`, as
 * an `InstancedMesh` takes them. It gives how many it wrote, which is no more than `target` holds.
 */
export function drawMatrices(world: World, query: Query, alpha: number, target: Float32Array): number {
  const store = storeOf("drawMatrices", world);
  checkAlpha("drawMatrices", alpha);
  store.call.drawMatrices(store.world.liveQuery([query]).id, alpha);
  const { answer, buffer } = store.memory;
  const count = Math.min(answer[1], target.length >> 4);
  let source = sources.get(target);
  if (source?.buffer !== buffer || source.byteOffset !== answer[0] || source.length !== count * 16) {
    sources.set(target, (source = new Float32Array(buffer, answer[0], count * 16)));
  }
  target.set(source);
  return count;
}
