import {
  ControlledTrait,
  createGameWorld,
  dumpWorld,
  hashWorld,
  loadEngine,
  sendCommand,
  SystemsTrait,
} from "stepwell";
import * as A from "stepwell/abilities";
import { abilities, AbilityKind, registerAbility } from "stepwell/abilities";
import { behaviours } from "stepwell/behaviours";
import { cooldowns, readCooldown } from "stepwell/cooldowns";
import { placeCharacter } from "stepwell/testing";
import * as W from "stepwell/weapons";
import { registerWeapon, weapons } from "stepwell/weapons";
import { expect, test } from "vitest";
import { at, dummy, range } from "./range.ts";

await loadEngine();
const least = (options?: A.AbilitiesOptions) => [abilities(options), weapons(), cooldowns(), behaviours()];

test.each<[object, string]>([
  [{ damage: -1 }, 'registerWeapon("bad").damage needs a number from 0'],
  [{ range: NaN }, ".range needs a number from 0.01 to 100000, not NaN"],
  [{ pellets: 1.5 }, ".pellets needs a whole number"],
  [{ shotsPerSecond: 0 }, ".shotsPerSecond needs"],
  [{ kind: "laser" }, '.kind needs one of "instant", "projectile"'],
  [{ dammage: 1 }, 'has no field "dammage"'],
  [{ homing: 2 }, ".homing is for projectiles: add kind: WeaponKind.Projectile"],
  [{ scaledBy: { pellets: "luck" } }, 'scaledBy has no field "pellets"'],
  [{ slow: { percent: 150, seconds: 1 } }, ".slow needs a percent of at most 100"],
])("the weapon %o is refused where it is declared", async (weapon, message) => {
  const { world, her } = await range({});
  expect(() => registerWeapon(world, "bad", weapon)).toThrow(message);
  expect(() => W.grantWeapons(her, ["bad"])).toThrow('no weapon named "bad"');
});

test.each<[object, string | RegExp]>([
  [{ cost: { mana: -5 } }, 'registerAbility("bad").cost.mana is -5'],
  [{ cost: { manna: 5 } }, /registerAbility\("bad"\)\.cost\.manna: .*"manna"/],
  [{ cost: { mana: "5" } }, "cost.mana"],
  [{ kind: "area" }, ".radius needs metres above 0"],
  [{ range: 0 }, ".range needs metres above 0"],
  [{ damage: { min: 5, max: 2 } }, ".damage needs a max of at least its min"],
  [{ castSeconds: Infinity }, ".castSeconds needs a number from 0 to 1000000, not Infinity"],
  [{ criticalChance: 25 }, ".criticalChance needs a number from 0 to 1"],
  [{ jumps: 3 }, ".jumps is for AbilityKind.Chain"],
  [{ kind: "buff", damage: 3 }, ".damage does nothing in a buff"],
  [{ slow: { percent: 50 } }, ".slow needs a percent and seconds above 0"],
])("the ability %o is refused where it is declared", async (ability, message) => {
  const { world } = await range({});
  expect(() => registerAbility(world, "bad", ability)).toThrow(message);
});

test("a definition that needs another plugin names the line to add", () => {
  const world = createGameWorld(least());
  const register = (ability: A.AbilityConfig) => () => registerAbility(world, "bolt", ability);
  expect(register({ cost: { mana: 1 } })).toThrow("add resources()");
  expect(register({ scaledBy: { damage: "power" } })).toThrow("add stats()");
  expect(register({ slow: { percent: 1, seconds: 1 } })).toThrow("add characters()");
  expect(() => createGameWorld([abilities()])).toThrow("abilities() needs weapons() and cooldowns()");
});

test("a name is taken until its disposer runs, and is its world's own", () => {
  const [world, other] = [createGameWorld(least()), createGameWorld(least())];
  const dispose = registerAbility(world, "bolt", {});
  expect(() => registerAbility(world, "bolt", {})).toThrow('"bolt" twice');
  expect(() => A.grantAbilities(other.spawn(), ["bolt"])).toThrow('no ability named "bolt"');
  dispose();
  registerAbility(world, "bolt", { range: 3 });
  expect(A.readAbility(world.spawn(), "bolt").range).toBe(3);
});

test("props that name nothing are refused, and leave no character", async () => {
  const { world } = await range({});
  expect(() => placeCharacter(world, { abilities: ["blot"] })).toThrow('no ability named "blot"');
  expect(() => placeCharacter(world, { weapons: "gun" as never })).toThrow(
    "CharacterSpawn.weapons needs a list",
  );
  expect(placeCharacter(world, { team: "red" }).get(W.TeamTrait)).toEqual({ name: "red" });
  expect(world.query(ControlledTrait).length).toBe(2);
});

test("options set the global cooldown, are checked, and leave views out of the welcome", () => {
  const world = createGameWorld(least({ globalCooldownSeconds: 0.25, views: { castBar: false } }));
  registerAbility(world, "shout", { kind: AbilityKind.Buff });
  const orc = world.spawn(at(0, 0, 0));
  A.grantAbilities(orc, ["shout"]);
  A.castAbility(orc, "shout");
  expect(readCooldown(orc, A.GLOBAL_COOLDOWN)?.seconds).toBe(0.25);
  expect(JSON.stringify(dumpWorld(world))).toContain('{"castsPerSecond":10,"globalCooldownSeconds":0.25}');
  expect(() => createGameWorld(least({ views: { bar: false } as never }))).toThrow(
    'abilities().views has no "bar"',
  );
  expect(() => createGameWorld(least({ castsPerSecond: 0 }))).toThrow("abilities().castsPerSecond needs");
});

test("a bad command changes nothing", async () => {
  const kit = { weapons: { gun: {} }, abilities: { bolt: {} } };
  const [one, other] = [await range(kit), await range(kit)];
  for (const { world } of [one, other]) dummy(world, 0, -5);
  const sent = [
    sendCommand(one.world, weapons.commands.fire, { weapon: "bazooka" }),
    sendCommand(one.world, weapons.commands.fire, { direction: [NaN, 0, 0] }),
    sendCommand(one.world, weapons.commands.fire, { direction: [0, 0, 0] }),
    sendCommand(one.world, weapons.commands.fire, { origin: [1e9, 0, 0] }),
    sendCommand(one.world, abilities.commands.cast, { ability: "meteor" }),
    sendCommand(one.world, abilities.commands.cast, { ability: "bolt", point: [1e9, 0, 0] }),
    sendCommand(one.world, abilities.commands.cast, {} as never),
  ];
  for (const { game } of [one, other]) game.step(5);
  expect((await Promise.all(sent)).map(({ ok }) => ok)).toEqual(sent.map(() => false));
  expect(hashWorld(one.world)).toBe(hashWorld(other.world));
});

test("the systems have their phases, sides and order", () => {
  const { entries } = createGameWorld(least()).get(SystemsTrait);
  const own = entries.filter(({ name }) => /^(abilities|weapons)\./.test(name));
  expect(own.map(({ phase, name, runsOn, character }) => [phase, name, runsOn, character])).toEqual([
    ["input", "abilities.approach", "both", false],
    ["rules", "abilities.cast", "both", true],
    ["rules", "weapons.flyProjectiles", "both", false],
    ["rules", "abilities.keepRefusals", "both", false],
  ]);
});

test("every function of a plugin that is off names the line to add", async () => {
  const world = createGameWorld([]);
  const it = world.spawn(at(0, 0, 0));
  const calls = {
    weapons: [
      () => registerWeapon(world, "gun", {}),
      () => W.grantWeapons(it, []),
      () => W.revokeWeapons(it, {}),
      () => W.listWeapons(it),
      () => W.readWeapon(it, "gun"),
      () => W.fireWeapon(it),
      () => W.secondsUntilReady(it),
    ],
    abilities: [
      () => registerAbility(world, "bolt", {}),
      () => A.grantAbilities(it, ["bolt"]),
      () => A.revokeAbilities(it, {}),
      () => A.listAbilities(it),
      () => A.readAbility(it, "bolt"),
      () => A.castAbility(it, "bolt"),
      () => A.checkCast(it, "bolt"),
      () => A.cancelCast(it),
      () => A.findTargets(it, 5),
    ],
  };
  const off = (name: string) => `${name} are off in this world: add ${name}() to plugins in src/game.ts`;
  for (const [name, list] of Object.entries(calls)) for (const call of list) expect(call).toThrow(off(name));
  const sent = await sendCommand(world, abilities.commands.cast, { ability: "bolt" });
  expect(sent).toEqual({ ok: false, reason: off("abilities") });
});
