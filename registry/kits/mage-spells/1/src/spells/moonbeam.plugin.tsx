import { definePlugin } from "stepwell";
import { AbilityKind, grantAbilities, registerAbility, SpellLook } from "stepwell/abilities";
import { InCanvas, useEvent } from "stepwell/react";
import { ShotHitEvent } from "stepwell/weapons";
import { useSparks } from "./sparks.ts";

const [NAME, COLOR] = ["moonbeam", "#fff6cf"];

export const moonbeam = definePlugin({
  name: NAME,
  description: "A beam that takes a moment to call down, and leaps from foe to foe.",
  requires: ["abilities", "mana"],
  setup: (world) =>
    registerAbility(world, NAME, {
      kind: AbilityKind.Chain,
      castSeconds: 0.6,
      castWhileMoving: true,
      range: 26,
      jumps: 6,
      falloff: 10,
      cooldownSeconds: 5,
      cost: { mana: 30 },
      damage: { min: 55, max: 65 },
    }),
  onCharacterSpawn: (_, character) => grantAbilities(character, [NAME]),
  component: ({ children }) => (
    <>
      {children}
      <InCanvas>
        <Look />
      </InCanvas>
    </>
  ),
});

/** A shaft from the sky on each foe. */
function Look() {
  const light = useSparks(COLOR);
  useEvent(ShotHitEvent, ({ value: { weapon, point } }) => {
    if (weapon !== NAME) return;
    light.emit({
      from: { ...point, y: point.y - 3 },
      along: { x: 0, y: 12, z: 0 },
      width: 0.6,
      seconds: 0.5,
    });
  });
  return <SpellLook ability={NAME} color={COLOR} />;
}
