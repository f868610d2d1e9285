import { useThree } from "@react-three/fiber";
import { useLayoutEffect } from "react";
import { FollowCamera, useCharacter, useTrait, useWorld } from "stepwell/react";
import { RoundTrait } from "stepwell/rounds";
import { sampleTrack, TrackMoverTrait } from "stepwell/tracks";
import type { PerspectiveCamera } from "three";

/** It looks across the well between rounds, down over the steps in a fight, and ahead on the carpet. */
export function Camera() {
  const isFighting = useTrait(useWorld(), RoundTrait, ({ state }) => state === "playing");
  const heading = useTrait(useCharacter(), TrackMoverTrait, ({ track, distance }) => {
    const forward = track && sampleTrack(track, distance).forward;
    return forward && Math.atan2(-forward.x, -forward.z);
  });

  // An upright phone needs a wider lens to see the steps on both sides.
  const isUpright = useThree(({ size }) => size.width < size.height);
  const camera = useThree((canvas) => canvas.camera as PerspectiveCamera);
  useLayoutEffect(() => {
    Object.assign(camera, { fov: isUpright ? 80 : 60, near: 0.2, far: 400 }).updateProjectionMatrix();
  }, [camera, isUpright]);

  return (
    <FollowCamera
      yaw={heading}
      pitch={isFighting ? -0.58 : -0.38}
      distance={isFighting ? 11 : 9}
      height={isUpright ? 1.5 : 2.3}
    />
  );
}
