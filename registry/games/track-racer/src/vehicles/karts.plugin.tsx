import { useThree } from "@react-three/fiber";
import { createQuery, definePlugin, InputTrait, type Step } from "stepwell";
import { useCharacter, useEntity } from "stepwell/react";
import { readRound } from "stepwell/rounds";
import { TrackMoverTrait, TrackTrait } from "stepwell/tracks";
import { useOwnColor } from "../looks/figure.tsx";
import { FEATURE_WIDTH, FEATURES } from "../maps/course.ts";

const ENGINE = 15;
const BRAKES = 30;
const BOOST = 16;
const KART_WIDTH = 1.4;

export const drivers = createQuery(TrackMoverTrait, InputTrait);

function drive({ world }: Step) {
  const isRacing = readRound(world).state === "playing";
  world.query(drivers).updateEach(([kart, { steer }]) => {
    const isBraking = !isRacing || steer.z > 0;
    kart.acceleration = isBraking ? -BRAKES * Math.min(kart.speed, 1) : steer.z < 0 ? ENGINE : 0;
    if (kart.height > 0.7) return;
    for (const { kind, distance, lateral } of FEATURES) {
      const hasCrossed = kart.previousDistance < distance && distance <= kart.distance;
      if (!hasCrossed || Math.abs(kart.lateral - lateral) > (FEATURE_WIDTH + KART_WIDTH) / 2) continue;
      kart.speed = kind === "pad" ? kart.speed + BOOST : kart.speed / 4;
    }
  });
}

export const karts = definePlugin({
  name: "karts",
  description: "Puts each player in a kart on the track, and works its engine and brakes.",
  requires: ["characters", "tracks", "rounds"],
  // It is predicted, so her page feels a pad or a barrier on the very tick that she meets it.
  systems: { rules: { drive: { system: drive, character: true } } },
  onCharacterSpawn({ world }, driver) {
    const lateral = ((world.query(drivers).length + 1) % 3) * 3 - 3;
    driver.add(TrackMoverTrait({ track: world.queryFirst(TrackTrait), lateral, steerSpeed: 9, drag: 0.5 }));
  },
});

/** The canvas's camera, riding behind her. */
function ChaseCamera() {
  return (
    <primitive object={useThree(({ camera }) => camera)} position={[0, 3.6, 8]} rotation={[-0.2, 0, 0]} />
  );
}

const WHEELS = [
  [-0.7, -0.7],
  [0.7, -0.7],
  [-0.7, 0.7],
  [0.7, 0.7],
];

export function Kart() {
  const color = useOwnColor();
  const isHers = useEntity() === useCharacter();
  return (
    <>
      <mesh position-y={0.42} castShadow>
        <boxGeometry args={[1.15, 0.36, 2.3]} />
        <meshStandardMaterial color={color} />
      </mesh>
      <mesh position={[0, 0.85, 1.1]} castShadow>
        <boxGeometry args={[1.5, 0.08, 0.4]} />
        <meshStandardMaterial color={color} />
      </mesh>
      <mesh position={[0, 0.95, 0.15]} castShadow>
        <sphereGeometry args={[0.34, 16, 12]} />
        <meshStandardMaterial color="#f7f3ea" />
      </mesh>
      {WHEELS.map(([x, z]) => (
        <mesh key={`${x} ${z}`} position={[x, 0.32, z]} rotation-z={Math.PI / 2} castShadow>
          <cylinderGeometry args={[0.32, 0.32, 0.3, 12]} />
          <meshStandardMaterial color="#1d1f2b" />
        </mesh>
      ))}
      {isHers && <ChaseCamera />}
    </>
  );
}
