import type { Entity, World } from "stepwell";
import * as behaviours from "stepwell/behaviours";
import * as cooldowns from "stepwell/cooldowns";
import * as resources from "stepwell/resources";
import * as stats from "stepwell/stats";
import { createHeadlessGame } from "stepwell/testing";
import { expect, test } from "vitest";

const ManaTrait = resources.defineResource("mana", { maximum: 10 });
const aura = resources.defineReservation("aura");

type Calls = Record<string, (entity: Entity, world: World) => unknown[]>;

const entryPoints: [name: string, exports: object, calls: Calls][] = [
  [
    "cooldowns",
    cooldowns,
    {
      startCooldown: (it) => [it, "roll", 1],
      readCooldown: (it) => [it, "roll"],
      clearCooldown: (it) => [it, "roll"],
      clearCooldowns: (it) => [it],
    },
  ],
  [
    "stats",
    stats,
    {
      declareStats: (it) => [it, { power: 1 }],
      readStat: (it) => [it, "power"],
      hasStat: (it) => [it, "power"],
      readStatBase: (it) => [it, "power"],
      setStatBase: (it) => [it, "power", 2],
      addModifier: (it) => [it, "power", { source: "ring" }],
      removeModifiers: (it) => [it, "ring"],
      registerStatField: (_, world) => [world, "wisdom", ManaTrait, "maximum"],
    },
  ],
  [
    "resources",
    resources,
    {
      registerHealth: (_, world) => [world],
      readAvailable: (it) => [it, ManaTrait],
      canSpend: (it) => [it, ManaTrait, 1],
      spendResource: (it) => [it, ManaTrait, 1],
      gainResource: (it) => [it, ManaTrait, 1],
      reserveResource: (it) => [it, ManaTrait, aura, 1],
      releaseResource: (it) => [it, ManaTrait, aura],
    },
  ],
  [
    "behaviours",
    behaviours,
    {
      dealDamage: (it) => [it, { amount: 1 }],
      registerDamageFilter: (_, world) => [world, () => 0],
      heal: (it) => [it, 1],
      makeInvulnerable: (it) => [it],
      respawn: (it) => [it],
      revive: (it) => [it],
      readWallet: (it) => [it],
      creditWallet: (it) => [it, 1],
      debitWallet: (it) => [it, 1],
    },
  ],
];

test.each(entryPoints)(
  "each function of %s names the line to add when it is off",
  async (name, exports, calls) => {
    using game = await createHeadlessGame();
    const entity = game.world.spawn(ManaTrait, behaviours.HealthTrait);
    for (const [call, argumentsOf] of Object.entries(calls)) {
      expect(() => Reflect.get(exports, call)(...argumentsOf(entity, game.world)), call).toThrow(
        `${name} are off in this world: add ${name}() to plugins`,
      );
    }
  },
);
