import { definePlugin } from "stepwell";
import { AbilityKind, SpellLook, grantAbilities, registerAbility } from "stepwell/abilities";
import { InCanvas, useEvent } from "stepwell/react";
import { ShotHitEvent } from "stepwell/weapons";
import { useSparks } from "./sparks.ts";

const [NAME, COLOR] = ["arcane-bolt", "#ff7be5"];

export const arcaneBolt = definePlugin({
  name: NAME,
  description: "A bolt that follows its target and bursts among its neighbours.",
  requires: ["abilities", "mana"],
  setup: (world) =>
    registerAbility(world, NAME, {
      kind: AbilityKind.Projectile,
      speed: 22,
      range: 26,
      radius: 3,
      cooldownSeconds: 1.5,
      cost: { mana: 12 },
      damage: { min: 24, max: 32 },
      criticalChance: 0.15,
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

function Look() {
  const sparks = useSparks(COLOR);
  useEvent(ShotHitEvent, ({ value }) => value.weapon === NAME && sparks.burst(value.point, 16, 4));
  return <SpellLook ability={NAME} color={COLOR} />;
}
