// The cost of each public function of weapons and abilities, and of their ticks, at 100 and 10,000 entities.
// After a build: node tests/calls/combat.mjs [part of a row's name]
import { createGameWorld, loadEngine, spawnCollider, TransformTrait, VelocityTrait } from "stepwell";
import * as A from "stepwell/abilities";
import { behaviours, HealthTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { cooldowns } from "stepwell/cooldowns";
import * as W from "stepwell/weapons";
import { fastest, stepMicroseconds, table } from "./timing.mjs";

const WEAPONS = {
  rifle: { shotsPerSecond: 60 },
  bow: { kind: "projectile", shotsPerSecond: 60, range: 0.4 },
  balloon: { kind: "projectile", speed: 0.1 },
};
const ABILITIES = {
  zap: { kind: "chain", jumps: 0, damage: 1 },
  arc: { kind: "chain", jumps: 4, damage: 1 },
  nova: { kind: "area", radius: 4, damage: 1 },
  ritual: { castSeconds: 1e5 },
};

/** Armed entities on a 3 m grid, each of which has health. */
function populate(count, listed = [W.weapons(), A.abilities({ globalCooldownSeconds: 0 })]) {
  const world = createGameWorld([characters(), behaviours(), cooldowns(), listed]);
  spawnCollider(world, { shape: { kind: "box", size: [1000, 1, 1000] } });
  const side = Math.sqrt(count);
  const entities = Array.from({ length: count }, (_, index) => {
    const position = [(index % side) * 3, 2, Math.floor(index / side) * 3];
    return world.spawn(TransformTrait({ position }), HealthTrait({ current: 1e9, maximum: 1e9 }));
  });
  if (listed.length === 0) return { world, entities };
  for (const [name, weapon] of Object.entries(WEAPONS)) W.registerWeapon(world, name, weapon);
  for (const [name, ability] of Object.entries(ABILITIES)) A.registerAbility(world, name, ability);
  for (const entity of entities) {
    W.grantWeapons(entity, Object.keys(WEAPONS));
    A.grantAbilities(entity, Object.keys(ABILITIES));
  }
  return { world, entities };
}

const ring = { source: "ring" };

/** Each is [what is timed for one entity, what prepares the world for it on each round]. */
const calls = {
  registerWeapon: [(_, world) => W.registerWeapon(world, "new", WEAPONS.bow)()],
  grantWeapons: [(it) => W.grantWeapons(it, ["bow"], ring), (it) => W.revokeWeapons(it, ring)],
  revokeWeapons: [(it) => W.revokeWeapons(it, ring), (it) => W.grantWeapons(it, ["bow"], ring)],
  listWeapons: [(it) => W.listWeapons(it)],
  readWeapon: [(it) => W.readWeapon(it, "rifle")],
  secondsUntilReady: [(it) => W.secondsUntilReady(it, "rifle")],
  "fireWeapon, instant": [(it) => W.fireWeapon(it)],
  "fireWeapon, projectile": [(it) => W.fireWeapon(it, { weapon: "bow" })],
  registerAbility: [(_, world) => A.registerAbility(world, "new", ABILITIES.nova)()],
  grantAbilities: [(it) => A.grantAbilities(it, ["zap"], ring), (it) => A.revokeAbilities(it, ring)],
  revokeAbilities: [(it) => A.revokeAbilities(it, ring), (it) => A.grantAbilities(it, ["zap"], ring)],
  listAbilities: [(it) => A.listAbilities(it)],
  readAbility: [(it) => A.readAbility(it, "zap")],
  checkCast: [(it) => A.checkCast(it, "zap")],
  "castAbility, at one": [(it) => A.castAbility(it, "zap")],
  "castAbility, a chain of five": [(it) => A.castAbility(it, "arc")],
  "castAbility, an area of four": [(it) => A.castAbility(it, "nova")],
  cancelCast: [(it) => A.cancelCast(it), (it) => A.castAbility(it, "ritual")],
  "findTargets, of eight": [(it) => A.findTargets(it, 5)],
};

const move = (it) => it.add(VelocityTrait({ linear: [1, 0, 0] }));
const release = (it) => W.fireWeapon(it, { weapon: "balloon", direction: [0, 1, 0] });

/** Each is [what every entity does before the ticks are timed, the plugins if not both]. */
const ticks = {
  "neither plugin": [() => {}, []],
  "both, idle": [() => {}],
  "neither plugin, all moving": [move, []],
  "both, idle, all moving": [move],
  "one projectile": [(it, index) => index === 0 && release(it)],
  "a projectile each": [release],
  "all casting": [(it) => A.castAbility(it, "ritual")],
};

function timeCall([call, prepare], count) {
  const { world, entities } = populate(count);
  const ready = () => (world.step(), prepare && entities.forEach(prepare));
  const ms = fastest(count > 1000 ? 4 : 200, ready, () => entities.forEach((entity) => call(entity, world)));
  world.destroy();
  return Math.round((ms * 1e6) / count);
}

function timeTick([prepare, listed], count) {
  const { world, entities } = populate(count, listed);
  entities.forEach(prepare);
  return stepMicroseconds(world);
}

await loadEngine();
table(calls, "ns a call", timeCall);
table(ticks, "µs a tick", timeTick);
