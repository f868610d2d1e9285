// What a ray from the camera points at.
import { createQuery, Not } from "../../define/query.ts";
import type { Vec3 } from "../../define/values.ts";
import { DownedTrait, HealthTrait, TeamTrait, TransformTrait } from "../../generated/handles.ts";
import { figureOf } from "../../react/stage/figure.ts";
import type { CameraRay } from "../../react/stage/stage.ts";
import { castRay } from "../../space/casts.ts";
import { findNearest, findWithin } from "../../space/nearby.ts";
import type { Entity } from "../../world/entity.ts";
import type { World } from "../../world/world.ts";

const standing = createQuery(HealthTrait, TransformTrait, Not(DownedTrait));
const FARTHEST = 300;
/** No figure reaches further from its position. */
const LARGEST = 4;

export const along = ({ origin, direction }: CameraRay, distance: number): Vec3 => ({
  x: origin.x + direction.x * distance,
  y: origin.y + direction.y * distance,
  z: origin.z + direction.z * distance,
});

const depthOf = ({ origin, direction }: CameraRay, { x, y, z }: Vec3) =>
  (x - origin.x) * direction.x + (y - origin.y) * direction.y + (z - origin.z) * direction.z;

export const isStanding = (entity: Entity): boolean =>
  entity.has(HealthTrait) && entity.has(TransformTrait) && !entity.has(DownedTrait);

function isAlly(her: Entity, other: Entity): boolean {
  const team = her.get(TeamTrait)?.name;
  return other === her || (!!team && other.get(TeamTrait)?.name === team);
}

/** How far along a ray it comes nearest to an entity's figure, and by how much it misses there. */
function passBy(ray: CameraRay, entity: Entity): [depth: number, miss: number] {
  const { x, y, z } = entity.get(TransformTrait)!.position;
  const { bottom, top, radius } = figureOf(entity);
  const level = along(ray, depthOf(ray, { x, y: y + (bottom + top) / 2, z })).y;
  const core = { x, y: Math.min(y + top - radius, Math.max(y + bottom + radius, level)), z };
  const depth = depthOf(ray, core);
  const nearest = along(ray, depth);
  return [depth, Math.hypot(nearest.x - x, nearest.y - core.y, nearest.z - z) - radius];
}

/**
 * The point and the foe that a ray shows, from `skipped` metres along it. Many foes have no collider, so their
 * figures are tried too, and with `slack`, in radians, a near miss counts.
 */
export function sight(
  world: World,
  her: Entity,
  ray: CameraRay,
  { skipped = 0, slack = 0, range = FARTHEST },
): { point: Vec3; foe?: Entity } {
  const origin = along(ray, skipped);
  const filter = (entity: Entity) => !isAlly(her, entity);
  const solid = castRay(world, { origin, direction: ray.direction, range, filter });
  const wall = skipped + (solid?.distance ?? range);
  const near = findWithin(world, standing, origin, {
    to: along(ray, wall),
    range: LARGEST + slack * wall,
    filter,
  });
  let best = { depth: wall, miss: Infinity, foe: undefined as Entity | undefined };
  if (solid && isStanding(solid.entity)) best = { depth: wall, miss: 0, foe: solid.entity };
  for (const foe of near) {
    const [depth, metres] = passBy(ray, foe);
    const miss = Math.max(0, metres) / depth;
    if (depth < skipped || depth > wall + slack * depth * 3 || miss > slack) continue;
    if (miss < best.miss || (miss === best.miss && depth < best.depth)) best = { depth, miss, foe };
  }
  return { point: along(ray, best.depth), foe: best.foe };
}

/** The nearest foe within `range` that no cover hides from her. */
export function nearestFoe(world: World, her: Entity, range: number): Entity | undefined {
  const origin = middleOf(her, 0.85);
  function filter(foe: Entity): boolean {
    if (isAlly(her, foe)) return false;
    const { x, y, z } = middleOf(foe, 0.5);
    const direction = { x: x - origin.x, y: y - origin.y, z: z - origin.z };
    const between = Math.hypot(direction.x, direction.y, direction.z);
    return (
      between === 0 ||
      !castRay(world, {
        origin,
        direction,
        range: between,
        filter: (solid: Entity) => !solid.has(HealthTrait),
      })
    );
  }
  return findNearest(world, standing, origin, { range, filter });
}

function middleOf(entity: Entity, share: number): Vec3 {
  const [{ x, y, z }, { bottom, top }] = [entity.get(TransformTrait)!.position, figureOf(entity)];
  return { x, y: y + bottom + (top - bottom) * share, z };
}

/** The point that she should fire at to hit what a ray shows. What lies between the camera and her is passed over. */
export function aimPoint(world: World, her: Entity, ray: CameraRay): Vec3 {
  // From above, the ground about her is nearer than her head is far.
  const skipped = ray.direction.y < -0.7 ? 0 : Math.max(0, depthOf(ray, middleOf(her, 1)));
  return sight(world, her, ray, { skipped }).point;
}
