// Colliders, and what pushes and carries them.
import type { InputOf } from "../define/trait.ts";
import type { RotationLike, VectorLike } from "../define/values.ts";
import type { ShapeDescription } from "../generated/bindings.ts";
import {
  AttachmentTrait,
  type ColliderTrait,
  type TransformTrait,
  type VelocityTrait,
} from "../generated/handles.ts";
import type { Entity, EntityWith } from "../world/entity.ts";
import { toJson } from "../world/json.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";
import { vectorOf } from "../define/arguments.ts";
import { packShape } from "./packing.ts";

/** The origin and no rotation, unless given. */
export interface Placement {
  readonly position?: VectorLike;
  readonly rotation?: RotationLike;
}

export interface PlacedShape extends Placement {
  readonly shape: ShapeDescription;
}

export interface ColliderOptions extends PlacedShape, Omit<InputOf<typeof ColliderTrait>, "shape"> {
  /** What a kinematic or dynamic body starts with. */
  readonly velocity?: InputOf<typeof VelocityTrait>;
}

/** Spawns a collider, which rays and characters meet at once. One that can move gets a `VelocityTrait`. */
export function spawnCollider(
  world: World,
  options: ColliderOptions,
): EntityWith<typeof TransformTrait | typeof ColliderTrait> {
  const store = storeOf("spawnCollider", world);
  const entity: Entity = store.entityAt(store.call.spawnCollider(...packShape("spawnCollider", options)));
  return entity as ReturnType<typeof spawnCollider>;
}

/** Pushes a dynamic body by an impulse in newton seconds, at `point` or else at its centre of mass. */
export function applyImpulse(body: Entity, impulse: VectorLike, point?: VectorLike): void {
  const { x, y, z } = vectorOf("applyImpulse", "impulse", impulse);
  const at = vectorOf("applyImpulse", "point", point === undefined ? impulse : point);
  storeOf("applyImpulse", body).call.applyImpulse(
    slotOf("applyImpulse", body),
    x,
    y,
    z,
    point !== undefined,
    at.x,
    at.y,
    at.z,
  );
}

/** Keeps `child` at an offset from `parent`, from now on. A cycle of attachments is refused. */
export function attach(child: Entity, parent: Entity, offset: Placement = {}): void {
  const store = storeOf("attach", child);
  store.call.attachTo(slotOf("attach", child), slotOf("attach", parent, store), toJson(store, offset));
}

/** Leaves an attached entity where it is. */
export function detach(child: Entity): void {
  slotOf("detach", child);
  child.remove(AttachmentTrait);
}
