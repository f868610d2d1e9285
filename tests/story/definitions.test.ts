import { createGameWorld, loadEngine, SystemsTrait } from "stepwell";
import * as I from "stepwell/inventory";
import * as M from "stepwell/machines";
import * as N from "stepwell/npcs";
import * as R from "stepwell/rounds";
import { expect, test } from "vitest";

const idle = M.defineMachine("idle", { states: { still: {} } });
I.registerItem("pebble");

test.each<[string, () => unknown]>([
  [
    'state "a", on go names "c", which leads nowhere: choose from a, b',
    () => M.defineMachine("m", { states: { a: { on: { go: "c" } }, b: {} } }),
  ],
  ['initial names "z"', () => M.defineMachine("m", { initial: "z", states: { a: {} } })],
  [
    'state "a", wait, seconds needs a number',
    () => M.defineMachine("m", { states: { a: { wait: { seconds: -1, to: "a" } } } }),
  ],
  ['state "a" has no "entry"', () => M.defineMachine("m", { states: { a: { entry() {} } as object } })],
  ['two traits are named "machine:idle"', () => M.defineMachine("idle", { states: { other: {} } })],
  ['"x" needs a whole maxStack', () => I.registerItem("x", { maxStack: 0 })],
  ['names "rage", which is no resource', () => I.registerItem("x", { use: { gain: { rage: 1 } } })],
  ['"x", use.heal needs a number from 0', () => I.registerItem("x", { use: { heal: -5 } })],
  [
    "equip.modifiers.power.flat needs",
    () => I.registerItem("x", { equip: { slot: "a", modifiers: { power: { flat: NaN } } } }),
  ],
  ['two items are named "pebble"', () => I.registerItem("pebble", { maxStack: 2 })],
  [
    'node "a", choice 0 names "b"',
    () =>
      N.dialog("d")
        .node("a", { line: "", choices: [{ text: "", to: "b" }] })
        .start(),
  ],
  ['node "a", next names "b"', () => N.dialog("d").node("a", { line: "", next: "b" }).start()],
  ['two nodes named "a"', () => N.dialog("d").node("a", { line: "" }).node("a", { line: "" })],
  [
    'on bell names "b"',
    () =>
      N.routines("r")
        .routine("a", [{ wait: 1 }])
        .on("bell", "b" as "a")
        .start(),
  ],
  ['routine "a", step 0 needs a point', () => N.routines("r").routine("a", [{ walk: [0, NaN, 0] }])],
  ['routine "a" needs at least one step', () => N.routines("r").routine("a", [])],
  ['"one" is listed twice', () => R.defineLevels([{ name: "one" }, { name: "one" }])],
  ['"one" needs seconds above 0', () => R.defineLevels([{ name: "one", seconds: -2 }])],
])("a bad definition is refused where it is written: %s", (message, define) => {
  expect(define).toThrow(message);
});

test("the same item may be registered again, and bad options are refused by name", async () => {
  expect(I.registerItem("pebble")).toBe("pebble");
  await loadEngine();
  expect(() => createGameWorld([I.inventory({ slots: 5000 })])).toThrow("inventory()'s slots is 5000");
  expect(() => createGameWorld([R.rounds({ target: -1 })])).toThrow("a round's target is -1");
  expect(() => createGameWorld([R.rounds({ goal: 1 } as object)])).toThrow("goal");
});

test("an item that needs another plugin says so when it first appears", async () => {
  await loadEngine();
  using world = createGameWorld([I.inventory()]);
  I.registerItem("tonic", { use: { cooldownSeconds: 1 } });
  expect(() => I.addItem(world.spawn(I.BagTrait), "tonic")).toThrow(
    /the item "tonic": cooldowns are off.*add cooldowns\(\)/,
  );
});

test("each function of a plugin that is not listed names the line to add", async () => {
  await loadEngine();
  using world = createGameWorld([]);
  const it = world.spawn();
  const calls = {
    machines: [M.startMachine, M.stopMachine, M.readMachine, M.holdWaits, M.releaseWaits, M.send].map(
      (call) => () => call(it, idle, "go"),
    ),
    rounds: [
      ...[R.readRound, R.startRound, R.readyRound, R.addScore, R.winRound, R.loseRound].map(
        (call) => () => call(world),
      ),
      () => R.isLevelUnlocked(it, "a"),
    ],
    inventory: [
      ...[I.addItem, I.removeItem, I.countItem, I.useItem, I.equipItem, I.unequipItem].map(
        (call) => () => call(it, "pebble"),
      ),
      ...[I.moveItem, I.dropItem].map((call) => () => call(it, 0, 1)),
      () => I.transferItem(it, it, "pebble"),
      () => I.spawnLoot(world, { item: "pebble" }),
    ],
    npcs: [
      ...[N.setRoutine, N.interruptRoutine, N.say, N.endConversation].map((call) => () => call(it, "a")),
      () => N.startConversation(it, it),
    ],
  };
  for (const [plugin, all] of Object.entries(calls)) {
    for (const call of all) expect(call).toThrow(`add ${plugin}() to plugins`);
  }
});

test("the four need no other plugin, and keep the engine's order", async () => {
  await loadEngine();
  using world = createGameWorld([M.machines(), N.npcs(), R.rounds(), I.inventory()]);
  world.step();
  const own = world.get(SystemsTrait).entries.filter(({ name }) => !name.startsWith("core."));
  expect(own.map(({ phase, name, runsOn, character }) => `${phase} ${name} ${runsOn} ${character}`)).toEqual([
    "rules inventory.takeItemCommands server false",
    "rules inventory.useItems server false",
    "rules inventory.loot server false",
    "rules npcs.takePicks server false",
    "rules rounds.takeRequests server false",
    "rules rounds.advance both false",
    "rules npcs.converse both false",
    "rules npcs.runRoutines both false",
    "rules machines.advance both false",
  ]);
});
