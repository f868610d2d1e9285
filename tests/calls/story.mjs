// The cost of each public function of machines, rounds, inventory and npcs, and of their ticks.
// After a build: node tests/calls/story.mjs [part of a row's name]
import { createGameWorld, loadEngine, TransformTrait } from "stepwell";
import { characters, placeCharacter } from "stepwell/characters";
import * as I from "stepwell/inventory";
import * as M from "stepwell/machines";
import * as N from "stepwell/npcs";
import * as R from "stepwell/rounds";
import { stats } from "stepwell/stats";
import { fastest, stepMicroseconds, table } from "./timing.mjs";

const lamp = M.defineMachine("lamp", {
  states: { off: { on: { flick: "on" }, wait: { seconds: 1e6, to: "on" } }, on: { on: { flick: "off" } } },
});
const sentry = M.defineMachine("sentry", { states: { calm: { when: { if: () => false, to: "calm" } } } });
const levels = R.defineLevels([{ name: "meadow" }, { name: "cave" }]);
I.registerItem("herb", { maxStack: 1e9, use: {} });
I.registerItem("stone");
I.registerItem("ring", { maxStack: 1e9, equip: { slot: "finger", modifiers: { power: { flat: 2 } } } });
const chat = N.dialog("chat", { range: Infinity })
  .node("hello", { line: "Hello.", choices: [{ text: "Bye." }] })
  .start();
const idler = N.routines("idler")
  .routine("doze", [{ wait: 1e6 }])
  .on("approach", "doze", { radius: 1 })
  .on("bell", "doze")
  .start();

function populate(count, listed = true) {
  const own = [M.machines(), R.rounds({ levels }), I.inventory(), N.npcs()];
  const world = createGameWorld([characters(), stats(), listed && own]);
  for (let index = 0; index < 16; index++)
    placeCharacter(world, { position: [index * 12 + 1.5, 0, 1.5], gravityScale: 0 });
  const entities = Array.from({ length: count }, (_, index) =>
    world.spawn(TransformTrait({ position: [(index % 100) * 3, 0, Math.floor(index / 100) * 3] })),
  );
  return { world, entities };
}

function pack(it) {
  it.add(I.BagTrait({ stacks: [] }));
  for (const [item, count] of Object.entries({ herb: 1e6, ring: 9, stone: 8 })) I.addItem(it, item, count);
}
const start = (it) => M.startMachine(it, lamp);
const hire = (it) => it.add(N.RoutinesTrait({ name: idler }));
const play = (_, world) => R.startRound(world);
const sweep = (it, world) => it.id === 17 && [...world.query(I.LootTrait)].forEach((loot) => loot.destroy());

/** Each is [what is timed for one entity, what prepares it on each round]. */
const calls = {
  startMachine: [start, (it) => M.stopMachine(it, lamp)],
  stopMachine: [(it) => M.stopMachine(it, lamp), start],
  send: [(it) => M.send(it, lamp, "flick"), start],
  readMachine: [(it) => M.readMachine(it, lamp), start],
  holdWaits: [(it) => M.holdWaits(it, lamp), start],
  releaseWaits: [(it) => M.releaseWaits(it, lamp), start],
  readRound: [(_, world) => R.readRound(world)],
  startRound: [play],
  readyRound: [(_, world) => R.readyRound(world, "cave")],
  addScore: [(_, world) => R.addScore(world), play],
  "startRound, winRound": [(it, world) => (play(it, world), R.winRound(world))],
  "startRound, loseRound": [(it, world) => (play(it, world), R.loseRound(world))],
  isLevelUnlocked: [(it) => R.isLevelUnlocked(it, "cave")],
  countItem: [(it) => I.countItem(it, "herb"), pack],
  addItem: [(it) => I.addItem(it, "herb"), pack],
  removeItem: [(it) => I.removeItem(it, "herb"), pack],
  transferItem: [(it, world) => I.transferItem(it, world.entity(1), "herb"), pack],
  moveItem: [(it) => I.moveItem(it, 0, 1), pack],
  dropItem: [(it) => I.dropItem(it, 0, 1), (it, world) => (pack(it), sweep(it, world))],
  useItem: [(it) => I.useItem(it, "herb"), pack],
  equipItem: [(it) => I.equipItem(it, "ring"), pack],
  unequipItem: [(it) => I.unequipItem(it, "finger"), (it) => (pack(it), I.equipItem(it, "ring"))],
  spawnLoot: [(_, world) => I.spawnLoot(world, { item: "herb", position: [0, 9, 0] }), sweep],
  startConversation: [(it) => N.startConversation(it, it, chat), (it) => N.endConversation(it)],
  endConversation: [(it) => N.endConversation(it), (it) => N.startConversation(it, it, chat)],
  setRoutine: [(it) => N.setRoutine(it, "doze"), hire],
  interruptRoutine: [(it) => N.interruptRoutine(it, "bell"), hire],
  say: [(it) => N.say(it, "Hello.")],
};

/** What each entity holds while a tick is timed. There are 16 players in every one. */
const ticks = {
  "the four unlisted": undefined,
  "bare entities": () => {},
  "waiting machines": start,
  "machines with a when": (it) => M.startMachine(it, sentry),
  "bags and equipment": (it) => (pack(it), I.equipItem(it, "ring")),
  "loot out of reach": (it) => it.add(I.LootTrait({ item: "herb" })),
  "waiting NPCs that notice players": (it) => (hire(it), it.add(N.DialogTrait({ name: chat }))),
};

function timeCall([call, prepare], count) {
  const { world, entities } = populate(count);
  const each = (work) => entities.forEach((entity) => work(entity, world));
  const ready = () => (world.step(), prepare && each(prepare));
  const ms = fastest(count > 1000 ? 5 : 150, ready, () => each(call));
  world.destroy();
  return Math.round((ms * 1e6) / count);
}

function timeTick(prepare, count) {
  const { world, entities } = populate(count, prepare !== undefined);
  for (const entity of entities) prepare?.(entity, world);
  return stepMicroseconds(world);
}

await loadEngine();
table(calls, "ns a call", timeCall);
table(ticks, "µs a tick", timeTick);
