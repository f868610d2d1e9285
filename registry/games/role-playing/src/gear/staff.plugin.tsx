import {
  ControlledTrait,
  createQuery,
  definePlugin,
  defineTrait,
  findWithin,
  Not,
  TransformTrait,
  wasPressed,
} from "stepwell";
import { dealDamage, DownedTrait, HealthTrait, RespawnTrait } from "stepwell/behaviours";
import { useEntity, useTrait } from "stepwell/react";

const SWING_TICKS = 24;
const REACH = 2.2;

export const StaffTrait = defineTrait("staff", { ticksLeft: 0 });
const wielders = createQuery(StaffTrait, TransformTrait, Not(DownedTrait));
const foes = createQuery(HealthTrait, Not(ControlledTrait));

export const staff = definePlugin({
  name: "staff",
  description: "Gives each player health, and a staff that strikes every foe around her.",
  requires: ["characters", "behaviours"],
  traits: [StaffTrait],
  actions: { swing: { keys: ["KeyF", "GamepadX"] } },
  systems: {
    rules: {
      swing: {
        // Her page predicts the swing. Only the room deals its damage.
        character: true,
        system({ world, authoritative }) {
          world.query(wielders).updateEach(([swing, { position }], source) => {
            if (swing.ticksLeft > 0) swing.ticksLeft--;
            if (swing.ticksLeft > 0 || !wasPressed(source, staff.actions.swing)) return;
            swing.ticksLeft = SWING_TICKS;
            if (!authoritative) return;
            for (const foe of findWithin(world, foes, position, { range: REACH })) {
              dealDamage(foe, { amount: 12, source });
            }
          });
        },
      },
    },
  },
  onCharacterSpawn: (_, player) => player.add(StaffTrait, HealthTrait, RespawnTrait({ seconds: 3 })),
});

export function Staff() {
  const left = useTrait(useEntity(), StaffTrait, ({ ticksLeft }) => ticksLeft / SWING_TICKS) ?? 0;
  return (
    <group rotation-y={left * Math.PI * 2}>
      <mesh position={[left ? 1.1 : 0.5, 1, -0.1]} rotation-z={left ? -Math.PI / 2 : 0} castShadow>
        <cylinderGeometry args={[0.07, 0.04, 2, 6]} />
        <meshStandardMaterial color="#8a5a36" />
      </mesh>
    </group>
  );
}
