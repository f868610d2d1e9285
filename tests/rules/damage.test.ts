import { definePlugin, readEvents, sendInput, TransformTrait } from "stepwell";
import {
  behaviours,
  ChaseTrait,
  ChasingTrait,
  DamagedEvent,
  dealDamage,
  DiedEvent,
  DownedTrait,
  heal,
  HealthTrait,
  InvulnerableTrait,
  makeInvulnerable,
  registerDamageFilter,
  respawn,
  RespawnedEvent,
  RespawnTrait,
  revive,
} from "stepwell/behaviours";
import { addSpawnPoint, characters } from "stepwell/characters";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { at, build, heard, positionOf } from "./games.ts";

const plugins = [characters(), behaviours()];
const health = (current: number) => HealthTrait({ current, maximum: current });

test("damage lands at once, and its event says all that the blow did", async () => {
  using game = await createHeadlessGame({ plugins });
  const { world } = game;
  const [wolf, hunter, blows] = [world.spawn(health(60)), world.spawn(), heard(world, DamagedEvent)];
  const blow = { amount: 25, source: hunter, weapon: "bow", zone: "head", critical: true, data: { fire: 1 } };
  expect(dealDamage(wolf, blow)).toBe(25);
  expect(wolf.get(HealthTrait)).toEqual({ current: 35, maximum: 60 });
  expect([heal(wolf, 40), dealDamage(hunter, { amount: 5 })]).toEqual([25, 0]);
  game.step();
  expect(blows.map(({ value }) => value)).toEqual([blow]);
  expect(blows[0].entity).toBe(wolf);
  expect(blows[0].value.source).toBe(hunter);
});

test("one death names the first killer, and a system before reapDead still finds the body", async () => {
  const found: unknown[] = [];
  const coroner = definePlugin({
    name: "coroner",
    systems: {
      rules: {
        examine: {
          after: [behaviours.systems.capHealth],
          before: [behaviours.systems.reapDead],
          system(step) {
            for (const { entity, value } of readEvents(step, DiedEvent)) {
              found.push([
                entity.get(HealthTrait)?.current,
                value.killer?.id,
                value.weapon,
                value.position.x,
              ]);
            }
          },
        },
      },
    },
  });
  using game = await createHeadlessGame({ plugins: [plugins, coroner] });
  const { world } = game;
  const [wolf, hare] = [world.spawn(health(60), at(3, 0, 0)), world.spawn(health(5), at(4, 0, 0))];
  const [first, second] = [world.spawn(), world.spawn()];
  expect(dealDamage(wolf, { amount: 99, source: first, weapon: "axe" })).toBe(60);
  expect([dealDamage(wolf, { amount: 99, source: second }), heal(wolf, 9)]).toEqual([0, 0]);
  hare.set(HealthTrait, { current: -3 });
  game.step();
  expect(found).toEqual([
    [0, first.id, "axe", 3],
    [0, undefined, "", 4],
  ]);
  expect([wolf.isAlive(), hare.isAlive(), dealDamage(wolf, { amount: 1 })]).toEqual([false, false, 0]);
});

test("health is capped at its maximum", async () => {
  using game = await createHeadlessGame({ plugins });
  const wolf = game.world.spawn(HealthTrait({ current: 90, maximum: 60 }));
  game.step(5);
  expect(wolf.get(HealthTrait)!.current).toBe(60);
  wolf.edit(HealthTrait).maximum = 20;
  game.step();
  expect(wolf.get(HealthTrait)!.current).toBe(20);
});

test("invulnerability ends on its exact tick, and a shorter one does not cut it", async () => {
  using game = await createHeadlessGame({ plugins });
  const [wolf, statue] = [game.world.spawn(health(60)), game.world.spawn(health(60), InvulnerableTrait)];
  makeInvulnerable(wolf, 1.4);
  makeInvulnerable(wolf, 0.1);
  game.step(83);
  expect(dealDamage(wolf, { amount: 5 })).toBe(0);
  game.step();
  expect([wolf.has(InvulnerableTrait), dealDamage(wolf, { amount: 5 })]).toEqual([false, 5]);
  expect(dealDamage(statue, { amount: 5 })).toBe(0);
});

test("filters run in order, may stop a blow, and may call the engine", async () => {
  using game = await createHeadlessGame({ plugins });
  const { world } = game;
  const [knight, wolf] = [world.spawn(health(100)), world.spawn(health(100))];
  const disposeArmour = registerDamageFilter(world, ({ target, amount }) =>
    target === knight ? amount - 10 : amount,
  );
  registerDamageFilter(world, ({ zone }) => zone !== "shield");
  registerDamageFilter(world, ({ source, amount, data }) => {
    if (source && data !== "thorns") dealDamage(source, { amount: amount / 2, data: "thorns" });
  });
  expect(dealDamage(knight, { amount: 30, source: wolf })).toBe(20);
  expect(wolf.get(HealthTrait)!.current).toBe(90);
  expect([dealDamage(knight, { amount: 30, zone: "shield" }), dealDamage(knight, { amount: 4 })]).toEqual([
    0, 0,
  ]);
  disposeArmour();
  expect(dealDamage(knight, { amount: 4 })).toBe(4);
  registerDamageFilter(world, ({ target }) => target.destroy());
  expect([dealDamage(knight, { amount: 4 }), knight.isAlive()]).toEqual([0, false]);
});

test("a filter's error is the author's own, and the blow does not land", async () => {
  using game = await createHeadlessGame({ plugins });
  const wolf = game.world.spawn(health(60));
  const fault = new RangeError("no such armour");
  const dispose = registerDamageFilter(game.world, () => {
    throw fault;
  });
  expect(() => dealDamage(wolf, { amount: 5 })).toThrow(expect.toSatisfy((error) => error === fault));
  dispose();
  const disposeNaN = registerDamageFilter(game.world, () => NaN);
  expect(() => dealDamage(wolf, { amount: 5 })).toThrow("A damage filter needs to give a number");
  disposeNaN();
  registerDamageFilter(game.world, ({ target }) => dealDamage(target, { amount: 1 }));
  expect(() => dealDamage(wolf, { amount: 5 })).toThrow("nested more than 64 deep");
  expect(() => dealDamage(wolf, { amount: -5 })).toThrow("dealDamage's amount is -5");
  expect(() => dealDamage(wolf, { amount: 5, data: { heat: NaN } })).toThrow("dealDamage.data.heat");
  expect(wolf.get(HealthTrait)!.current).toBe(60);
});

test("a setup's filter is there once after a reset, and an old disposer leaves it alone", async () => {
  const disposers: (() => void)[] = [];
  const armour = definePlugin({
    name: "armour",
    setup: (world) => void disposers.push(registerDamageFilter(world, ({ amount }) => amount / 2)),
  });
  using game = await createHeadlessGame({ plugins: [plugins, armour] });
  game.world.reset();
  disposers[0]();
  expect(dealDamage(game.world.spawn(health(60)), { amount: 8 })).toBe(4);
});

test("a crate that respawns is down for exactly its wait, then whole and safe", async () => {
  using game = await createHeadlessGame({ plugins });
  const { world } = game;
  const [pad, stood] = [world.spawn(at(9, 0, 0)), heard(world, RespawnedEvent)];
  const crate = world.spawn(health(20), at(1, 0, 0), RespawnTrait({ seconds: 1.4, safeSeconds: 1 }));
  const kart = world.spawn(health(20), at(2, 0, 0), RespawnTrait({ seconds: 1.4, at: pad }));
  for (const each of [crate, kart]) dealDamage(each, { amount: 20 });
  game.step(84);
  expect(crate.get(DownedTrait)).toEqual({ until: 85 });
  game.step();
  expect([crate.has(DownedTrait), crate.get(HealthTrait)!.current]).toEqual([false, 20]);
  expect([positionOf(crate).x, positionOf(kart).x, stood.length]).toEqual([1, 9, 2]);
  expect([dealDamage(crate, { amount: 1 }), dealDamage(kart, { amount: 1 })]).toEqual([0, 1]);
});

test("a player goes down, cannot walk, is not chased, and stands at her spawn point with her props", async () => {
  const calls: unknown[] = [];
  const lives = definePlugin({
    name: "lives",
    onCharacterSpawn: (_, her) => her.add(health(50), RespawnTrait({ seconds: 2 })),
    onCharacterRespawn: ({ tick }, her, props) =>
      void calls.push([tick, her.get(HealthTrait)!.current, props]),
  });
  using game = await createHeadlessGame({ plugins: [lives, plugins], build });
  const { world } = game;
  addSpawnPoint(world, { position: [-20, 0, 0] });
  const her = placeCharacter(world, { position: [0, 0, 0], speed: 3 });
  const wolf = world.spawn(at(0, 0, 30), ChaseTrait);
  game.step(10);
  expect(wolf.get(ChasingTrait)!.target).toBe(her);
  dealDamage(her, { amount: 50 });
  sendInput(her, { move: [1, 0], jump: true });
  game.step(120);
  expect([her.has(DownedTrait), positionOf(her).x, wolf.get(ChasingTrait)!.state]).toEqual([true, 0, "idle"]);
  game.step();
  expect(calls).toEqual([[131, 50, { position: [0, 0, 0], speed: 3 }]]);
  expect(positionOf(her).x).toBeCloseTo(-20 + 3 / 60);
});

test("a player with no respawn stays down until she is revived or respawned", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const her = placeCharacter(game.world, { position: [1, 0, 0] });
  her.add(health(50));
  her.set(TransformTrait, { position: [7, 0, 0] });
  expect([revive(her), respawn(her)]).toEqual([false, false]);
  dealDamage(her, { amount: 50 });
  game.step(600);
  expect([revive(her, 10), her.get(HealthTrait)!.current, positionOf(her).x]).toEqual([true, 10, 7]);
  dealDamage(her, { amount: 50 });
  game.step();
  expect([respawn(her), her.get(HealthTrait)!.current, positionOf(her).x]).toEqual([true, 50, 1]);
});

test("a filter that another has just disposed of has no say", async () => {
  using game = await createHeadlessGame({ plugins });
  registerDamageFilter(game.world, () => breakShield());
  const breakShield = registerDamageFilter(game.world, () => 1);
  expect(dealDamage(game.world.spawn(health(60)), { amount: 8 })).toBe(8);
});

test("a NaN that is written into health is reported by name, once", async () => {
  using game = await createHeadlessGame({ plugins });
  const wolf = game.world.spawn(health(60));
  game.world.query(HealthTrait).useStores(([{ current }]) => void (current[wolf.slot] = NaN));
  expect(() => game.step()).toThrow(`behaviours.health of entity ${wolf.id} held NaN on tick 1`);
  game.step();
});

test("a downed chaser stops, and takes up the chase when it stands", async () => {
  using game = await createHeadlessGame({ plugins, build });
  placeCharacter(game.world);
  const wolf = game.world.spawn(at(30, 0, 0), ChaseTrait, health(5), RespawnTrait({ seconds: 2 }));
  game.step(30);
  dealDamage(wolf, { amount: 5 });
  game.step(30);
  const { x } = positionOf(wolf);
  game.step(80);
  expect(positionOf(wolf).x).toBe(x);
  game.step(60);
  expect(positionOf(wolf).x).toBeLessThan(x - 1);
});
