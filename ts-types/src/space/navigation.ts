// Questions about where a body can walk. Each answers for the colliders as they are now.
import type { Vec3, VectorLike } from "../define/values.ts";
import { checkKeys } from "../errors.ts";
import type { AgentOptions, NavigationStats, PathStatus } from "../generated/bindings.ts";
import type { Entity } from "../world/entity.ts";
import type { Store } from "../world/store.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";
import { numberOf, vectorOf } from "../define/arguments.ts";

export interface Agent extends Readonly<AgentOptions> {
  /** Takes this character's size, limits and layers, where the other fields give none. */
  readonly like?: Entity;
}

export interface Path {
  readonly status: PathStatus;
  /** The start, each corner and the end, all on the ground. A path that failed has none. */
  readonly points: readonly Vec3[];
  /** In metres, from point to point. */
  readonly length: number;
}

export interface NavigationArea extends Agent {
  /** Two opposite corners; their heights do not matter. All the ground, unless both are given. */
  readonly min?: VectorLike;
  readonly max?: VectorLike;
}

const AGENT_KEYS = ["like", "radius", "height", "stepHeight", "maxSlope", "layers", "collidesWith"];
const NEAREST_KEYS = ["range", ...AGENT_KEYS];
const AREA_KEYS = ["min", "max", ...AGENT_KEYS];

function agentOf(call: string, store: Store, agent: Agent | undefined, keys = AGENT_KEYS) {
  if (agent !== undefined) checkKeys(call, agent, keys);
  return [agent?.like === undefined ? undefined : slotOf(call, agent.like, store), agent] as const;
}

function coordinatesOf(call: string, field: string, given: VectorLike) {
  const { x, y, z } = vectorOf(call, field, given);
  return [x, y, z] as const;
}

function areaOf(call: string, store: Store, area: NavigationArea | undefined) {
  const agent = agentOf(call, store, area, AREA_KEYS);
  const { min, max } = area ?? {};
  const corners =
    min === undefined && max === undefined
      ? []
      : [...coordinatesOf(call, "min", min!), ...coordinatesOf(call, "max", max!)];
  return [Float32Array.from(corners), ...agent] as const;
}

const pointAt = (numbers: ArrayLike<number>, at: number): Vec3 => ({
  x: numbers[at],
  y: numbers[at + 1],
  z: numbers[at + 2],
});

/** A short way to `to`, or to the nearest place to it that can be reached. */
export function findPath(world: World, from: VectorLike, to: VectorLike, agent?: Agent): Path {
  const call = "findPath";
  const store = storeOf(call, world);
  const numbers = store.call.findPath(
    ...coordinatesOf(call, "from", from),
    ...coordinatesOf(call, "to", to),
    ...agentOf(call, store, agent),
  );
  const { answer } = store.memory;
  const points: Vec3[] = [];
  for (let at = 0; at < numbers.length; at += 3) points.push(pointAt(numbers, at));
  return {
    status: answer[0] ? "complete" : points.length > 0 ? "partial" : "failed",
    points,
    length: answer[1],
  };
}

/** The nearest place to stand, on this side of any wall. `range` is 4 m and the radius, unless given. */
export function findWalkablePoint(
  world: World,
  point: VectorLike,
  options?: Agent & { readonly range?: number },
): Vec3 | undefined {
  const call = "findWalkablePoint";
  const store = storeOf(call, world);
  const agent = agentOf(call, store, options, NEAREST_KEYS);
  const range = options?.range === undefined ? undefined : numberOf(call, "range", options.range);
  const found = store.call.findWalkablePoint(...coordinatesOf(call, "point", point), range, ...agent);
  return found ? pointAt(store.memory.answer, 0) : undefined;
}

/** Where a body ends if it heads straight for `to`, sliding along walls and following the ground. */
export function moveAlongNavmesh(
  world: World,
  from: VectorLike,
  to: VectorLike,
  agent?: Agent,
): Vec3 | undefined {
  const call = "moveAlongNavmesh";
  const store = storeOf(call, world);
  const found = store.call.moveAlongNavmesh(
    ...coordinatesOf(call, "from", from),
    ...coordinatesOf(call, "to", to),
    ...agentOf(call, store, agent),
  );
  return found ? pointAt(store.memory.answer, 0) : undefined;
}

/** Bakes the navmesh now, behind a loading screen say, in place of a tile at a time as each is needed. */
export function bakeNavigation(world: World, area?: NavigationArea): void {
  const store = storeOf("bakeNavigation", world);
  store.call.bakeNavigation(...areaOf("bakeNavigation", store, area));
}

/** The navmesh for drawing: nine numbers to a triangle, facing up, as a three.js position attribute takes. */
export function navmeshTriangles(world: World, area?: NavigationArea): Float32Array {
  const store = storeOf("navmeshTriangles", world);
  return store.call.navmeshTriangles(...areaOf("navmeshTriangles", store, area));
}

/** How much of the navmesh is baked, and how much waits. */
export const readNavigation = (world: World): NavigationStats =>
  storeOf("readNavigation", world).call.readNavigation();
