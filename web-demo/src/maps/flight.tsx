// The carpet's way: off the palace roof, round the well, and down to the south steps.
import { Interact } from "stepwell/behaviours";
import { Entity } from "stepwell/react";
import { sampleTrack, Track, useTrack } from "stepwell/tracks";
import { useMemo } from "react";
import { DockTrait } from "../behaviours/carpet.plugin.ts";
import { cloth, halo } from "../looks/materials.ts";
import { palette } from "../looks/palette.ts";
import { box, join, pair, part } from "../looks/shapes.ts";
import { count, ROOF, type Triple } from "./layout.ts";

const DOCK: Triple = [0, ROOF, -16.8];
// prettier-ignore
const WAY: Triple[] = [
  DOCK, [0, 5.2, -12], [8, 6, -7], [14, 6.5, 2], [9, 5, 12], [-3, 4, 14], [-13, 5, 7], [-12, 3, -4],
  [-4, -0.5, -6], [4, -1.5, -3], [4.5, -1, 4], [0, 0.8, 11], [-5, 0.3, 18],
];

export const rug = join(
  part(box(1.5, 0.06, 2.4), palette.crimson),
  part(box(0.75, 0.08, 0.75).rotateY(Math.PI / 4), palette.teal),
  pair((end) => part(box(1.5, 0.08, 0.2), palette.gold, [0, 0, end * 1.15], 0.4)),
);

export function Flight() {
  return (
    <>
      <Track name="flight" points={WAY} width={3.4}>
        <Fireflies />
      </Track>
      <Entity name="dock" position={DOCK} traits={[DockTrait]}>
        <Interact prompt="Ride the carpet" reach={2.5} />
        <mesh geometry={rug} material={cloth} position-y={0.3} castShadow />
      </Entity>
    </>
  );
}

/** They mark both edges of the way. */
function Fireflies() {
  const track = useTrack();
  const places = useMemo(() => {
    const edges = count(Math.floor(sampleTrack(track, 0).length)).flatMap((distance) => {
      const { position, right, width } = sampleTrack(track, distance);
      const aside = (distance % 2 ? width : -width) / 2;
      return [position.x + right.x * aside, position.y, position.z + right.z * aside];
    });
    return new Float32Array(edges);
  }, [track]);
  return (
    <points>
      <bufferGeometry>
        <bufferAttribute attach="attributes-position" args={[places, 3]} />
      </bufferGeometry>
      <pointsMaterial {...halo} color="#d9ff9e" size={0.7} />
    </points>
  );
}
