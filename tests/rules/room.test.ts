import {
  ControlledTrait,
  defineCommand,
  definePlugin,
  type Entity,
  LifetimeTrait,
  NameTrait,
  readCommands,
  sendCommand,
  type Trait,
  TransformTrait,
  wasPressed,
  type World,
} from "stepwell";
import {
  behaviours,
  BobTrait,
  creditWallet,
  dealDamage,
  DiedEvent,
  DownedTrait,
  heal,
  HealthTrait,
  InReachTrait,
  InteractedEvent,
  InteractTrait,
  OccupiedTrait,
  PickedUpEvent,
  PickupTrait,
  readWallet,
  RespawnTrait,
  SpinTrait,
  TriggerEnterEvent,
  TriggerExitEvent,
  TriggerTrait,
  WalletTrait,
} from "stepwell/behaviours";
import { characters, CharacterTrait } from "stepwell/characters";
import { cooldowns, CooldownsTrait, readCooldown, startCooldown } from "stepwell/cooldowns";
import {
  defineReservation,
  defineResource,
  registerHealth,
  releaseResource,
  ReservationsTrait,
  reserveResource,
  resources,
  spendResource,
} from "stepwell/resources";
import {
  addModifier,
  declareStats,
  ModifiersTrait,
  readStat,
  registerStatField,
  stats,
} from "stepwell/stats";
import { forceReplay, sendInput } from "stepwell/testing";
import { expect, test } from "vitest";
import { openRoom, roomWithPage } from "../net/arena.ts";
import { at, build, heard, positionOf } from "./games.ts";

const StaminaTrait = defineResource("stamina", { maximum: 100, rate: 7 });
const guard = defineReservation("guard");
const link = { latencyMs: 100, jitterMs: 15 };
const PREDICTED: Trait[] = [
  TransformTrait,
  CharacterTrait,
  StaminaTrait,
  CooldownsTrait,
  ModifiersTrait,
  ReservationsTrait,
];

const sprint = definePlugin({
  name: "sprint",
  requires: ["characters", "stats", "cooldowns", "resources", "behaviours"],
  actions: { sprint: {}, guard: {} },
  commands: { bleed: defineCommand({}) },
  setup(world) {
    registerStatField(world, "speed", CharacterTrait, "speed");
    registerHealth(world);
  },
  onCharacterSpawn(_, her) {
    her.add(StaminaTrait, HealthTrait, RespawnTrait({ seconds: 1 }));
    declareStats(her, { speed: 3 });
    addModifier(her, "speed", { source: "boots", flat: 1 });
    creditWallet(her, 10);
  },
  systems: {
    rules: {
      act: {
        character: true,
        answers: ["bleed"],
        system(step) {
          for (const { character } of readCommands(step, sprint.commands.bleed)) {
            dealDamage(character, { amount: 10 });
            spendResource(character, HealthTrait, 5);
            heal(character, 1);
          }
          for (const her of step.world.query(ControlledTrait)) {
            if (wasPressed(her, sprint.actions.guard) && releaseResource(her, StaminaTrait, guard) === 0) {
              reserveResource(her, StaminaTrait, guard, 10);
            }
            if (!wasPressed(her, sprint.actions.sprint) || readCooldown(her, "sprint")) continue;
            if (!spendResource(her, StaminaTrait, 20)) continue;
            startCooldown(her, "sprint", 1.4);
            addModifier(her, "speed", { source: "sprint", percent: 100, seconds: 0.7 });
          }
        },
      },
    },
  },
});
const plugins = [characters(), stats(), cooldowns(), resources(), behaviours(), sprint];

function diary(world: World, her: Entity) {
  const days = new Map<number, unknown>();
  world.onStep(
    () =>
      void days.set(
        world.tick,
        PREDICTED.map((trait) => her.get(trait)),
      ),
  );
  return days;
}

test("a cost, a cooldown and a modifier show on the tick of the press, before the room knows", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build }, link);
  sendInput(page.character, { press: [sprint.actions.sprint] });
  room.step();
  const state = (it: Entity) => [
    it.get(StaminaTrait)!.current,
    readCooldown(it, "sprint")?.seconds,
    it.get(CharacterTrait)!.speed,
  ];
  expect(state(page.character)).toEqual([80, 1.4, 8]);
  expect(state(her)).toEqual([100, undefined, 4]);
});

test("in undisturbed play her page has the room's value of each field on every tick, with no replay", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build }, link);
  const [hers, rooms] = [diary(page.world, page.character), diary(room.world, her)];
  const speeds = new Set<number>();
  for (let tick = 0; tick < 1200; tick++) {
    const press = [tick % 31 === 0 && sprint.actions.sprint, tick % 77 === 0 && sprint.actions.guard];
    sendInput(page.character, {
      move: [Math.cos(tick / 40), Math.sin(tick / 40)],
      press: press.filter((it) => it !== false),
    });
    room.step();
    speeds.add(readStat(her, "speed"));
  }
  const shared = [...hers.keys()].filter((tick) => rooms.has(tick));
  expect([shared.length > 1150, speeds]).toEqual([true, new Set([4, 8])]);
  for (const tick of shared) expect(hers.get(tick), `tick ${tick}`).toEqual(rooms.get(tick));
  expect(page.stats.replays).toBe(0);
});

test("replays across a press and across each deadline change nothing", async () => {
  const { room, page } = await roomWithPage({ plugins, build }, link);
  sendInput(page.character, { move: [1, 0], press: [sprint.actions.sprint] });
  for (let tick = 0; tick < 110; tick++) {
    room.step();
    const before = PREDICTED.map((trait) => page.character.get(trait));
    expect(forceReplay(page)).toBeGreaterThan(5);
    expect(PREDICTED.map((trait) => page.character.get(trait))).toEqual(before);
  }
  expect(page.stats).toMatchObject({ replays: 110, corrections: 0 });
});

test("a press that the room finds she cannot pay for is undone", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build }, link);
  her.set(StaminaTrait, { current: 0, rate: 0 });
  sendInput(page.character, { press: [sprint.actions.sprint] });
  room.step();
  expect(readStat(page.character, "speed")).toBe(8);
  room.step(25);
  expect(readCooldown(page.character, "sprint")).toBeUndefined();
  expect(PREDICTED.map((trait) => page.character.get(trait))).toEqual(
    PREDICTED.map((trait) => her.get(trait)),
  );
});

test("what onCharacterSpawn gives her, she has once on her page too, from her first frame", async () => {
  const room = await openRoom({ plugins, build });
  const seen = new Set<string>();
  const page = room.join({
    ...link,
    onFrame: () =>
      page.character && seen.add(`${readStat(page.character, "speed")} ${readWallet(page.character)}`),
  });
  room.step(120);
  expect([[...seen], page.stats.replays]).toEqual([["4 10"], 0]);
});

test("a running timer sends nothing, and her own traits reach no other page", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build }, { latencyMs: 50 });
  const other = room.join();
  const bytesIn = (ticks: number) => {
    const before = page.stats.bytesReceived;
    room.step(ticks);
    return page.stats.bytesReceived - before;
  };
  room.step(120);
  const idle = bytesIn(300);
  startCooldown(her, "long", 60);
  addModifier(her, "speed", { source: "long", flat: 1, seconds: 60 });
  room.step(30);
  expect(bytesIn(300)).toBeLessThanOrEqual(idle);
  expect(readCooldown(page.character, "long")?.seconds).toBe(60);
  const seenByOther = other.world.entity(her.id)!;
  expect([CooldownsTrait, ModifiersTrait, WalletTrait].map((trait) => seenByOther.has(trait))).toEqual([
    false,
    false,
    false,
  ]);
  expect(seenByOther.get(CharacterTrait)!.speed).toBe(5);
});

test("health changes on her page only when the room says so, and with no replay", async () => {
  const { room, page } = await roomWithPage({ plugins, build }, link);
  const seen = new Set<number>();
  page.world.onStep(() => void seen.add(page.character.get(HealthTrait)!.current));
  const result = sendCommand(page.world, sprint.commands.bleed, {});
  room.step(5);
  expect([...seen]).toEqual([100]);
  room.step(40);
  expect([[...seen], await result, page.stats.replays]).toEqual([[100, 86], { ok: true }, 0]);
});

test("she dies, lies still and respawns, and both pages hear of it once", async () => {
  const respawns: boolean[] = [];
  const witness = definePlugin({
    name: "witness",
    onCharacterRespawn: (step) => void respawns.push(step.authoritative),
  });
  const { room, page, her } = await roomWithPage({ plugins: [plugins, witness], build }, link);
  const other = room.join({ latencyMs: 20 });
  sendInput(page.character, { move: [1, 0] });
  room.step(120);
  const deaths = [page, other].map(({ world }) => heard(world, DiedEvent));
  dealDamage(her, { amount: 100, source: room.characterOf(other) });
  room.step(40);
  expect([page.character.has(DownedTrait), positionOf(page.character)]).toEqual([true, positionOf(her)]);
  sendInput(page.character, { move: [0, 0] });
  room.step(80);
  expect([page.character.has(DownedTrait), page.character.get(HealthTrait)!.current]).toEqual([false, 100]);
  expect([positionOf(page.character).x, respawns]).toEqual([0, [true]]);
  for (const records of deaths) {
    expect(records.map(({ entity, value }) => [entity.id, value.killer?.id])).toEqual([
      [her.id, other.character.id],
    ]);
  }
});

test("a monster's death reaches a page with its entity, before it is gone", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build }, link);
  const wolf = room.world.spawn(at(3, 0, 0), HealthTrait);
  room.step(30);
  const [seen, deaths] = [page.world.entity(wolf.id)!, heard(page.world, DiedEvent)];
  dealDamage(wolf, { amount: 100, source: her });
  room.step(40);
  expect(deaths.map(({ entity, value }) => [entity === seen, value.position.x])).toEqual([[true, 3]]);
  expect(seen.isAlive()).toBe(false);
});

test("she walks through a coin and a trigger to a door: the room alone acts, and her page hears once", async () => {
  const level = (world: World) => {
    build(world);
    world.spawn(at(2, 1, 0), PickupTrait({ amount: 5 }), SpinTrait, BobTrait);
    world.spawn(at(4, 1, 0), TriggerTrait);
    world.spawn(at(9, 1, 0), InteractTrait({ prompt: "Open" }));
  };
  const { room, page, her } = await roomWithPage({ plugins, build: level }, link);
  const other = room.join();
  const [door, gate] = [InteractTrait, TriggerTrait].map((trait) => page.world.queryFirst(trait)!);
  const records = [PickedUpEvent, TriggerEnterEvent, TriggerExitEvent, InteractedEvent].map((event) =>
    heard<unknown>(page.world, event),
  );
  const early = sendCommand(page.world, behaviours.commands.interact, { target: door });
  sendInput(page.character, { move: [1, 0] });
  room.step(17);
  expect([positionOf(page.character).x > 1.1, readWallet(page.character)]).toEqual([true, 10]);
  room.step(43);
  expect(gate.has(OccupiedTrait)).toBe(true);
  while (!door.has(InReachTrait) && room.world.tick < 400) room.step();
  // The room has her where her page had, by the time that the command runs.
  const used = sendCommand(page.world, behaviours.commands.interact, { target: door });
  room.step(40);
  expect([(await early).ok, await used]).toEqual([false, { ok: true }]);
  expect(records.map((list) => list.length)).toEqual([1, 1, 1, 1]);
  expect([readWallet(her), readWallet(page.character), page.world.query(PickupTrait).length]).toEqual([
    15, 15, 0,
  ]);
  expect([other.world.query(InReachTrait).length, page.stats.replays]).toEqual([0, 0]);
});

test("a page sees the room's entities spin, bob and expire, and moves and ends its own", async () => {
  const level = (world: World) => {
    build(world);
    world.spawn(
      NameTrait({ name: "orb" }),
      at(5, 2, 5),
      SpinTrait,
      BobTrait({ height: 1 }),
      LifetimeTrait({ seconds: 6 }),
    );
  };
  const { room, page } = await roomWithPage({ plugins, build: level }, link);
  const orb = page.world.queryFirst(NameTrait)!;
  const own = page.world.spawn(at(0, 2, 0), BobTrait({ height: 1 }), LifetimeTrait({ seconds: 2.5 }));
  const [heights, ownHeights, turns] = [[], [], new Set()] as [number[], number[], Set<number>];
  for (let tick = 0; tick < 120; tick++) {
    room.step();
    heights.push(positionOf(orb).y);
    ownHeights.push(positionOf(own).y);
    turns.add(orb.get(TransformTrait)!.rotation.y);
  }
  for (const each of [heights, ownHeights]) {
    expect([Math.min(...each), Math.max(...each)]).toEqual([expect.closeTo(1, 1), expect.closeTo(3, 1)]);
  }
  expect(turns.size).toBeGreaterThan(100);
  room.step(115);
  expect([own.isAlive(), orb.has(TransformTrait)]).toEqual([false, true]);
  room.step(40);
  expect([room.world.query(NameTrait).length, orb.has(TransformTrait)]).toEqual([0, false]);
});
