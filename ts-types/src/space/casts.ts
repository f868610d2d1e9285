// Rays, shape casts and overlaps. Equal distances go to the entity with the lower id.
import type { Vec3, VectorLike } from "../define/values.ts";
import { checkKeys } from "../errors.ts";
import { NO_SLOT } from "../generated/constants.ts";
import type { Entity, EntityHandle } from "../world/entity.ts";
import type { Store } from "../world/store.ts";
import { storeOf, type World } from "../world/world.ts";
import { rangeOf, vectorOf } from "../define/arguments.ts";
import { packShape } from "./packing.ts";
import type { PlacedShape } from "./colliders.ts";
import {
  accepted,
  type ColliderFilter,
  excludedSlots,
  layersOf,
  predicateOf,
  queryIdOf,
  triggersOf,
} from "./filters.ts";

export interface Cast extends ColliderFilter {
  /** Of any length. */
  readonly direction: VectorLike;
  /** In metres; without limit unless given. */
  readonly range?: number;
}

export interface Ray extends Cast {
  readonly origin: VectorLike;
}

export interface Hit {
  readonly entity: Entity;
  /** How far the ray or the shape went; 0 if it began inside. */
  readonly distance: number;
  readonly point: Vec3;
  /** Out of the collider that was hit. */
  readonly normal: Vec3;
}

const FILTER_KEYS = ["filter", "exclude", "layers", "triggers"];
const RAY_KEYS = ["origin", "direction", "range", ...FILTER_KEYS];
const OVERLAP_KEYS = ["shape", "position", "rotation", ...FILTER_KEYS];
const SHAPE_CAST_KEYS = ["direction", "range", ...OVERLAP_KEYS];

function hitAt(store: Store, slot: number): Hit | undefined {
  if (slot === NO_SLOT) return undefined;
  const { answer } = store.memory;
  const point = { x: answer[1], y: answer[2], z: answer[3] };
  return {
    entity: store.entityAt(slot),
    distance: answer[0],
    point,
    normal: { x: answer[4], y: answer[5], z: answer[6] },
  };
}

/** Casts again past each hit that an author's function refuses. No borrow is held while it runs. */
function firstAccepted<Options extends Cast>(
  store: Store,
  options: Options,
  cast: (store: Store, options: Options) => number,
): Hit | undefined {
  let hit = hitAt(store, cast(store, options));
  const accepts = predicateOf(options);
  if (!hit || !accepts) return hit;
  // What the function spawns is passed over, or it could put colliders in the way for ever.
  const lastBirth = store.memory.answer[7];
  const exclude = [options.exclude ?? []].flat();
  while (
    hit &&
    !((hit.entity as EntityHandle).birth <= lastBirth && accepts(hit.entity) && hit.entity.isAlive())
  ) {
    exclude.push(hit.entity);
    hit = hitAt(store, cast(store, { ...options, exclude }));
  }
  return hit;
}

function castRayOnce(store: Store, ray: Ray): number {
  const call = "castRay";
  const from = vectorOf(call, "origin", ray.origin);
  const { x, y, z } = vectorOf(call, "direction", ray.direction);
  // prettier-ignore
  return store.call.castRay(
    from.x, from.y, from.z, x, y, z, rangeOf(call, ray),
    queryIdOf(store, ray), excludedSlots(call, store, ray), layersOf(call, ray), triggersOf(call, ray),
  );
}

/** The first collider or character on a ray. It passes out of a character that it starts in. */
export function castRay(world: World, ray: Ray): Hit | undefined {
  checkKeys("castRay", ray, RAY_KEYS);
  return firstAccepted(storeOf("castRay", world), ray, castRayOnce);
}

function castShapeOnce(store: Store, cast: Cast & PlacedShape): number {
  const [call, { shape, position, rotation }] = ["castShape", cast];
  const { x, y, z } = vectorOf(call, "direction", cast.direction);
  // prettier-ignore
  return store.call.castShape(
    ...packShape(call, { shape, position, rotation }), x, y, z, rangeOf(call, cast),
    queryIdOf(store, cast), excludedSlots(call, store, cast), layersOf(call, cast), triggersOf(call, cast),
  );
}

/** The first collider or character that a shape meets as it slides from `position`. */
export function castShape(world: World, cast: Cast & PlacedShape): Hit | undefined {
  checkKeys("castShape", cast, SHAPE_CAST_KEYS);
  return firstAccepted(storeOf("castShape", world), cast, castShapeOnce);
}

/** Every collider and character that a shape overlaps, in order of id. */
export function findOverlaps(world: World, probe: PlacedShape & ColliderFilter): Entity[] {
  const call = "findOverlaps";
  checkKeys(call, probe, OVERLAP_KEYS);
  const [store, { shape, position, rotation }] = [storeOf(call, world), probe];
  // prettier-ignore
  const slots = store.call.findOverlaps(
    ...packShape(call, { shape, position, rotation }),
    queryIdOf(store, probe), excludedSlots(call, store, probe), layersOf(call, probe), triggersOf(call, probe),
  );
  return accepted(store, slots, probe);
}
