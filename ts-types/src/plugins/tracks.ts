// `stepwell/tracks`: movers that run along splines, and triggers by distance along them.
import { pluginFactory } from "../define/engine-plugin.ts";
import { tracksHandles } from "../generated/handles.ts";

export { Track, TrackMover, type TrackProps, TrackTrigger, useTrack } from "./scene/tracks.tsx";
export type { TrackSample, TrackZone } from "../generated/bindings.ts";
export {
  TrackEnterEvent,
  TrackExitEvent,
  TrackMoverTrait,
  TrackTrait,
  TrackTriggerTrait,
} from "../generated/handles.ts";
export * from "../rules/tracks.ts";
export * from "../views/tracks.tsx";

export const tracks = pluginFactory<Record<string, never>, typeof tracksHandles>("tracks", tracksHandles);
