// All of this is only seen. What a kart meets is in course.ts.
import type { ReactNode } from "react";
import { sampleTrack, TrackLook, useTrack } from "stepwell/tracks";
import { Matrix4, Quaternion, Vector3 } from "three";
import { FEATURE_WIDTH, FEATURES, WIDTH } from "./course.ts";

/** Stands its children on the track, with x to the right and -z ahead. */
function At({ distance, children }: { distance: number; children: ReactNode }) {
  const { position, right, up, forward } = sampleTrack(useTrack(), distance);
  const [x, y, z] = [right, up, forward].map((axis) => new Vector3().copy(axis));
  const turn = new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, y, z.negate()));
  return (
    <group position={[position.x, position.y, position.z]} quaternion={turn}>
      {children}
    </group>
  );
}

type Triple = [number, number, number];

function Box({ at, size, color, glows }: { at: Triple; size: Triple; color: string; glows?: boolean }) {
  return (
    <mesh position={at} castShadow={!glows}>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} emissive={glows ? color : "black"} />
    </mesh>
  );
}

const count = (length: number) => Array.from({ length }, (_, index) => index);
const EDGES = [-WIDTH / 2 - 0.5, WIDTH / 2 + 0.5];

export function Scenery() {
  const track = useTrack();
  const { length } = sampleTrack(track, 0);
  const kerbs = Math.round(length / 12) * 2;
  return (
    <>
      <TrackLook track={track} color="#4a4d63" />
      {count(kerbs).map((index) => (
        <At key={index} distance={(length * index) / kerbs}>
          {EDGES.map((x) => (
            <Box
              key={x}
              at={[x, 0, 0]}
              size={[1, 0.5, length / kerbs]}
              color={index % 2 ? "#f7f3ea" : "#e8503f"}
            />
          ))}
          {index % 3 === 0 && <Box at={[0, -6.2, 0]} size={[WIDTH - 2, 12, 1.2]} color="#b9886a" />}
        </At>
      ))}
      {FEATURES.map(({ kind, distance, lateral }) => (
        <At key={distance} distance={distance}>
          {kind === "pad" ? (
            <Box at={[lateral, 0.05, 0]} size={[FEATURE_WIDTH, 0.1, 4]} color="#27d8c4" glows />
          ) : (
            <Box at={[lateral, 0.4, 0]} size={[FEATURE_WIDTH, 0.8, 0.6]} color="#ffb52e" />
          )}
        </At>
      ))}
      <At distance={0}>
        <Box at={[0, 0.02, 0]} size={[WIDTH, 0.04, 1]} color="#f7f3ea" />
        <Box at={[0, 7, 0]} size={[WIDTH + 2, 1.4, 0.6]} color="#e8503f" />
        {EDGES.map((x) => (
          <Box key={x} at={[x, 3.5, 0]} size={[0.5, 7, 0.5]} color="#f7f3ea" />
        ))}
      </At>
      <mesh rotation-x={-Math.PI / 2} position-y={-0.5} receiveShadow>
        <circleGeometry args={[450, 24]} />
        <meshStandardMaterial color="#e0ad78" />
      </mesh>
      {count(18).map((index) => {
        const [radius, height] = [135 + (index % 3) * 30, 22 + ((index * 7) % 5) * 8];
        return (
          <mesh
            key={index}
            position={[Math.sin(index * 0.35) * radius, height / 2 - 1, Math.cos(index * 0.35) * radius]}
          >
            <cylinderGeometry args={[9 + (index % 4) * 3, 24, height, 6]} />
            <meshStandardMaterial color={index % 2 ? "#c9704e" : "#b85f48"} flatShading />
          </mesh>
        );
      })}
    </>
  );
}
