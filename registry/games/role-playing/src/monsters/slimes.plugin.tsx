import { definePlugin, defineTrait, type Step, TICKS_PER_SECOND, type VectorLike } from "stepwell";
import { Chase, ChasingTrait, dealDamage, Health, Respawn, useHealth } from "stepwell/behaviours";
import { Entity, Look, useEntity } from "stepwell/react";

export const SlimeTrait = defineTrait("slime", { nextBite: 0 });

function bite({ world, tick }: Step) {
  world.query(SlimeTrait, ChasingTrait).updateEach(([slime, { state, target }], source) => {
    if (state !== "reached" || !target || tick < slime.nextBite) return;
    slime.nextBite = tick + TICKS_PER_SECOND;
    dealDamage(target, { amount: 6, source });
  });
}

export const slimes = definePlugin({
  name: "slimes",
  description: "Slimes bite whoever strays near.",
  requires: ["behaviours"],
  traits: [SlimeTrait],
  systems: { rules: { bite } },
});

/** It sags as it is hurt, and is a puddle until it respawns. */
function Jelly() {
  const height = 0.1 + 0.75 * (useHealth(useEntity())?.fraction ?? 1);
  return (
    <mesh position-y={height * 0.45} scale={[1, height, 1]} castShadow>
      <icosahedronGeometry args={[0.6, 1]} />
      <meshStandardMaterial color="#d765c8" roughness={0.3} flatShading />
    </mesh>
  );
}

export function Slime({ position }: { position: VectorLike }) {
  return (
    <Entity position={position} traits={[SlimeTrait]}>
      <Health maximum={30} />
      <Respawn seconds={20} />
      <Chase speed={2.2} range={6} reach={1.2} radius={0.5} height={1} />
      <Look>
        <Jelly />
      </Look>
    </Entity>
  );
}
