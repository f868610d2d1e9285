import { Health } from "stepwell/behaviours";
import { CharacterSpawn, Entity, useEntity } from "stepwell/react";

export { plugins } from "./game.ts";

function Figure() {
  return (
    <mesh name={`figure ${useEntity().id}`} position={[0, 0.9, 0]}>
      <capsuleGeometry args={[0.35, 1.1]} />
      <meshNormalMaterial />
    </mesh>
  );
}

export function Yard() {
  return (
    <>
      <Entity name="floor" position={[0, -0.5, 0]} collider="box">
        <mesh>
          <boxGeometry args={[400, 1, 400]} />
          <meshBasicMaterial color="#5d8a52" />
        </mesh>
      </Entity>
      <group position={[4, 0, -6]} rotation={[0, 0.6, 0]}>
        <Entity name="boulder" position={[0, 1, 0]} collider="hull">
          <mesh>
            <icosahedronGeometry args={[1.5, 1]} />
            <meshNormalMaterial flatShading />
          </mesh>
        </Entity>
      </group>
      <CharacterSpawn>
        <Health maximum={100} />
        <Figure />
      </CharacterSpawn>
    </>
  );
}
