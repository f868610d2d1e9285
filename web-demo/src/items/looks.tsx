import { useFrame } from "@react-three/fiber";
import { createQuery } from "stepwell";
import { LootTrait, readItem } from "stepwell/inventory";
import { Entities, Instances, useEntity, useTrait } from "stepwell/react";
import { halo, paint } from "../looks/materials.ts";
import { palette } from "../looks/palette.ts";
import { drum, part } from "../looks/shapes.ts";
import { CoinTrait } from "./treasure.ts";

const [coins, loot] = [createQuery(CoinTrait), createQuery(LootTrait)];
const coin = part(drum(0.22, 0.22, 0.06, 10).rotateX(Math.PI / 2), palette.gold, [0, 0.45, 0], 0.7);

const iconOf = (item: string) => readItem(item)!.data as { path: string; color: string };

export function ItemIcon({ item }: { item: string }) {
  const { path, color } = iconOf(item);
  return (
    <svg className="item-icon" viewBox="0 0 24 24" color={color} aria-hidden>
      <path d={path} />
    </svg>
  );
}

export function Treasure() {
  // Every coin shares one geometry, so turning it turns them all.
  useFrame((_, seconds) => coin.rotateY(3 * seconds));
  return (
    <>
      <Instances name="coins" query={coins}>
        <primitive attach="geometry" object={coin} />
        <primitive attach="material" object={paint} />
      </Instances>
      <Entities query={loot}>
        <Gem />
      </Entities>
    </>
  );
}

/** A gem in its item's colour. Gear has a shaft of light too, to be seen from across the well. */
function Gem() {
  const item = useTrait(useEntity(), LootTrait, ({ item }) => item);
  if (!item) return null;
  const [{ color }, { equip }] = [iconOf(item), readItem(item)!];
  return (
    <group position-y={0.7}>
      <mesh scale={[0.22, 0.34, 0.22]}>
        <octahedronGeometry />
        <meshLambertMaterial color={color} emissive={color} emissiveIntensity={0.6} />
      </mesh>
      <sprite scale={equip ? [1.6, 9, 1] : 1.8}>
        <spriteMaterial {...halo} color={color} />
      </sprite>
    </group>
  );
}
