import { sendCommand } from "stepwell";
import { dealDamage, DownedTrait, HealthTrait, makeInvulnerable, readWallet } from "stepwell/behaviours";
import { admitCharacter } from "stepwell/characters";
import { EquipmentTrait } from "stepwell/inventory";
import { isLevelUnlocked, readRound, rounds } from "stepwell/rounds";
import { expect, test } from "vitest";
import { KeeperTrait } from "../../web-demo/src/classes/keeper.plugin.ts";
import { everyShade } from "../../web-demo/src/monsters/shades.plugin.ts";
import { SiegeTrait } from "../../web-demo/src/rounds/siege.plugin.ts";
import { enterWell, named, playAs } from "./well.ts";

test("a bot wins the first night and is paid for it", async () => {
  const { world, her, until } = await enterWell();
  until(240, () => (playAs(world, her), ["won", "lost"].includes(readRound(world).state)));

  expect(readRound(world)).toMatchObject({ state: "won", level: "dusk", score: 3 });
  expect(her.get(KeeperTrait)!.banished).toBe(57);
  expect(readWallet(her)).toBeGreaterThanOrEqual(30);
  expect(her.get(EquipmentTrait)!.worn).toContainEqual({ slot: "hand", item: "ring" });
  expect([isLevelUnlocked(her, "moonrise"), isLevelUnlocked(her, "eclipse")]).toEqual([true, false]);
});

test("left alone, the wisps put out the lamp, and the next round lights it again", async () => {
  const { world, answer, step, until } = await enterWell();
  const lamp = named(world, "lamp");
  await answer(sendCommand(world, rounds.commands.start, {}));
  until(120, () => readRound(world).state !== "playing");
  step(2);
  expect(readRound(world)).toMatchObject({ state: "lost", reason: "lamp", score: 0 });
  expect([lamp.has(DownedTrait), world.query(everyShade).length]).toEqual([true, 0]);

  await answer(sendCommand(world, rounds.commands.start, {}));
  step(2);
  expect(readRound(world).state).toBe("playing");
  expect([lamp.get(HealthTrait)!.current, world.get(SiegeTrait)!.left]).toEqual([400, 10]);
});

test("the round is lost when the last keeper falls, and the next finds them all standing", async () => {
  const { world, her, answer, step } = await enterWell();
  const friend = admitCharacter(world);
  await answer(sendCommand(world, rounds.commands.start, {}));
  dealDamage(her, { amount: 1000 });
  step(2);
  expect(readRound(world).state).toBe("playing");
  dealDamage(friend, { amount: 1000 });
  step(2);
  expect(readRound(world)).toMatchObject({ state: "lost", reason: "downed" });

  await answer(sendCommand(world, rounds.commands.start, {}));
  step(2);
  expect([readRound(world).state, her.has(DownedTrait), friend.has(DownedTrait)]).toEqual([
    "playing",
    false,
    false,
  ]);
});

test("four keepers have four colours, and two and a half times the shades", async () => {
  const { world, her, answer, step, until } = await enterWell();
  const keepers = [her, admitCharacter(world), admitCharacter(world), admitCharacter(world)];
  expect(keepers.map((keeper) => keeper.get(KeeperTrait)!.seat)).toEqual([0, 1, 2, 3]);
  makeInvulnerable(named(world, "lamp"));
  await answer(sendCommand(world, rounds.commands.start, {}));
  until(30, () => world.query(everyShade).length === 25);
  step(120);
  expect(world.query(everyShade).length).toBe(25);
});
