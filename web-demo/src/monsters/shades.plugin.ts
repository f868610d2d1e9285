// The monsters: each chases, bites what it reaches, and leaves something behind.
import { createQuery, definePlugin, defineTrait, oneOf, random, readEvents, TransformTrait } from "stepwell";
import type { Step, VectorLike, World } from "stepwell";
import {
  behaviours,
  ChaseTrait,
  ChasingTrait,
  dealDamage,
  DiedEvent,
  HealthTrait,
} from "stepwell/behaviours";
import { readCooldown, startCooldown } from "stepwell/cooldowns";
import { TeamTrait } from "stepwell/weapons";
import { KeeperTrait } from "../classes/keeper.plugin.ts";
import { chai, dropSnack, mango, spawnCoin } from "../items/treasure.ts";

export const LampTrait = defineTrait("lamp");

/** Wisps swarm to the lamp, ghouls hunt the keepers, and an asura goes slowly for the lamp. */
export const KINDS = {
  wisp: {
    tag: defineTrait("wisp"),
    health: 20,
    bite: 3,
    coins: 1,
    speed: 3.6,
    height: 1.3,
    hunts: LampTrait,
  },
  ghoul: {
    tag: defineTrait("ghoul"),
    health: 70,
    bite: 9,
    coins: 3,
    speed: 3.8,
    height: 2,
    hunts: KeeperTrait,
  },
  asura: {
    tag: defineTrait("asura"),
    health: 600,
    bite: 20,
    coins: 25,
    speed: 1.7,
    height: 3,
    hunts: LampTrait,
  },
};
export type Kind = keyof typeof KINDS;
export const kindField = oneOf(Object.keys(KINDS) as [Kind, ...Kind[]]);

export const ShadeTrait = defineTrait("shade", { kind: kindField });
export const everyShade = createQuery(ShadeTrait);
const hunters = createQuery(ShadeTrait, ChasingTrait);

export function spawnShade(world: World, kind: Kind, position: VectorLike) {
  const { tag, health, speed, height, hunts } = KINDS[kind];
  return world.spawn(
    tag,
    ShadeTrait({ kind }),
    TeamTrait({ name: "shades" }),
    TransformTrait({ position }),
    HealthTrait({ current: health, maximum: health }),
    ChaseTrait({ accepts: hunts.name, speed, height, radius: 0.45, reach: 1.7 }),
  );
}

function bite({ world }: Step): void {
  world.query(hunters).readEach(([{ kind }, { state, target }], shade) => {
    if (state !== "reached" || !target || readCooldown(shade, "bite")) return;
    dealDamage(target, { amount: KINDS[kind].bite, source: shade, weapon: "bite" });
    startCooldown(shade, "bite", 1.2);
  });
}

function leaveSpoils(step: Step): void {
  for (const { entity, value } of readEvents(step, DiedEvent)) {
    const shade = entity.get(ShadeTrait);
    if (!shade) continue;
    if (value.killer?.has(KeeperTrait)) value.killer.edit(KeeperTrait).banished++;
    spawnCoin(step.world, value.position, { amount: KINDS[shade.kind].coins });
    const luck = random(step.world);
    if (luck < 0.08) dropSnack(step.world, value.position, luck < 0.05 ? mango : chai);
  }
}

export const shades = definePlugin({
  name: "shades",
  description: "Monsters that bite what they reach, and drop coins.",
  requires: ["behaviours", "cooldowns", "inventory", "keeper"],
  traits: [ShadeTrait, LampTrait],
  systems: {
    rules: {
      bite,
      leaveSpoils: {
        system: leaveSpoils,
        after: [behaviours.systems.capHealth],
        before: [behaviours.systems.reapDead],
      },
    },
  },
});
