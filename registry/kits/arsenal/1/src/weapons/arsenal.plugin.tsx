// Three weapons. Holding F fires at her target, or else at the nearest foe, and Q takes up the next.
import { useState } from "react";
import { definePlugin } from "stepwell";
import { Hud, useKeys } from "stepwell/react";
import {
  FireControl,
  grantWeapons,
  registerWeapon,
  ShotLooks,
  type WeaponConfig,
  WeaponKind,
} from "stepwell/weapons";

interface Arm {
  readonly label: string;
  readonly color: string;
  readonly weapon: WeaponConfig;
}

const ARMS: Record<string, Arm> = {
  bow: {
    label: "Bow",
    color: "#ffe9a8",
    weapon: { damage: 14, shotsPerSecond: 3, range: 24, pierce: 1 },
  },
  chakram: {
    label: "Chakram",
    color: "#7dffe0",
    weapon: {
      kind: WeaponKind.Projectile,
      damage: 24,
      shotsPerSecond: 1.2,
      range: 18,
      speed: 20,
      radius: 0.6,
      pierce: 6,
      homing: 3,
    },
  },
  embers: {
    label: "Embers",
    color: "#ff8a3d",
    weapon: {
      kind: WeaponKind.Projectile,
      damage: 11,
      shotsPerSecond: 1.4,
      range: 9,
      speed: 24,
      pellets: 7,
      spread: 0.22,
      radius: 0.2,
    },
  },
};
const NAMES = Object.keys(ARMS);

export const arsenal = definePlugin({
  name: "arsenal",
  description: "A bow for far off, a chakram for a line of foes, and embers for close by.",
  requires: ["weapons"],
  setup(world) {
    for (const name of NAMES) registerWeapon(world, name, ARMS[name].weapon);
  },
  onCharacterSpawn: (_, character) => grantWeapons(character, NAMES),
  component: ({ children }) => (
    <>
      {children}
      <Hands />
      <ShotLooks weapon="bow" color={ARMS.bow.color} />
      <ShotLooks weapon="embers" color={ARMS.embers.color} />
      <ShotLooks weapon="chakram" color={ARMS.chakram.color}>
        <mesh rotation-x={Math.PI / 2}>
          <torusGeometry args={[0.45, 0.07, 4, 16]} />
          <meshBasicMaterial color={ARMS.chakram.color} toneMapped={false} />
        </mesh>
      </ShotLooks>
    </>
  ),
});

function Hands() {
  const [swaps, setSwaps] = useState(0);
  const name = NAMES[swaps % NAMES.length];
  const swap = () => setSwaps((before) => before + 1);
  useKeys(["KeyQ", "GamepadLB"], (down) => down && swap());
  return (
    <>
      <Hud area="bottom-right">
        <button type="button" className="stepwell-button arsenal" title="Next weapon" onClick={swap}>
          <span style={{ color: ARMS[name].color }}>{ARMS[name].label}</span>
          <kbd>Q</kbd>
        </button>
      </Hud>
      <FireControl weapon={name} aim="target" mouse={false} />
    </>
  );
}
