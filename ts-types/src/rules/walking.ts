// The part of `stepwell/characters` that sends characters along the navmesh.
import type { VectorLike } from "../define/values.ts";
import { checkKeys } from "../errors.ts";
import type { PathStatus } from "../generated/bindings.ts";
import { numberOf, vectorOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { slotOf, storeOf } from "../world/world.ts";

export type { WalkOutcome } from "../generated/bindings.ts";
export { WalkEndEvent, WalkingTrait } from "../generated/handles.ts";

export interface WalkOptions {
  /** She stops this many metres short of the point. */
  readonly within?: number;
}

/** Sends a character to a point, or as near as she can get. If the path fails, she goes on as she was. */
export function walkTo(character: Entity, point: VectorLike, options: WalkOptions = {}): PathStatus {
  const call = "walkTo";
  checkKeys(call, options, ["within"]);
  const [{ x, y, z }, { within = 0 }] = [vectorOf(call, "point", point), options];
  return storeOf(call, character).call.walkTo(
    slotOf(call, character),
    x,
    y,
    z,
    numberOf(call, "within", within),
  );
}

/** Ends her walk, if she is on one. */
export function stopWalking(character: Entity): void {
  storeOf("stopWalking", character).call.stopWalking(slotOf("stopWalking", character));
}
