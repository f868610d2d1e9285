// What moves in the well: the turning deck under the lamp, the lift and the crates.
import { useFrame } from "@react-three/fiber";
import { useRef } from "react";
import { Health, HealthTrait, Respawn } from "stepwell/behaviours";
import { Entity, useEntity, useTrait } from "stepwell/react";
import { BackSide, type Group } from "three";
import { Lift } from "../behaviours/lift.plugin.ts";
import { halo, paint, time } from "../looks/materials.ts";
import { palette } from "../looks/palette.ts";
import { around, ball, box, drum, join, pair, part, turned } from "../looks/shapes.ts";
import { lampTraits } from "../rounds/siege.plugin.ts";
import { LAMP, ROOF, type Triple } from "./layout.ts";

const { gold, trim, teal, crimson, wood, flame, shadow } = palette;

const deck = join(
  part(drum(3, 3, 0.36, 24), trim),
  part(drum(1.2, 1.2, 0.38, 16), crimson),
  around(12, part(drum(0.4, 0.4, 0.38, 4).scale(1.9, 1, 1), teal, [2.05, 0, 0])),
  around(12, part(drum(0.13, 0.13, 0.38, 6), palette.marigold, [2.6, 0, 0.7])),
);

export function Deck() {
  const shape = { kind: "cylinder", radius: 3, height: 0.36 } as const;
  return (
    <Entity
      name="deck"
      position={[0, LAMP[1] - 0.18, 0]}
      collider={{ shape, body: "kinematic", velocity: { angular: [0, Math.PI / 10, 0] } }}
    >
      <mesh geometry={deck} material={paint} receiveShadow />
    </Entity>
  );
}

const lampStand = join(
  // prettier-ignore
  part(turned([[0.7, 0], [0.2, 0.35], [0.12, 1], [0.6, 1.3], [0.12, 1.35], [0.12, 2], [0.8, 2.5], [0, 2.45]]), "#c98a1e", [0, 0, 0], 0.25),
  around(6, part(drum(0, 0.06, 0.22, 4), flame, [0.52, 1.42, 0], 2)),
);
// prettier-ignore
const fire = turned([[0, 0], [0.42, 0.35], [0.36, 0.75], [0.12, 1.25], [0, 1.7]], 7);

/** What the shades have come for. It goes down, and is not destroyed, so that the next round can light it again. */
export function Lamp() {
  return (
    <Entity name="lamp" position={LAMP} traits={lampTraits}>
      <Health maximum={400} />
      <Respawn seconds={Infinity} />
      <mesh geometry={lampStand} material={paint} castShadow />
      <Flame />
    </Entity>
  );
}

function Flame() {
  const left = useTrait(useEntity(), HealthTrait, ({ current, maximum }) => current / maximum) ?? 1;
  const strength = left && 0.4 + 0.6 * left;
  const flicker = useRef<Group>(null!);
  useFrame(() => {
    flicker.current.scale.setScalar(strength).y *=
      1 + 0.08 * Math.sin(time.value * 9) * Math.sin(time.value * 5);
    flicker.current.rotation.y = time.value * 2;
  });
  return (
    <group ref={flicker} position-y={2.45}>
      <mesh geometry={fire}>
        <meshBasicMaterial color="#ff7a1a" toneMapped={false} side={BackSide} />
      </mesh>
      <mesh geometry={fire} scale={0.62}>
        <meshBasicMaterial color="#fff3c4" toneMapped={false} />
      </mesh>
      <sprite position-y={0.6} scale={7}>
        <spriteMaterial {...halo} color={flame} opacity={0.6} />
      </sprite>
      <pointLight position-y={1.2} color={flame} intensity={30 * strength} decay={1.6} />
    </group>
  );
}

const platform = join(
  part(box(3, 0.3, 3), teal),
  part(box(1.5, 0.32, 1.5).rotateY(Math.PI / 4), trim),
  around(4, part(ball(0.18), gold, [1.3, 0.25, 1.3], 0.8)),
);

export function PalaceLift() {
  return (
    <Entity
      name="lift"
      position={[11.55, 0.1, -17.6]}
      collider={{ shape: { kind: "box", size: [3, 0.3, 3] }, body: "kinematic" }}
    >
      <Lift bottom={0.1} top={ROOF - 0.15} />
      <mesh geometry={platform} material={paint} castShadow receiveShadow />
    </Entity>
  );
}

const crate = join(
  part(box(0.94, 0.94, 0.94), "#b9803f"),
  around(4, part(box(0.14, 1, 0.14), wood, [0.43, 0, 0.43])),
  pair((side) => part(box(0.98, 0.1, 0.98), shadow, [0, side * 0.3, 0])),
);

export function Crate({ position }: { position: Triple }) {
  return (
    <Entity
      name={`crate at ${position.join(", ")}`}
      position={position}
      collider={{ shape: { kind: "box", size: [1, 1, 1] }, body: "dynamic", mass: 10 }}
    >
      <mesh geometry={crate} material={paint} castShadow receiveShadow />
    </Entity>
  );
}
