import { type Entity, sendCommand, spawnCollider, TransformTrait } from "stepwell";
import * as A from "stepwell/abilities";
import { abilities, AbilityKind, ApproachingTrait, castAbility, CastingTrait } from "stepwell/abilities";
import { ChaseTrait, DamagedEvent, HealthTrait } from "stepwell/behaviours";
import { characters, readSpeed, spawnCharacter, WalkingTrait } from "stepwell/characters";
import { clearCooldowns, readCooldown } from "stepwell/cooldowns";
import { declareStats } from "stepwell/stats";
import { sendInput } from "stepwell/testing";
import { ProjectileTrait, TeamTrait } from "stepwell/weapons";
import { describe, expect, test } from "vitest";
import { at, dummy, heard, lost, ManaTrait, positionOf, range, wall } from "./range.ts";

const zap = {
  kind: AbilityKind.Chain,
  jumps: 0,
  damage: 20,
  range: 10,
  cost: { mana: 30 },
  cooldownSeconds: 5,
};
const knowing = (spell: A.AbilityConfig) => range({ abilities: { spell } });
const manaOf = (her: Entity) => her.get(ManaTrait)!.current;
const paid = (her: Entity) => [
  100 - manaOf(her),
  readCooldown(her, "spell"),
  readCooldown(her, A.GLOBAL_COOLDOWN),
];
const NOTHING = [0, undefined, undefined];

describe("a cast", () => {
  test("of 1.4 s is released and paid for 84 ticks after its press", async () => {
    const { game, world, her } = await knowing({ ...zap, castSeconds: 1.4 });
    const target = dummy(world, 0, -5);
    const [started, released] = [heard(world, A.CastStartedEvent), heard(world, A.CastReleasedEvent)];
    const sent = sendCommand(world, abilities.commands.cast, { ability: "spell", target });
    game.step(84);
    expect(await sent).toEqual({ ok: true });
    expect(her.get(CastingTrait)).toMatchObject({ ability: "spell", since: 3, until: 87 });
    expect([lost(target), paid(her)]).toEqual([0, NOTHING]);
    game.step();
    expect([lost(target), her.has(CastingTrait)]).toEqual([20, false]);
    expect(paid(her)).toEqual([30, { secondsLeft: 5, seconds: 5 }, { secondsLeft: 1, seconds: 1 }]);
    expect([started.map(({ tick }) => tick), released.map(({ tick }) => tick)]).toEqual([[3], [87]]);
  });

  type Scene = Awaited<ReturnType<typeof knowing>> & { target: Entity };
  test.each<[string, string, (scene: Scene) => unknown]>([
    ["steering", "moving", ({ her }) => sendInput(her, { move: [1, 0] })],
    ["a jump", "moving", ({ her }) => sendInput(her, { jump: true })],
    ["a walk", "moving", ({ world }) => sendCommand(world, characters.commands.walk, { point: [5, 0, 0] })],
    ["cancelCast", "interrupted", ({ her }) => expect(A.cancelCast(her)).toBe(true)],
    ["its target's death", "bad-target", ({ target }) => target.set(HealthTrait, { current: 0 })],
    ["its target's removal", "bad-target", ({ target }) => target.destroy()],
    [
      "its target's flight",
      "out-of-range",
      ({ target }) => target.set(TransformTrait, { position: [0, 1, -16] }),
    ],
    ["new cover", "cover", ({ world }) => wall(world, -2)],
    ["her death", "downed", ({ her }) => her.set(HealthTrait, { current: 0 })],
    ["its revocation", "not-granted", ({ her }) => A.revokeAbilities(her, { names: ["spell"] })],
  ])("is ended at no cost by %s", async (_, code, disturb) => {
    const scene = await knowing({ ...zap, castSeconds: 1 });
    const { game, world, her } = scene;
    const target = dummy(world, 0, -5);
    const [ended, blows] = [heard(world, A.CastCancelledEvent), heard(world, DamagedEvent)];
    castAbility(her, "spell", { target });
    game.step(30);
    void disturb({ ...scene, target });
    game.step(40);
    expect(ended.map(({ value }) => value.code)).toEqual([code]);
    expect([blows.length, her.has(CastingTrait), paid(her)]).toEqual([0, false, NOTHING]);
  });

  test("fizzles if its cost was drained meanwhile", async () => {
    const { game, world, her } = await knowing({ ...zap, castSeconds: 1 });
    const target = dummy(world, 0, -5);
    castAbility(her, "spell");
    her.set(ManaTrait, { current: 29 });
    game.step(60);
    expect([lost(target), manaOf(her), her.has(CastingTrait)]).toEqual([0, 29, false]);
  });

  test.each([{}, { castSeconds: 0.2, castWhileMoving: true }])("of %o works on the run", async (timing) => {
    const { game, world, her } = await knowing({ ...zap, ...timing });
    const target = dummy(world, 0, -5);
    sendInput(her, { move: [1, 0] });
    game.step();
    castAbility(her, "spell");
    game.step(12);
    expect(lost(target)).toBe(20);
  });

  test("works for an NPC, with its stats", async () => {
    const { game, world, her } = await knowing({
      damage: 10,
      castSeconds: 1,
      scaledBy: { damage: "power", castSeconds: "lag" },
    });
    const witch = spawnCharacter(world, { position: [0, 0, -5] });
    declareStats(witch, { power: 3, lag: 0.5 });
    A.grantAbilities(witch, ["spell"]);
    expect(A.readAbility(witch, "spell")).toMatchObject({ castSeconds: 0.5, damage: { min: 30, max: 30 } });
    expect(castAbility(witch, "spell")).toEqual({ ok: true });
    game.step(50);
    expect(lost(her)).toBe(30);
  });
});

test("each refusal has its reason, changes nothing, and is kept for the inspector", async () => {
  const { game, world, her } = await range({
    abilities: {
      spell: zap,
      slow: { ...zap, castSeconds: 9 },
      dear: { ...zap, cost: { mana: 101 } },
      near: { ...zap, approach: false },
      unknown: zap,
    },
  });
  A.revokeAbilities(her, { names: ["unknown"] });
  const codes: string[] = [];
  async function refused(code: string, ability: string, aim: A.CastAim = {}) {
    const [foreseen, mana] = [A.checkCast(her, ability, aim), manaOf(her)];
    const sent = sendCommand(world, abilities.commands.cast, { ability, ...aim });
    game.step(7);
    expect(foreseen).toEqual({ ...(await sent), ok: false, code });
    expect(manaOf(her)).toBe(mana);
    codes.push(code);
  }
  await refused("not-granted", "unknown");
  await refused("no-target", "spell");
  await refused("bad-target", "spell", { target: her });
  await refused("out-of-range", "near", { target: dummy(world, 0, 11) });
  await refused("cover", "spell", { target: (wall(world, -2), dummy(world, 0, -5)) });
  dummy(world, 5, 0);
  await refused("cost", "dear");
  castAbility(her, "slow");
  await refused("busy", "spell");
  sendInput(her, { move: [0.01, 0] });
  game.step();
  await refused("moving", "slow");
  castAbility(her, "spell");
  await refused("cooldown", "spell");
  await refused("global-cooldown", "near");
  her.set(HealthTrait, { current: 0 });
  await refused("downed", "spell");
  expect(her.get(A.CastRefusalsTrait)!.list.map(({ code }) => code)).toEqual(codes);
  for (let count = 0; count < 50; count++) castAbility(her, "spell");
  game.step();
  expect(her.get(A.CastRefusalsTrait)!.list).toHaveLength(32);
});

test("a cast at a destroyed target is refused, and strikes no other", async () => {
  const { game, world, her } = await knowing(zap);
  const [target, other] = [dummy(world, 0, -5), dummy(world, 0, 5)];
  target.destroy();
  const sent = sendCommand(world, abilities.commands.cast, { ability: "spell", target });
  expect(() => castAbility(her, "spell", { target })).toThrow("target needs a living entity");
  game.step();
  expect([await sent, lost(other)]).toEqual([
    { ok: false, reason: expect.stringContaining("living entity") },
    0,
  ]);
});

test("with no target named, she takes her last, or else the nearest foe in sight", async () => {
  const { world, her } = await knowing({ ...zap, cost: {} });
  const [ally, hidden, near, far] = [
    dummy(world, 1, 0),
    dummy(world, 0, -3),
    dummy(world, 0, 5),
    dummy(world, 8, 0),
  ];
  wall(world, -2);
  for (const one of [her, ally]) one.add(TeamTrait({ name: "red" }));
  expect(A.findTargets(her, Infinity).map(({ id }) => id)).toEqual([near.id, far.id]);
  for (const aim of [{}, { target: far }, {}]) {
    castAbility(her, "spell", aim);
    clearCooldowns(her);
  }
  expect([ally, hidden, near, far].map(lost)).toEqual([0, 0, 20, 40]);
  expect(her.get(A.CastTargetTrait)!.target === far).toBe(true);
});

describe("out of range", () => {
  test("she walks round a wall, stops in range, and casts", async () => {
    const { game, world, her } = await knowing({ ...zap, castSeconds: 0.5 });
    spawnCollider(world, { shape: { kind: "box", size: [6, 3, 1] }, position: [0, 1.5, -6] });
    const target = dummy(world, 0, -30, 0.5);
    expect(castAbility(her, "spell", { target })).toEqual({ ok: true });
    expect([her.has(ApproachingTrait), paid(her)]).toEqual([true, NOTHING]);
    game.step(330);
    const { x, z } = positionOf(her);
    expect(Math.hypot(x, z + 30)).toBeCloseTo(9.95, 0.7);
    expect([lost(target), her.has(ApproachingTrait), her.has(WalkingTrait)]).toEqual([20, false, false]);
  });

  test("she follows a target that moves", async () => {
    const { game, world, her } = await knowing({ ...zap, range: 2 });
    const target = dummy(world, 0, -15, 0.5);
    castAbility(her, "spell", { target });
    for (let tick = 0; tick < 400; tick++) {
      target.set(TransformTrait, { position: [tick / 30, 0.5, -15] });
      game.step();
    }
    expect(lost(target)).toBe(20);
  });

  type Scene = Awaited<ReturnType<typeof knowing>>;
  test.each<[string, string, (scene: Scene) => unknown]>([
    ["steering", "interrupted", ({ her }) => sendInput(her, { move: [1, 0] })],
    [
      "a walk",
      "interrupted",
      ({ world }) => sendCommand(world, characters.commands.walk, { point: [5, 0, 0] }),
    ],
    ["a stop", "unreachable", ({ world }) => sendCommand(world, characters.commands.stop)],
    ["a target that she cannot get to", "unreachable", () => {}],
  ])("her approach is ended by %s", async (_, code, disturb) => {
    const scene = await knowing(zap);
    const { game, world, her } = scene;
    const ended = heard(world, A.CastCancelledEvent);
    castAbility(her, "spell", { target: dummy(world, 0, -12, 11) });
    game.step(20);
    void disturb(scene);
    game.step(300);
    expect([ended.map(({ value }) => value.code), her.has(ApproachingTrait), paid(her)]).toEqual([
      [code],
      false,
      NOTHING,
    ]);
  });
});

describe("on its release", () => {
  test("a projectile follows its target, and bursts", async () => {
    const { game, world, her } = await knowing({ damage: 15, speed: 10, radius: 2 });
    const [target, beside] = [dummy(world, 0, -10), dummy(world, 9, -11.5)];
    castAbility(her, "spell", { target });
    game.step(20);
    expect(world.queryFirst(ProjectileTrait)!.get(ProjectileTrait)!.weapon).toBe("spell");
    target.set(TransformTrait, { position: [9, 1.53, -10.5] });
    game.step(90);
    expect([lost(target), lost(beside), world.query(ProjectileTrait).length]).toEqual([15, 15, 0]);
  });

  test("an area with a range goes off at a point, and not through cover", async () => {
    const { world, her } = await knowing({ kind: AbilityKind.Area, range: 20, radius: 3, damage: 15 });
    wall(world, -11);
    const foes = [
      dummy(world, 2.9, -10, 0),
      dummy(world, 3.1, -10, 0),
      dummy(world, 0, -12, 0),
      dummy(world, 0, -1, 0),
    ];
    expect(castAbility(her, "spell", { point: [0, 0, -12] })).toMatchObject({ code: "cover" });
    castAbility(her, "spell", { point: [0, 0, -10] });
    expect(foes.map(lost)).toEqual([15, 0, 0, 0]);
  });

  test("a chain jumps to the nearest that it has not struck, and fades", async () => {
    const { world, her } = await knowing({
      kind: AbilityKind.Chain,
      jumps: 2,
      radius: 4,
      damage: 40,
      falloff: 50,
    });
    const row = [5, 7, 10, 12].map((z) => dummy(world, 0, -z));
    const aside = dummy(world, 3.9, -5);
    castAbility(her, "spell");
    expect([...row, aside].map(lost)).toEqual([40, 20, 10, 0, 0]);
  });

  test("damage is drawn from its range, and is sometimes critical", async () => {
    const area = { kind: AbilityKind.Area, radius: 30, damage: { min: 2, max: 4 } };
    const { game, world, her } = await knowing({ ...area, criticalChance: 0.25, criticalMultiplier: 10 });
    for (let index = 0; index < 400; index++) dummy(world, index % 20, -index / 20);
    const blows = heard(world, DamagedEvent);
    castAbility(her, "spell");
    game.step();
    const critical = blows.filter(({ value }) => value.critical);
    expect(new Set(blows.map(({ value }) => value.amount))).toEqual(new Set([2, 3, 4, 20, 30, 40]));
    expect(critical.every(({ value }) => value.amount >= 20)).toBe(true);
    expect([blows.length, Math.abs(critical.length - 100) < 30]).toEqual([400, true]);
  });

  test("a slow holds back a chaser that is no character, then ends", async () => {
    const { game, world, her } = await knowing({
      kind: AbilityKind.Area,
      radius: 50,
      slow: { percent: 50, seconds: 2 },
    });
    const wolf = world.spawn(at(0, 0, -40), HealthTrait, ChaseTrait({ speed: 4, acceleration: 1000 }));
    const pace = () => -positionOf(wolf).z + (game.step(60), positionOf(wolf).z);
    game.step(60);
    castAbility(her, "spell");
    expect([pace(), pace(), pace()].map((metres) => Math.round(metres * 5) / 5)).toEqual([2, 2, 4]);
  });

  test("a buff hastens her, and may skip the global cooldown", async () => {
    const haste = { percent: 60, seconds: 1 };
    const { game, her } = await knowing({ kind: AbilityKind.Buff, haste, globalCooldown: false });
    castAbility(her, "spell");
    expect([readSpeed(her), readCooldown(her, A.GLOBAL_COOLDOWN)]).toEqual([8, undefined]);
    game.step(60);
    expect(readSpeed(her)).toBe(5);
  });
});
