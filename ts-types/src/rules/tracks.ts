// The functions of `stepwell/tracks`.
import type { InputOf } from "../define/trait.ts";
import type { TrackSample } from "../generated/bindings.ts";
import type { TrackTrait } from "../generated/handles.ts";
import { numberOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { toJson } from "../world/json.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

export type TrackOptions = InputOf<typeof TrackTrait> & Required<Pick<InputOf<typeof TrackTrait>, "points">>;

/** Spawns a track that passes smoothly through `points`. */
export function spawnTrack(world: World, options: TrackOptions): Entity {
  const store = storeOf("spawnTrack", world);
  return store.entityAt(store.call.spawnTrack(toJson(store, options)));
}

/** A track at a distance along it: for drawing it, or for placing things beside it. */
export function sampleTrack(track: Entity, distance: number): TrackSample {
  const { call, memory } = storeOf("sampleTrack", track);
  call.sampleTrack(slotOf("sampleTrack", track), numberOf("sampleTrack", "distance", distance));
  const { answer } = memory;
  const vector = (at: number) => ({ x: answer[at], y: answer[at + 1], z: answer[at + 2] });
  const [width, friction, length] = answer.subarray(12);
  return {
    position: vector(0),
    forward: vector(3),
    right: vector(6),
    up: vector(9),
    width,
    friction,
    length,
  };
}
