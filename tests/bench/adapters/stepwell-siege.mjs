// The game that the `game` workload plays, written as an author would write it.
import {
  bakeNavigation,
  createQuery,
  definePlugin,
  PhysicsTrait,
  randomInt,
  readEvents,
  spawnCollider,
  TransformTrait,
} from "stepwell";
import { abilities, AbilityKind, registerAbility } from "stepwell/abilities";
import { behaviours, ChaseTrait, DiedEvent, HealthTrait } from "stepwell/behaviours";
import { addSpawnPoint, characters, spawnCharacter } from "stepwell/characters";
import { cooldowns } from "stepwell/cooldowns";
import { inventory } from "stepwell/inventory";
import { machines } from "stepwell/machines";
import { npcs, routines, RoutinesTrait } from "stepwell/npcs";
import { defineResource, resources } from "stepwell/resources";
import { rounds } from "stepwell/rounds";
import { declareStats, registerStatField, stats } from "stepwell/stats";
import { tracks } from "stepwell/tracks";
import {
  fireWeapon,
  grantWeapons,
  ProjectileTrait,
  registerWeapon,
  TeamTrait,
  WeaponKind,
  weapons,
} from "stepwell/weapons";
import { BODY, CHASER } from "../scenes.mjs";

const ManaTrait = defineResource("mana", { maximum: 100, rate: 20 });
const [everyProjectile, everyGuard] = [createQuery(ProjectileTrait), createQuery(RoutinesTrait)];

const spell = { cost: { mana: 15 }, cooldownSeconds: 2, damage: { min: 20, max: 30 }, criticalChance: 0.1 };
const ABILITIES = {
  nova: { ...spell, kind: AbilityKind.Area, radius: 4, slow: { percent: 50, seconds: 2 } },
  bolt: { ...spell, castSeconds: 0.2, castWhileMoving: true },
  arc: { ...spell, kind: AbilityKind.Chain, jumps: 3, falloff: 20 },
};
export const SPELLS = Object.keys(ABILITIES);

const patrols = new Map();

function patrolOf({ round }, index) {
  const name = `guard ${index}`;
  const steps = round.flatMap((point) => [{ walk: point }, { wait: 0.5 }]);
  const greeting = [{ face: "player" }, { say: "Hold the line!", seconds: 1 }];
  return patrols.getOrInsertComputed(name, () =>
    routines(name).routine("round", steps).routine("greet", greeting).on("approach", "greet").start(),
  );
}

function spawnChaser(world, position) {
  const { radius, height, speed, acceleration } = CHASER;
  const chase = ChaseTrait({ radius, height, speed, acceleration });
  declareStats(world.spawn(TransformTrait({ position }), chase, HealthTrait), { vigour: 100, armour: 1 });
}

export function createSiege(scene) {
  const siege = definePlugin({
    name: "siege",
    requires: ["abilities", "stats", "resources", "characters"],
    setup(world) {
      registerStatField(world, "vigour", HealthTrait, "maximum");
      registerWeapon(world, "rifle", { shotsPerSecond: 5, spread: 0.02, scaledBy: { damage: "power" } });
      registerWeapon(world, "bow", { kind: WeaponKind.Projectile, shotsPerSecond: 30, speed: 15, range: 40 });
      for (const [name, ability] of Object.entries(ABILITIES)) registerAbility(world, name, ability);
    },
    onCharacterSpawn(_, her) {
      her.add(HealthTrait, ManaTrait);
      declareStats(her, { vigour: 100, power: 1.5 });
    },
    systems: {
      rules: {
        replaceChasers(step) {
          for (const _ of readEvents(step, DiedEvent)) {
            spawnChaser(step.world, scene.chasers[randomInt(step.world, 0, scene.chasers.length - 1)]);
          }
        },
        looseArrows({ world, tick }) {
          const guards = [...world.query(everyGuard)];
          const wanted = Math.min(
            scene.counts.projectiles - world.query(everyProjectile).length,
            guards.length,
          );
          for (let n = 0; n < wanted; n++) fireWeapon(guards[(tick * 7 + n) % guards.length]);
        },
      },
    },
  });

  function build(world) {
    const { level, spawns } = scene;
    const { friction } = BODY;
    spawnCollider(world, { shape: { kind: "mesh", ...level.terrain }, friction });
    for (const { centre: position, half, rotation } of level.boxes) {
      spawnCollider(world, {
        shape: { kind: "box", size: half.map((side) => 2 * side) },
        position,
        rotation,
        friction,
      });
    }
    for (const position of spawns) {
      addSpawnPoint(world, { position, team: "town", weapons: ["rifle"], abilities: SPELLS });
    }
  }

  /** Spawns what only the room spawns, and gives the bodies. */
  function populate(world) {
    world.set(PhysicsTrait, { continuous: false });
    bakeNavigation(world);
    for (const position of scene.chasers) spawnChaser(world, position);
    scene.npcs.forEach((npc, index) => {
      const guard = spawnCharacter(world, { position: npc.spawn, speed: 3 });
      guard.add(RoutinesTrait({ name: patrolOf(npc, index) }), TeamTrait({ name: "town" }));
      grantWeapons(guard, ["bow"]);
    });
    const { half, density, friction, restitution: bounce } = BODY;
    const shapes = {
      ball: { kind: "sphere", radius: half },
      box: { kind: "box", size: Array(3).fill(2 * half) },
    };
    const settings = { body: "dynamic", density, friction, bounce, canSleep: false };
    return scene.bodies.map(({ shape, position, velocity }) =>
      spawnCollider(world, { ...settings, shape: shapes[shape], position, velocity: { linear: velocity } }),
    );
  }

  const engine = [characters, stats, cooldowns, resources, behaviours, weapons, abilities];
  const plugins = [...engine, inventory, tracks, rounds, machines, npcs].map((make) => make());
  return { plugins: [...plugins, siege], build, populate };
}
