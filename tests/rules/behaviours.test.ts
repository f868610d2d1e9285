import {
  attach,
  definePlugin,
  hashWorld,
  sendCommand,
  sendInput,
  TransformTrait,
  VelocityTrait,
} from "stepwell";
import {
  behaviours,
  BobTrait,
  creditWallet,
  dealDamage,
  debitWallet,
  defineBehaviour,
  HealthTrait,
  InReachTrait,
  InteractedEvent,
  InteractTrait,
  OccupiedTrait,
  PickedUpEvent,
  PickupTrait,
  readWallet,
  SpinTrait,
  TriggerEnterEvent,
  TriggerExitEvent,
  TriggerTrait,
} from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { at, build, heard, positionOf } from "./games.ts";

const plugins = [characters(), behaviours()];

test("spin turns at its speed, and bob swings about its height without drift, wherever it is put", async () => {
  using game = await createHeadlessGame({ plugins: [behaviours()] });
  const coin = game.world.spawn(at(0, 100.3, 0), SpinTrait({ speed: Math.PI }), BobTrait({ height: 0.5 }));
  game.step(30);
  const { y, w } = coin.get(TransformTrait)!.rotation;
  expect(2 * Math.atan2(y, w)).toBeCloseTo(Math.PI / 2, 4);
  expect(positionOf(coin).y).toBeCloseTo(100.8, 4);
  game.step(120 * 100 - 30);
  expect(positionOf(coin).y).toBe(Math.fround(100.3));
  coin.set(TransformTrait, { position: [0, 2, 0] });
  game.step(90);
  expect(positionOf(coin).y).toBeCloseTo(1.5, 4);
});

test("a pickup goes once, to the nearest player who stands, in its own currency", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const { world } = game;
  const [far, near, down] = [0.8, 0.5, 0].map((x) => placeCharacter(world, { position: [x, 0, 0] }));
  down.add(HealthTrait);
  dealDamage(down, { amount: 100 });
  const gem = world.spawn(at(0, 1, 0), PickupTrait({ amount: 3, currency: "gems" }));
  const overhead = world.spawn(at(0, 3, 0), PickupTrait);
  const taken = heard(world, PickedUpEvent);
  game.step(5);
  expect([far, near, down].map((her) => readWallet(her, "gems"))).toEqual([0, 3, 0]);
  expect([gem.isAlive(), overhead.isAlive(), readWallet(near)]).toEqual([false, true, 0]);
  expect(taken.map(({ entity, value }) => [entity.id, value.amount])).toEqual([[near.id, 3]]);
});

test.each([10, 300])(
  "of %i coins in a row, a dash takes all that it passes, and a teleport none",
  async (count) => {
    using game = await createHeadlessGame({ plugins, build });
    const { world } = game;
    const her = placeCharacter(world, { position: [-1, 0, 0], speed: 90 });
    for (let index = 0; index < count; index++) {
      for (const z of [0.05, 0.15]) world.spawn(at((index * 50) / count, 1, z), PickupTrait({ radius: 0.1 }));
    }
    world.spawn(at(100, 0, 20), PickupTrait({ radius: 25, currency: "relics" }));
    game.step(2);
    for (const x of [51, -1]) {
      her.set(TransformTrait, { position: [x, 0, 0] });
      game.step(2);
    }
    expect(readWallet(her)).toBe(0);
    sendInput(her, { move: [1, 0] });
    game.step(70);
    expect([readWallet(her), readWallet(her, "relics"), world.query(PickupTrait).length]).toEqual([
      count,
      1,
      count,
    ]);
  },
);

test("a rider takes the coins that her mount carries her through, and none on her way onto it", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const { world } = game;
  const her = placeCharacter(world, { position: [-30, 0, 0] });
  const horse = world.spawn(at(0, 0, 0), VelocityTrait);
  for (const x of [-15, 5.5, 9.5]) world.spawn(at(x, 1, 0), PickupTrait({ radius: 0.1 }));
  game.step(2);
  attach(her, horse, { position: [0, 0, 0] });
  horse.set(VelocityTrait, { linear: [60, 0, 0] });
  game.step(20);
  expect(world.query(PickupTrait).length).toBe(1);
  expect(readWallet(her)).toBe(2);
});

test("a behaviour with a senseless value is refused by name as it is added", async () => {
  using game = await createHeadlessGame({ plugins });
  const thing = game.world.spawn(at(0, 0, 0));
  expect(() => thing.add(PickupTrait({ amount: -1 }))).toThrow("PickupTrait's amount is -1");
  expect(() => thing.add(PickupTrait({ currency: "" }))).toThrow("PickupTrait's currency");
  expect(() => thing.add(TriggerTrait({ radius: -1 }))).toThrow("TriggerTrait's radius is -1");
  expect(() => thing.add(InteractTrait({ reach: -1 }))).toThrow("InteractTrait's reach is -1");
  expect(() => thing.add(HealthTrait({ maximum: -1 }))).toThrow("HealthTrait's maximum is -1");
  expect([PickupTrait, TriggerTrait, InteractTrait, HealthTrait].some((trait) => thing.has(trait))).toBe(
    false,
  );
});

test("a wallet pays all or nothing, and refuses a bad amount", async () => {
  using game = await createHeadlessGame({ plugins });
  const chest = game.world.spawn();
  creditWallet(chest, 10);
  expect([debitWallet(chest, 11), debitWallet(chest, 4), debitWallet(chest, 1, "gems")]).toEqual([
    false,
    true,
    false,
  ]);
  expect(() => debitWallet(chest, -1)).toThrow("the amount to debit is -1");
  expect(() => creditWallet(chest, Infinity)).toThrow("the amount to credit is inf");
  expect(readWallet(chest)).toBe(6);
});

test("an interact is marked and taken within its reach, and otherwise refused with the reason", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const { world } = game;
  const her = placeCharacter(world);
  const [door, uses] = [world.spawn(at(3, 1, 0), InteractTrait), heard(world, InteractedEvent)];
  const use = (target = door) => {
    const result = sendCommand(world, behaviours.commands.interact, { target });
    game.step(10);
    return result;
  };
  expect(await use()).toEqual({ ok: false, reason: "she is 3.0 m away, and its reach is 2 m" });
  expect(door.has(InReachTrait)).toBe(false);
  her.set(TransformTrait, { position: [1.1, 0, 0] });
  expect(await use()).toEqual({ ok: true });
  expect(door.get(InReachTrait)!.character).toBe(her);
  expect(await use(her)).toMatchObject({ reason: expect.stringContaining("behaviours.interact trait") });
  door.set(InteractTrait, { enabled: false });
  expect([await use(), door.has(InReachTrait)]).toEqual([
    { ok: false, reason: "it cannot be used now" },
    false,
  ]);
  door.set(InteractTrait, { enabled: true });
  her.add(HealthTrait({ current: 0 }));
  expect([await use(), door.has(InReachTrait)]).toEqual([{ ok: false, reason: "she is down" }, false]);
  expect(uses.map(({ entity, value }) => [entity.id, value.character?.id])).toEqual([[door.id, her.id]]);
});

test("interactsPerSecond sets the command's rate, and a bad option is refused by name", async () => {
  using game = await createHeadlessGame({ plugins: [characters(), behaviours({ interactsPerSecond: 1 })] });
  placeCharacter(game.world);
  const target = game.world.spawn(at(0, 0, 0), InteractTrait);
  const results = [0, 1].map(() => sendCommand(game.world, behaviours.commands.interact, { target }));
  game.step();
  expect((await Promise.all(results)).map(({ ok }) => ok)).toEqual([true, false]);
  const open = (options: object) => createHeadlessGame({ plugins: [behaviours(options)] });
  await expect(open({ interactsPerSecond: 0 })).rejects.toThrow("interactsPerSecond is 0");
  await expect(open({ reach: 3 })).rejects.toThrow("reach");
});

test("a trigger raises one entry and one exit: for a dash through it, and when either is destroyed", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const { world } = game;
  const runner = placeCharacter(world, { speed: 60 });
  const [stayer, leaver] = [0, 1].map(() => placeCharacter(world, { position: [0, 0, 9] }));
  const wire = world.spawn(at(5.5, 1, 0), TriggerTrait({ radius: 0.05 }));
  const camp = world.spawn(at(0, 0, 9), TriggerTrait({ radius: 3 }));
  const [entries, exits] = [heard(world, TriggerEnterEvent), heard(world, TriggerExitEvent)];
  sendInput(runner, { move: [1, 0] });
  game.step(20);
  expect(camp.get(OccupiedTrait)!.visitors.map((her) => her?.id)).toEqual([stayer.id, leaver.id]);
  expect(wire.has(OccupiedTrait)).toBe(false);
  leaver.destroy();
  game.step();
  camp.destroy();
  game.step(5);
  const pairs = (records: typeof exits) => records.map(({ entity, value }) => [entity.id, value.visitor?.id]);
  expect(pairs(entries)).toEqual([
    [camp.id, stayer.id],
    [camp.id, leaver.id],
    [wire.id, runner.id],
  ]);
  expect(pairs(exits)).toEqual([
    [wire.id, runner.id],
    [camp.id, undefined],
    [camp.id, stayer.id],
  ]);
});

const RustTrait = defineBehaviour("rust", {
  fields: { depth: 0, rate: 1 },
  update(step, entity, rust) {
    rust.depth += rust.rate * step.deltaSeconds;
    if (rust.depth > 0.99) entity.destroy();
  },
});
const BrittleTrait = defineBehaviour("brittle", { update: (_, entity) => entity.destroy() });

test("a game's behaviour runs for each holder once its plugin lists it, and is part of the hash", async () => {
  const decay = definePlugin({
    name: "decay",
    systems: { rules: { rust: RustTrait.system, shatter: BrittleTrait.system } },
  });
  using game = await createHeadlessGame({ plugins: [decay] });
  const { world } = game;
  const [nail, gate] = [world.spawn(RustTrait), world.spawn(RustTrait({ rate: 0.25 }))];
  const vase = world.spawn(BrittleTrait);
  game.step(60);
  expect([nail.isAlive(), vase.isAlive()]).toEqual([false, false]);
  expect(gate.get(RustTrait)!.depth).toBeCloseTo(0.25);
  const before = hashWorld(world);
  gate.edit(RustTrait).depth = 0;
  expect(hashWorld(world)).not.toBe(before);
  expect(() => defineBehaviour("rust", { update() {} })).toThrow('two traits are named "rust"');
  expect(() => defineBehaviour("rot", {} as never)).toThrow('The behaviour "rot" needs an update function');
});
