// The cost of each public function of the rule plugins, and of their ticks, at 100 and 10,000 entities.
// After a build: node tests/calls/rules.mjs [part of a row's name]
import { createGameWorld, LifetimeTrait, loadEngine, TransformTrait } from "stepwell";
import * as B from "stepwell/behaviours";
import { characters, placeCharacter } from "stepwell/characters";
import * as C from "stepwell/cooldowns";
import * as R from "stepwell/resources";
import * as S from "stepwell/stats";
import { fastest, stepMicroseconds, table } from "./timing.mjs";

const ManaTrait = R.defineResource("mana", { maximum: 1e9, rate: 1 });
const aura = R.defineReservation("aura");
const declared = { power: { base: 10, max: 99 }, vigour: 1e9, wisdom: 1e9 };

function populate(count) {
  const world = createGameWorld([characters(), B.behaviours(), C.cooldowns(), R.resources(), S.stats()]);
  for (let index = 0; index < 16; index++)
    placeCharacter(world, { position: [index * 12 + 1.5, 0, 1.5], gravityScale: 0 });
  const entities = Array.from({ length: count }, (_, index) =>
    world.spawn(TransformTrait({ position: [(index % 100) * 3, 0, Math.floor(index / 100) * 3] })),
  );
  return { world, entities };
}

function equip(entity) {
  entity.add(B.HealthTrait({ current: 1e9, maximum: 1e9 }), ManaTrait, B.RespawnTrait({ seconds: 1e6 }));
  S.declareStats(entity, declared);
  S.addModifier(entity, "power", { source: "ring", flat: 2, seconds: 1e6 });
  C.startCooldown(entity, "roll", 1e6);
  B.creditWallet(entity, 1e9);
}

/** Each is [what is timed for one entity, what prepares the world for it on each round]. */
const calls = {
  startCooldown: [(it) => C.startCooldown(it, "roll", 1.5)],
  readCooldown: [(it) => C.readCooldown(it, "roll")],
  clearCooldown: [(it) => C.clearCooldown(it, "roll"), (it) => C.startCooldown(it, "roll", 9)],
  clearCooldowns: [(it) => C.clearCooldowns(it), (it) => C.startCooldown(it, "roll", 9)],
  declareStats: [(it) => S.declareStats(it, declared)],
  readStat: [(it) => S.readStat(it, "power")],
  hasStat: [(it) => S.hasStat(it, "power")],
  readStatBase: [(it) => S.readStatBase(it, "power")],
  setStatBase: [(it) => S.setStatBase(it, "power", 11)],
  addModifier: [(it) => S.addModifier(it, "power", { source: "brew", flat: 1, seconds: 9, replace: true })],
  removeModifiers: [
    (it) => S.removeModifiers(it, "brew"),
    (it) => S.addModifier(it, "power", { source: "brew" }),
  ],
  readAvailable: [(it) => R.readAvailable(it, ManaTrait)],
  canSpend: [(it) => R.canSpend(it, ManaTrait, 1)],
  spendResource: [(it) => R.spendResource(it, ManaTrait, 1)],
  gainResource: [(it) => R.gainResource(it, ManaTrait, 1), (it) => R.spendResource(it, ManaTrait, 2)],
  reserveResource: [(it) => R.reserveResource(it, ManaTrait, aura, 1)],
  releaseResource: [
    (it) => R.releaseResource(it, ManaTrait, aura),
    (it) => R.reserveResource(it, ManaTrait, aura, 1),
  ],
  dealDamage: [(it) => B.dealDamage(it, { amount: 1, source: it })],
  heal: [(it) => B.heal(it, 1), (it) => it.set(B.HealthTrait, { current: 5 })],
  makeInvulnerable: [(it) => B.makeInvulnerable(it, 1)],
  revive: [(it) => B.revive(it), (it) => it.add(B.DownedTrait)],
  respawn: [(it) => B.respawn(it), (it) => it.add(B.DownedTrait)],
  readWallet: [(it) => B.readWallet(it)],
  creditWallet: [(it) => B.creditWallet(it, 1)],
  debitWallet: [(it) => B.debitWallet(it, 1)],
};

/** What each entity holds while a tick is timed. There are 16 players in every one. */
const ticks = {
  "bare entities": () => {},
  "idle timers, stats and health": (it) => (
    equip(it),
    it.remove(ManaTrait),
    it.add(LifetimeTrait({ seconds: 1e6 }))
  ),
  "full mana": (it) => it.add(ManaTrait),
  "regenerating mana": (it) => it.add(ManaTrait({ current: 0 })),
  "health that follows a stat": (it, world) => (
    equip(it),
    it.remove(ManaTrait),
    it.id === 17 && S.registerStatField(world, "vigour", B.HealthTrait, "maximum")
  ),
  "mana that follows a stat": (it, world) => (
    equip(it),
    it.id === 17 && S.registerStatField(world, "wisdom", ManaTrait, "maximum")
  ),
  "full, registered health": (it, world) => (
    it.add(B.HealthTrait),
    it.id === 17 && R.registerHealth(world, { rate: 1 })
  ),
  "pickups, triggers and interacts": (it) => it.add(B.PickupTrait, B.TriggerTrait, B.InteractTrait),
  "spinning and bobbing": (it) => it.add(B.SpinTrait, B.BobTrait),
};

function timeCall([call, prepare], count) {
  const { world, entities } = populate(count);
  entities.forEach(equip);
  const ready = () => (world.step(), prepare && entities.forEach(prepare));
  const ms = fastest(count > 1000 ? 15 : 600, ready, () => entities.forEach((entity) => call(entity)));
  world.destroy();
  return Math.round((ms * 1e6) / count);
}

function timeTick(prepare, count) {
  const { world, entities } = populate(count);
  for (const entity of entities) prepare(entity, world);
  return stepMicroseconds(world, 400);
}

await loadEngine();
table(calls, "ns a call", timeCall);
table(ticks, "µs a tick", timeTick);
