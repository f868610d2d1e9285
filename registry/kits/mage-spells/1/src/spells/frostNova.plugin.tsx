import { definePlugin, TransformTrait } from "stepwell";
import {
  AbilityKind,
  CastReleasedEvent,
  grantAbilities,
  registerAbility,
  SpellLook,
} from "stepwell/abilities";
import { InCanvas, useEvent } from "stepwell/react";
import { useSparks } from "./sparks.ts";

const [NAME, RADIUS, SHARDS] = ["frost-nova", 6, 48];

export const frostNova = definePlugin({
  name: NAME,
  description: "Strikes and slows every foe around the caster.",
  requires: ["abilities", "mana"],
  setup: (world) =>
    registerAbility(world, NAME, {
      kind: AbilityKind.Area,
      radius: RADIUS,
      cooldownSeconds: 7,
      cost: { mana: 25 },
      damage: { min: 25, max: 30 },
      slow: { percent: 60, seconds: 3 },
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

/** A ring of shards that flies out to the edge, and icicles that spring up behind it. */
function Look() {
  const [shards, icicles] = [useSparks("#eafcff"), useSparks("#6fd8ff")];
  useEvent(CastReleasedEvent, ({ entity, value }) => {
    const at = value.ability === NAME && entity.get(TransformTrait)?.position;
    if (!at) return;
    for (let shard = 0; shard < SHARDS; shard++) {
      const angle = (shard * 2 * Math.PI) / SHARDS;
      const [x, z, out] = [Math.sin(angle), Math.cos(angle), RADIUS * (0.45 + 0.55 * Math.random())];
      shards.emit({
        from: { ...at, y: at.y + 0.6 },
        along: { x, y: 0, z },
        width: 0.25,
        seconds: 0.45,
        travel: RADIUS - 1,
      });
      const from = { x: at.x + x * out, y: at.y - 0.8, z: at.z + z * out };
      icicles.emit({
        from,
        along: { x: x * 0.6, y: 1.6, z: z * 0.6 },
        width: 0.4,
        seconds: 0.9,
        travel: 0.3,
      });
    }
  });
  return <SpellLook ability={NAME} color="#6fd8ff" />;
}
