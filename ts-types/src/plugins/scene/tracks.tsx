"use client";
// What `stepwell/tracks` gives a scene.
import { createContext, type ReactNode, use, useImperativeHandle } from "react";
import type { InputOf } from "../../define/trait.ts";
import { StepwellError } from "../../errors.ts";
import { NameTrait, TrackMoverTrait, TrackTriggerTrait } from "../../generated/handles.ts";
import { keyOf } from "../../react/entity-view.tsx";
import { HeldTrait } from "../../react/held-trait.ts";
import { useOwned } from "../../react/lifetime.ts";
import type { SceneEntityProps } from "../../react/props.ts";
import { spawnTrack, type TrackOptions } from "../../rules/tracks.ts";
import { buildScene } from "../../world/create.ts";
import type { Entity } from "../../world/entity.ts";

const TrackContext = createContext<Entity | undefined>(undefined);

export type TrackProps = TrackOptions & Pick<SceneEntityProps, "name" | "ref" | "children">;

/** A track through points in world space. Its children mount once it has spawned, and `useTrack` gives it to them. */
export function Track({ name, ref, children, ...options }: TrackProps): ReactNode {
  const track = useOwned([name, options], (world) =>
    buildScene(world, () => {
      const spawned = spawnTrack(world, options);
      if (name !== undefined) spawned.add(NameTrait({ name }));
      return spawned;
    }),
  );
  useImperativeHandle(ref, () => track, [track]);
  // Keyed, so that nothing is left riding a track that an edit has replaced.
  return (
    track && (
      <TrackContext key={keyOf(track)} value={track}>
        {children}
      </TrackContext>
    )
  );
}

function useTrackOr(given: Entity | undefined): Entity {
  const track = given ?? use(TrackContext);
  if (track) return track;
  throw new StepwellError("outside-track", "this hook or behaviour needs a track: render it inside <Track>");
}

/** The track of the nearest `<Track>` around this component. */
export const useTrack = (): Entity => useTrackOr(undefined);

/** Runs the entity around it along `track`, or else along the `<Track>` around that. */
export function TrackMover(props: InputOf<typeof TrackMoverTrait>): ReactNode {
  const fields = { ...props, track: useTrackOr(props.track) };
  return <HeldTrait plugin="tracks" trait={TrackMoverTrait} fields={fields} />;
}

/** Makes the entity around it a trigger on `track`, or else on the `<Track>` around that. */
export function TrackTrigger(props: InputOf<typeof TrackTriggerTrait>): ReactNode {
  const fields = { ...props, track: useTrackOr(props.track) };
  return <HeldTrait plugin="tracks" trait={TrackTriggerTrait} fields={fields} />;
}
