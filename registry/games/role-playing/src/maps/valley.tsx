import { math } from "stepwell";
import { Entity, Look } from "stepwell/react";

type Place = [x: number, y: number, z: number];

const GLADE: Place = [0, 0, -22];
const [WIDTH, LENGTH, MIDDLE] = [34, 52, -9];

/** The engine's `math` gives the same numbers in the room and in every browser, so their colliders agree. */
const onCircle = ([x, , z]: Place, radius: number, angle: number): Place => [
  x + math.sin(angle) * radius,
  0,
  z + math.cos(angle) * radius,
];

function Tree({ position, size }: { position: Place; size: number }) {
  return (
    <Entity position={position} collider="box">
      <mesh position-y={1} castShadow>
        <cylinderGeometry args={[0.22, 0.32, 2, 6]} />
        <meshStandardMaterial color="#7a5236" flatShading />
      </mesh>
      <Look>
        {[0, 1].map((tier) => (
          <mesh
            key={tier}
            position-y={1.4 + size * (1.3 + tier * 1.2)}
            scale={size * (1 - tier * 0.3)}
            castShadow
          >
            <coneGeometry args={[1.6, 2.8, 7]} />
            <meshStandardMaterial color={tier ? "#4f9e5c" : "#3b844f"} flatShading />
          </mesh>
        ))}
      </Look>
    </Entity>
  );
}

function House({ position, turn, roof }: { position: Place; turn: number; roof: string }) {
  return (
    <Entity position={position} rotation={[0, turn, 0]} collider="box">
      <mesh position-y={1.4} castShadow receiveShadow>
        <boxGeometry args={[4.4, 2.8, 4.4]} />
        <meshStandardMaterial color="#f4e6c8" />
      </mesh>
      <Look>
        <mesh position-y={3.9} rotation-y={Math.PI / 4} castShadow>
          <coneGeometry args={[3.8, 2.2, 4]} />
          <meshStandardMaterial color={roof} flatShading />
        </mesh>
        <mesh position={[-0.8, 1, 2.2]}>
          <boxGeometry args={[1, 2, 0.1]} />
          <meshStandardMaterial color="#7a5236" />
        </mesh>
        <mesh position={[1, 1.6, 2.2]}>
          <boxGeometry args={[0.9, 0.8, 0.1]} />
          <meshStandardMaterial color="#ffd98a" emissive="#ffb84d" />
        </mesh>
      </Look>
    </Entity>
  );
}

function Hedge({ position, size }: { position: Place; size: Place }) {
  return (
    <Entity position={position} collider="box">
      <mesh castShadow receiveShadow>
        <boxGeometry args={size} />
        <meshStandardMaterial color="#3b844f" />
      </mesh>
    </Entity>
  );
}

function Patch({ position: [x, , z], radius, color }: { position: Place; radius: number; color: string }) {
  return (
    <mesh position={[x, 0.02, z]} rotation-x={-Math.PI / 2} receiveShadow>
      <circleGeometry args={[radius, 12]} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

const count = (length: number) => Array.from({ length }, (_, index) => index);

export function Valley() {
  return (
    <>
      <Entity
        name="ground"
        position={[0, -0.5, MIDDLE]}
        collider={{ shape: { kind: "box", size: [WIDTH, 1, LENGTH] } }}
      />
      {[-0.5, 0.5].map((side) => (
        <group key={side}>
          <Hedge position={[side * WIDTH, 0.9, MIDDLE]} size={[1.2, 1.8, LENGTH]} />
          <Hedge position={[0, 0.9, MIDDLE + side * LENGTH]} size={[WIDTH + 1.2, 1.8, 1.2]} />
        </group>
      ))}
      <House position={[-8.5, 0, -4]} turn={0.9} roof="#c8553d" />
      <House position={[8.5, 0, -5]} turn={-0.7} roof="#4f74a8" />
      <House position={[-10, 0, 5]} turn={1.7} roof="#d99a3d" />
      <House position={[10.5, 0, 4]} turn={-1.5} roof="#c8553d" />
      {count(13).map((index) => (
        <Tree
          key={index}
          position={onCircle(GLADE, 9 + (index % 3), 0.7 + index * 0.41)}
          size={1 + (index % 4) / 8}
        />
      ))}
      <Look>
        <mesh rotation-x={-Math.PI / 2} receiveShadow>
          <planeGeometry args={[300, 300]} />
          <meshStandardMaterial color="#7fb862" />
        </mesh>
        <Patch position={[0, 0, 0]} radius={6} color="#d9c496" />
        <Patch position={GLADE} radius={6.5} color="#5fa583" />
        {count(6).map((index) => (
          <Patch
            key={index}
            position={[(index % 2) * 0.6 - 0.3, 0, -7 - index * 1.5]}
            radius={0.7}
            color="#d9c496"
          />
        ))}
      </Look>
    </>
  );
}
