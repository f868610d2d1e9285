// What every player is: a keeper of the lamp, with health, stats, and a record that is saved.
import { definePlugin, defineTrait, PhysicsTrait } from "stepwell";
import { HealthTrait, registerDamageFilter, RespawnTrait } from "stepwell/behaviours";
import { CharacterTrait } from "stepwell/characters";
import { HealthRateTrait, registerHealth } from "stepwell/resources";
import { declareStats, readStat, registerStatField } from "stepwell/stats";
import { TeamTrait } from "stepwell/weapons";
import * as z from "zod/mini";
import { ManaTrait } from "../spells/mana.plugin.ts";

export const [TEAM, SEATS] = ["keepers", 4];

export const KeeperTrait = defineTrait("keeper", { seat: 0, blessings: 0, banished: 0 });

export const keeper = definePlugin({
  name: "keeper",
  description: "Gives each player health, a colour, and the stats that gear and blessings raise.",
  requires: ["characters", "behaviours", "stats", "mana"],
  traits: [KeeperTrait],
  setup(world) {
    world.set(PhysicsTrait, { killHeight: -15 });
    registerHealth(world, { rate: 0 });
    registerStatField(world, "speed", CharacterTrait, "speed");
    registerStatField(world, "vigour", HealthTrait, "maximum");
    registerStatField(world, "focus", ManaTrait, "rate");
    registerDamageFilter(world, ({ amount, source }) => {
      const striker = source?.get(KeeperTrait);
      return striker && Math.round(amount * readStat(source!, "power") * (1 + striker.blessings / 10));
    });
  },
  onCharacterSpawn({ world }, character) {
    const taken = new Set(Array.from(world.query(KeeperTrait), (other) => other.get(KeeperTrait)!.seat));
    let seat = 0;
    while (taken.has(seat)) seat++;
    character.add(KeeperTrait({ seat }), TeamTrait({ name: TEAM }));
    character.add(HealthTrait, HealthRateTrait({ rate: 1.5 }), RespawnTrait({ seconds: 6, safeSeconds: 2 }));
    declareStats(character, { power: 1, speed: 6, vigour: 100, focus: 6 });
  },
  save: {
    version: 1,
    schema: z.object({ blessings: z.int(), banished: z.int() }),
    read({ character }) {
      const { blessings, banished } = character.get(KeeperTrait)!;
      return { blessings, banished };
    },
    restore: ({ character }, saved) => character.set(KeeperTrait, saved),
  },
});
