import type { ReactNode } from "react";
import { definePlugin } from "stepwell";
import { FireControl, grantWeapons, registerWeapon, ShotLooks, WeaponKind } from "stepwell/weapons";

export function Blaster() {
  return (
    <mesh position={[0.32, 1, -0.4]} castShadow>
      <boxGeometry args={[0.16, 0.2, 0.8]} />
      <meshStandardMaterial color="#2a3146" emissive="#5ff2ff" emissiveIntensity={0.5} />
    </mesh>
  );
}

export const blaster = definePlugin({
  name: "blaster",
  description: "Gives each player a blaster, which fires at the pointer.",
  requires: ["weapons"],
  setup: (world) =>
    registerWeapon(world, "blaster", {
      kind: WeaponKind.Projectile,
      damage: 15,
      shotsPerSecond: 6,
      speed: 34,
      radius: 0.35,
    }),
  onCharacterSpawn: (_, fighter) => grantWeapons(fighter, ["blaster"]),
  component: ({ children }: { children?: ReactNode }) => (
    <>
      {children}
      <FireControl weapon="blaster" aim={matchesTouch() ? "target" : "pointer"} />
      <ShotLooks color="#5ff2ff" />
    </>
  ),
});

/** A thumb cannot aim as well as steer, so on a touch screen she fires at the nearest foe. */
const matchesTouch = () => typeof matchMedia === "function" && matchMedia("(pointer: coarse)").matches;
