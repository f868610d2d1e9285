import { createQuery, definePlugin, entity, TransformTrait } from "stepwell";
import { defineBehaviour } from "stepwell/behaviours";
import { LootTrait, spawnLoot } from "stepwell/inventory";
import { Entities } from "stepwell/react";
import { MOONFLOWER } from "../items/remedies.ts";

export const FlowerBedTrait = defineBehaviour("flower-bed", {
  fields: { flower: entity(), regrowSeconds: 10, secondsLeft: 0 },
  serverOnly: true,
  update({ world, deltaSeconds }, soil, bed) {
    if (bed.flower || (bed.secondsLeft -= deltaSeconds) > 0) return;
    bed.secondsLeft = bed.regrowSeconds;
    bed.flower = spawnLoot(world, { item: MOONFLOWER, position: soil.get(TransformTrait)!.position });
  },
});

export const FlowerBed = FlowerBedTrait.component;

export const flowerBed = definePlugin({
  name: "flower-bed",
  description: "Grows a moonflower, and another some time after each is picked.",
  requires: ["inventory"],
  traits: [FlowerBedTrait],
  systems: { rules: { grow: FlowerBedTrait.system } },
});

export const loot = createQuery(LootTrait);

/** Whatever lies on the ground to be picked up. */
export function LootLooks() {
  return (
    <Entities query={loot}>
      <mesh position-y={0.3}>
        <cylinderGeometry args={[0.03, 0.03, 0.6, 5]} />
        <meshStandardMaterial color="#3c7d4b" />
      </mesh>
      <mesh position-y={0.75} castShadow>
        <icosahedronGeometry args={[0.26]} />
        <meshStandardMaterial color="#d6ecff" emissive="#6fb6ff" flatShading />
      </mesh>
    </Entities>
  );
}
