import { useThree } from "@react-three/fiber";
import { useLayoutEffect } from "react";
import { FollowCamera } from "stepwell/react";
import type { PerspectiveCamera } from "three";

/** An upright phone gets a wider lens, and stands further back, to see the steps on both sides. */
export function Camera() {
  const isUpright = useThree(({ size }) => size.width < size.height);
  const camera = useThree((canvas) => canvas.camera as PerspectiveCamera);
  useLayoutEffect(() => {
    Object.assign(camera, { fov: isUpright ? 80 : 60, near: 0.2, far: 400 }).updateProjectionMatrix();
  }, [camera, isUpright]);
  return <FollowCamera distance={isUpright ? 11 : 9} pitch={-0.38} height={isUpright ? 1.5 : 2.3} />;
}
