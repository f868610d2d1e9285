import { sendCommand, spawnCollider, TransformTrait, VelocityTrait } from "stepwell";
import { ChaseTrait, DamagedEvent, DiedEvent, HealthTrait, registerDamageFilter } from "stepwell/behaviours";
import { readSpeed, spawnCharacter } from "stepwell/characters";
import { addModifier, declareStats } from "stepwell/stats";
import { sendInput } from "stepwell/testing";
import * as W from "stepwell/weapons";
import { fireWeapon, ProjectileTrait, WeaponKind, weapons } from "stepwell/weapons";
import { describe, expect, test } from "vitest";
import { AHEAD, at, dummy, EYE, heard, lost, positionOf, range, wall } from "./range.ts";

const armed = (gun: W.WeaponConfig) => range({ weapons: { gun: { shotsPerSecond: 60, ...gun } } });
const flying = (gun: W.WeaponConfig) => armed({ kind: WeaponKind.Projectile, ...gun });

describe("an instant shot", () => {
  test("damages the first target, and says who, with what and where", async () => {
    const { game, world, her } = await armed({ damage: 100 });
    const [near, far] = [dummy(world, 0, -10), dummy(world, 0, -20)];
    const [fired, hits, deaths] = [
      heard(world, W.FiredEvent),
      heard(world, W.ShotHitEvent),
      heard(world, DiedEvent),
    ];
    const sent = sendCommand(world, weapons.commands.fire, {});
    game.step();
    expect(await sent).toEqual({ ok: true });
    expect([lost(near), lost(far)]).toEqual([100, 0]);
    expect(fired.map(({ entity, value }) => [entity === her, value.weapon])).toEqual([[true, "gun"]]);
    expect(hits.map(({ entity }) => entity.id)).toEqual([near.id]);
    expect(hits[0].value.point.z).toBeCloseTo(-9.5, 2);
    expect(hits[0].value.normal.z).toBeCloseTo(1, 2);
    expect([deaths[0].value.killer === her, deaths[0].value.weapon]).toEqual([true, "gun"]);
  });

  test("goes where she looks, at a point, or at a target", async () => {
    const { game, world, her } = await armed({});
    const left = dummy(world, -10, 0, EYE + 10);
    sendInput(her, { yaw: Math.PI / 2, pitch: Math.PI / 4 });
    for (const shot of [{}, { point: [-10, EYE + 10, 0] }, { target: left }]) {
      game.step();
      expect(fireWeapon(her, shot)).toEqual({ ok: true });
    }
    expect(lost(left)).toBe(30);
  });

  test.each([
    [20.4, 10],
    [20.6, 0],
  ])("of range 20 at a ball %d m away deals %d", async (distance, damage) => {
    const { world, her } = await armed({ range: 20 });
    const target = dummy(world, 0, -distance);
    fireWeapon(her);
    expect(lost(target)).toBe(damage);
  });

  test("stops at cover, and passes through a trigger", async () => {
    const { game, world, her } = await armed({ pierce: 5 });
    const [before, behind, cover] = [dummy(world, 0, -4), dummy(world, 0, -10), wall(world, -6)];
    spawnCollider(world, { shape: { kind: "sphere", radius: 1 }, position: [0, EYE, -2], trigger: true });
    const hits = heard(world, W.ShotHitEvent);
    fireWeapon(her);
    game.step();
    expect([lost(before), lost(behind)]).toEqual([10, 0]);
    expect(hits.map(({ entity }) => entity.id)).toEqual([before.id, cover.id]);
  });

  test("meets characters, chasers and colliders by their own shapes", async () => {
    const { game, world, her } = await armed({ pierce: 9 });
    const npc = spawnCharacter(world, { position: [0.3, 0, -5] });
    const [tall, short] = [2, 1].map((height) =>
      world.spawn(at(0, 0, -8 - height), ChaseTrait({ speed: 0, height })),
    );
    const gate = wall(world, -14, 2.9);
    for (const target of [npc, tall, short, gate]) target.add(HealthTrait);
    game.step();
    fireWeapon(her, { direction: AHEAD });
    expect([npc, tall, short, gate].map(lost)).toEqual([10, 10, 0, 10]);
  });

  test("follows a target that has moved, and forgets one that is gone", async () => {
    const { game, world, her } = await armed({});
    const [first, second] = [dummy(world, 0, -5), dummy(world, 50, -9)];
    fireWeapon(her);
    first.destroy();
    second.set(TransformTrait, { position: [0, EYE, -9] });
    game.step();
    const bystander = world.spawn(at(0, EYE, -3));
    fireWeapon(her);
    expect([lost(second), bystander.has(HealthTrait)]).toEqual([10, false]);
  });

  test("scatters its pellets evenly within the spread", async () => {
    const { game, world, her } = await armed({ pellets: 200, spread: 0.1 });
    wall(world, -10);
    const hits = heard(world, W.ShotHitEvent);
    fireWeapon(her);
    game.step();
    const angles = hits.map(({ value: { point } }) =>
      Math.atan(Math.hypot(point.x, point.y - EYE) / -point.z),
    );
    expect(angles).toHaveLength(200);
    expect(Math.max(...angles)).toBeLessThan(0.102);
    const inner = angles.filter((angle) => angle < 0.1 / Math.SQRT2).length;
    expect(Math.abs(inner - 100)).toBeLessThan(25);
  });

  test("passes allies by", async () => {
    const { world, her } = await armed({});
    const [ally, foe] = [dummy(world, 0, -4), dummy(world, 0, -8)];
    for (const one of [her, ally]) one.add(W.TeamTrait({ name: "red" }));
    foe.add(W.TeamTrait({ name: "blue" }));
    expect(fireWeapon(her, { target: ally })).toMatchObject({ code: "bad-target" });
    fireWeapon(her);
    expect([lost(her), lost(ally), lost(foe)]).toEqual([0, 0, 10]);
  });

  test("slows what it damages", async () => {
    const { game, world, her } = await armed({ slow: { percent: 40, seconds: 0.5 } });
    const npc = spawnCharacter(world, { position: [0, 0, -5] });
    npc.add(HealthTrait);
    fireWeapon(her);
    expect(readSpeed(npc)).toBe(3);
    game.step(30);
    expect(readSpeed(npc)).toBe(5);
  });
});

describe.each(Object.values(WeaponKind))("a weapon of kind %s", (kind) => {
  test("pierces as many targets as it says, each once", async () => {
    const { game, world, her } = await armed({ kind, pierce: 2 });
    const row = [4, 6, 8, 10].map((z) => dummy(world, 0, -z));
    fireWeapon(her);
    game.step(60);
    expect(row.map(lost)).toEqual([10, 10, 10, 0]);
  });

  test("multiplies damage in a zone, which turns with its entity", async () => {
    const { game, world, her } = await armed({ kind });
    const npc = spawnCharacter(world, { position: [0, 0, -5], rotation: [0, 1, 0, 0] });
    const zones = [
      { name: "head", offset: [0, 1.55, 0], radius: 0.1, multiplier: 3 },
      { name: "shield", offset: [1, 1, 0], radius: 0.3, height: 1, multiplier: 0.5 },
    ];
    npc.add(HealthTrait, W.HitZonesTrait({ zones }));
    const blows = heard(world, DamagedEvent);
    for (const [x, y] of [
      [0, 1.55],
      [0, 0.8],
      [-1, 1.4],
      [1, 1.4],
    ]) {
      fireWeapon(her, { point: [x, y, -5] });
      game.step(20);
    }
    expect(blows.map(({ value }) => [value.zone, value.amount])).toEqual([
      ["head", 30],
      ["", 10],
      ["shield", 5],
    ]);
  });

  test("blasts those near where it stops, but not through cover", async () => {
    const { game, world, her } = await armed({ kind, blastRadius: 3 });
    wall(world, -11);
    const targets = [dummy(world, 0, -10), dummy(world, 2, -10), dummy(world, 4, -10), dummy(world, 0, -12)];
    fireWeapon(her);
    game.step(30);
    expect(targets.map(lost)).toEqual([10, 10, 0, 0]);
  });

  test("lands on the rest, and only once, when a damage filter throws", async () => {
    const { game, world } = await armed({
      kind,
      pierce: 1,
      ...(kind === "projectile" && { speed: 600 }),
    });
    const [cursed, other] = [dummy(world, 0, -4), dummy(world, 0, -6)];
    const curse = new Error("cursed");
    registerDamageFilter(world, ({ target, amount }) => {
      if (target === cursed) throw curse;
      return amount;
    });
    void sendCommand(world, weapons.commands.fire, {});
    expect(() => game.step()).toThrow(curse);
    game.step(5);
    expect([lost(cursed), lost(other)]).toEqual([0, 10]);
  });
});

describe("a projectile", () => {
  test("flies at its speed, and ends at its range", async () => {
    const { game, world, her } = await flying({ speed: 30, range: 20 });
    fireWeapon(her);
    game.step(30);
    const [bullet] = world.query(ProjectileTrait);
    expect(positionOf(bullet).z).toBeCloseTo(-15, 3);
    expect(bullet.get(VelocityTrait)!.linear).toEqual({ x: expect.closeTo(0), y: 0, z: -30 });
    expect(bullet.get(ProjectileTrait)!.source === her).toBe(true);
    game.step(9);
    expect(bullet.isAlive()).toBe(true);
    game.step();
    expect(bullet.isAlive()).toBe(false);
  });

  test("at 6,000 m/s passes through neither a target nor a thin wall", async () => {
    const { game, world, her } = await flying({ speed: 6000, range: 1000, pierce: 1 });
    const [before, behind] = [dummy(world, 0, -130), dummy(world, 0, -160)];
    wall(world, -150);
    fireWeapon(her);
    game.step(2);
    expect([lost(before), lost(behind), world.query(ProjectileTrait).length]).toEqual([10, 0, 0]);
  });

  test.each([
    [0, 0],
    [0.3, 0],
    [3, 10],
  ])("that turns %d radians a second deals %d to a target off its line", async (homing, damage) => {
    const { game, world, her } = await flying({ homing, range: 40 });
    const [target, behindHer] = [dummy(world, 6, -20), dummy(world, 0, 3)];
    fireWeapon(her);
    game.step(90);
    expect([lost(target), lost(behindHer)]).toEqual([damage, 0]);
  });

  test("falls by its gravity, and hits within its radius", async () => {
    const { game, world, her } = await flying({ speed: 10, gravity: 2, radius: 0.4 });
    const target = dummy(world, 0.8, -10, EYE - 1);
    fireWeapon(her);
    game.step(70);
    expect(lost(target)).toBe(10);
  });

  test("of a destroyed turret still spares its team", async () => {
    const { game, world } = await flying({});
    const turret = world.spawn(at(9, EYE, 0), W.TeamTrait({ name: "red" }));
    const [ally, foe] = [dummy(world, 9, -5), dummy(world, 9, -9)];
    ally.add(W.TeamTrait({ name: "red" }));
    W.grantWeapons(turret, ["gun"]);
    fireWeapon(turret);
    turret.destroy();
    game.step(30);
    expect([lost(ally), lost(foe)]).toEqual([0, 10]);
  });
});

test.each([4, 7, 45])("a trigger held for ten seconds fires %d shots a second", async (shotsPerSecond) => {
  const { game, world, her } = await armed({ shotsPerSecond });
  const fired = heard(world, W.FiredEvent);
  for (let tick = 0; tick < 600; tick++) {
    const isReady = W.secondsUntilReady(her) === 0;
    expect(fireWeapon(her)).toMatchObject(isReady ? { ok: true } : { code: "over-rate" });
    game.step();
  }
  expect(fired).toHaveLength(shotsPerSecond * 10);
});

test("stats multiply a weapon's numbers from the next line on", async () => {
  const { world, her } = await armed({
    shotsPerSecond: 2,
    scaledBy: { damage: "power", shotsPerSecond: "haste" },
  });
  expect(W.readWeapon(her, "gun").damage).toBe(10);
  declareStats(her, { power: 2, haste: 2 });
  addModifier(her, "power", { source: "ring", percent: 50 });
  const target = dummy(world, 0, -5);
  fireWeapon(her);
  expect([lost(target), W.secondsUntilReady(her)]).toEqual([30, 0.25]);
});

test("a weapon stays until every source has revoked it", async () => {
  const { her } = await range({ weapons: { gun: {}, bow: {} } });
  W.grantWeapons(her, ["bow"], { source: "quiver" });
  W.revokeWeapons(her, { source: "spawn" });
  expect(W.listWeapons(her)).toEqual(["bow"]);
  expect(fireWeapon(her, { weapon: "gun" })).toMatchObject({ code: "not-granted" });
  expect(() => W.grantWeapons(her, ["gun", "gnu"])).toThrow(/no weapon named "gnu".*one of bow, gun/);
  W.revokeWeapons(her, { names: ["bow"] });
  expect(fireWeapon(her)).toMatchObject({ code: "unarmed" });
});

test("the downed do not fire, and a shot needs a direction", async () => {
  const { game, her } = await armed({});
  expect(fireWeapon(her, { direction: [0, 0, 0] })).toMatchObject({ code: "no-direction" });
  her.set(HealthTrait, { current: 0 });
  game.step();
  expect(fireWeapon(her)).toMatchObject({ code: "downed" });
});
