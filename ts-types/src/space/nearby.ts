// Searches among entities' positions. Equal distances go to the entity with the lower id.
import type { Query, QueryArguments, Term } from "../define/query.ts";
import type { VectorLike } from "../define/values.ts";
import { checkKeys, wrongArgument } from "../errors.ts";
import type { Entity } from "../world/entity.ts";
import type { Store } from "../world/store.ts";
import { storeOf, type World } from "../world/world.ts";
import { numberOf, rangeOf, vectorOf } from "../define/arguments.ts";
import { accepted, type EntityFilter, excludedSlots, predicateOf } from "./filters.ts";

export interface Region extends EntityFilter {
  /** Only entities that this function accepts. */
  readonly filter?: (entity: Entity) => boolean;
  /** How far from the point, or from the segment; without limit unless given. */
  readonly range?: number;
  /** Searches along the segment from the point to here. */
  readonly to?: VectorLike;
  /** Searches only within `halfAngle` of this direction from the point. */
  readonly direction?: VectorLike;
  readonly halfAngle?: number;
}

const REGION_KEYS = ["range", "to", "direction", "halfAngle", "filter", "exclude"];
/** After this many refusals, one sorted search is cheaper than another for each. */
const MOST_RETRIES = 8;

function search<Call extends "findNearest" | "findWithin">(
  call: Call,
  store: Store,
  query: Query | Term,
  point: VectorLike,
  region: Region,
) {
  checkKeys(call, region, REGION_KEYS);
  if (region.filter !== undefined && !predicateOf(region))
    throw wrongArgument(`${call}'s filter`, "a function", region.filter);
  const from = vectorOf(call, "point", point);
  const to = region.to === undefined ? from : vectorOf(call, "to", region.to);
  const isCone = region.direction !== undefined || region.halfAngle !== undefined;
  const axis = isCone ? vectorOf(call, "direction", region.direction!) : from;
  // prettier-ignore
  return store.call[call](
    store.world.liveQuery([query] as QueryArguments).id, excludedSlots(call, store, region),
    from.x, from.y, from.z, rangeOf(call, region), to.x, to.y, to.z,
    axis.x, axis.y, axis.z, isCone ? numberOf(call, "halfAngle", region.halfAngle!) : undefined,
  ) as ReturnType<Store["call"][Call]>;
}

/** The entity of `query` whose position is nearest to `point`, within a radius, a cone or a segment. */
export function findNearest(
  world: World,
  query: Query | Term,
  point: VectorLike,
  region: Region = {},
): Entity | undefined {
  const store = storeOf("findNearest", world);
  for (let tries = 0; tries < MOST_RETRIES; tries++) {
    const found = store.entityOrNone(search("findNearest", store, query, point, region));
    if (!found || !region.filter || (region.filter(found) && found.isAlive())) return found;
    region = { ...region, exclude: [region.exclude ?? [], found].flat() };
  }
  const { filter, ...rest } = region;
  return findWithin(world, query, point, rest).find(
    (entity) => entity.isAlive() && filter!(entity) && entity.isAlive(),
  );
}

/** Every entity of `query` whose position is within a radius, a cone or a segment, nearest to `point` first. */
export function findWithin(
  world: World,
  query: Query | Term,
  point: VectorLike,
  region: Region = {},
): Entity[] {
  const store = storeOf("findWithin", world);
  return accepted(store, search("findWithin", store, query, point, region), region);
}
