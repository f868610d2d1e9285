import { useFrame } from "@react-three/fiber";
import { useRef } from "react";
import { VelocityTrait } from "stepwell";
import { useCharacter, useEntity, useHas, useTrait } from "stepwell/react";
import { type Group, MathUtils } from "three";
import { DashTrait } from "../abilities/dash.plugin.ts";
import { BreadTrait } from "../behaviours/ducklings.plugin.ts";
import { palette } from "./palette.ts";

export const colourOf = (id: number) => palette.players[id % palette.players.length];

/** A player's character, with her feet at the origin, facing -z. */
export function Pilgrim() {
  const character = useEntity();
  const isMine = useCharacter() === character;
  const hasBread = useHas(character, BreadTrait);
  const dashing = useTrait(character, DashTrait, (dash) => dash.ticksLeft > 0);
  const body = useRef<Group>(null!);

  useFrame(({ clock }, seconds) => {
    const { x = 0, z = 0 } = character.get(VelocityTrait)?.linear ?? {};
    const pace = Math.min(1, Math.hypot(x, z) / 6);
    const { rotation } = body.current;
    rotation.x = MathUtils.damp(rotation.x, dashing ? -0.6 : -0.15 * pace, 14, seconds);
    rotation.z = Math.sin(clock.elapsedTime * 13) * 0.06 * pace;
  });

  return (
    <group ref={body} name={isMine ? "me" : "other"}>
      <mesh position-y={0.6} castShadow>
        <cylinderGeometry args={[0.2, 0.4, 1.2, 10]} />
        <meshLambertMaterial color={colourOf(character.id)} flatShading />
      </mesh>
      <mesh position-y={1.4} castShadow>
        <icosahedronGeometry args={[0.26, 1]} />
        <meshLambertMaterial color={palette.ivory} />
      </mesh>
      {[-0.1, 0.1].map((x) => (
        <mesh key={x} position={[x, 1.41, -0.23]}>
          <icosahedronGeometry args={[0.04]} />
          <meshBasicMaterial color={palette.ink} />
        </mesh>
      ))}
      <mesh position-y={1.69} castShadow>
        <coneGeometry args={[0.5, 0.28, 10]} />
        <meshLambertMaterial color={palette.duckling} flatShading />
      </mesh>
      <mesh position={[0, 0.85, 0.3]} castShadow>
        <boxGeometry args={[0.36, 0.42, 0.2]} />
        <meshLambertMaterial color={palette.wood} />
      </mesh>
      <mesh position={[0.42, 1, -0.25]} rotation-x={-0.7} visible={hasBread}>
        <capsuleGeometry args={[0.09, 0.5, 2, 6]} />
        <meshLambertMaterial color={palette.clay} />
      </mesh>
    </group>
  );
}
