import { Entity, Look } from "stepwell/react";

type Triple = [number, number, number];

const HALF = 16;
const CORNERS = [
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
];

/** Where the drones come from, as x and z. */
export const GATES = CORNERS.map(([x, z]) => [x * (HALF - 3), z * (HALF - 3)]);

/** A solid box, standing on `position`, with a lit rim. */
function Block({ position: [x, y, z], size }: { position: Triple; size: Triple }) {
  return (
    <Entity position={[x, y + size[1] / 2, z]} collider="box">
      <mesh castShadow receiveShadow>
        <boxGeometry args={size} />
        <meshStandardMaterial color="#566089" />
      </mesh>
      <Look>
        <mesh position-y={size[1] / 2 - 0.2}>
          <boxGeometry args={[size[0] + 0.06, 0.1, size[2] + 0.06]} />
          <meshBasicMaterial color="#5ff2ff" toneMapped={false} />
        </mesh>
      </Look>
    </Entity>
  );
}

function Ring({ at: [x, z], radius, color }: { at: number[]; radius: number; color: string }) {
  return (
    <mesh position={[x, 0.02, z]} rotation-x={-Math.PI / 2}>
      <ringGeometry args={[radius - 0.18, radius, 48]} />
      <meshBasicMaterial color={color} toneMapped={false} />
    </mesh>
  );
}

export function Pit() {
  return (
    <>
      <Entity name="floor" position={[0, -0.5, 0]} collider="box">
        <mesh receiveShadow>
          <boxGeometry args={[HALF * 2, 1, HALF * 2]} />
          <meshStandardMaterial color="#323a5c" />
        </mesh>
      </Entity>
      {[-HALF, HALF].map((edge) => (
        <group key={edge}>
          <Block position={[0, 0, edge]} size={[HALF * 2 + 1, 2, 1]} />
          <Block position={[edge, 0, 0]} size={[1, 2, HALF * 2 - 1]} />
        </group>
      ))}
      {CORNERS.map(([x, z]) => (
        <Block key={`${x} ${z}`} position={[x * 7, 0, z * 6]} size={[2, 2, 2]} />
      ))}
      <Look>
        <gridHelper args={[HALF * 2, HALF, "#4d5887", "#4d5887"]} position-y={0.01} />
        <Ring at={[0, 0]} radius={4} color="#5ff2ff" />
        {GATES.map((gate) => (
          <Ring key={String(gate)} at={gate} radius={1.8} color="#ff4d79" />
        ))}
      </Look>
    </>
  );
}
