// The room mounts this very scene, with nothing to draw on.
import type { ThreeEvent } from "@react-three/fiber";
import { sendCommand } from "stepwell";
import { characters } from "stepwell/characters";
import { CharacterSpawn, Entity, FollowCamera, useWorld } from "stepwell/react";
import { duckling } from "../behaviours/ducklings.plugin.ts";
import { Flock } from "../looks/flock.tsx";
import { Pilgrim } from "../looks/pilgrim.tsx";
import { Hills, Well } from "../maps/well.tsx";

export { plugins } from "../game.ts";

const DUCKLINGS = 120;
/** A pointer that moved further while it was down was turning the camera. */
const CLICK_PIXELS = 5;

export function Courtyard() {
  const world = useWorld();
  const walk = (event: ThreeEvent<MouseEvent>) => {
    event.stopPropagation();
    if (event.delta <= CLICK_PIXELS)
      void sendCommand(world, characters.commands.walk, { point: event.point });
  };
  return (
    <>
      <group onClick={walk}>
        <Well />
      </group>
      <Hills />
      {Array.from({ length: DUCKLINGS }, (_, index) => (
        <Entity
          key={index}
          traits={duckling}
          position={[-15.5 + (index % 6) * 0.8, 0, -8 + Math.floor(index / 6) * 0.8]}
        />
      ))}
      <Flock />
      <CharacterSpawn position={[-1, 0, 11]} stamina={120}>
        <Pilgrim />
      </CharacterSpawn>
      <CharacterSpawn position={[1.5, 0, 10.5]} stamina={120} />
      <FollowCamera distance={8} pitch={-0.28} height={2} />
    </>
  );
}
