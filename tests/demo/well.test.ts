import { findPath, sendCommand, sendInput } from "stepwell";
import { behaviours, creditWallet, dealDamage, HealthTrait, readWallet } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { addItem, countItem, inventory } from "stepwell/inventory";
import { ConversationTrait, npcs } from "stepwell/npcs";
import { TrackMoverTrait } from "stepwell/tracks";
import { expect, test } from "vitest";
import { dash, StaminaTrait } from "../../web-demo/src/behaviours/dash.plugin.ts";
import { steer } from "../../web-demo/src/bot.ts";
import { GATES, LAMP, ROOF } from "../../web-demo/src/maps/layout.ts";
import { spawnShade } from "../../web-demo/src/monsters/shades.plugin.ts";
import { enterWell, named, placeOf } from "./well.ts";

test("the stairs lead from each gate to the lamp, and a click walks her down them and up again", async () => {
  const { world, her, until } = await enterWell();
  for (const gate of GATES)
    expect(findPath(world, gate, LAMP, { radius: 0.45, height: 3 }).status).toBe("complete");
  for (const [x, y, z] of [
    [0, -6, 4],
    [10, 0, 20],
  ]) {
    void sendCommand(world, characters.commands.walk, { point: [x, y, z] });
    until(30, () => Math.hypot(placeOf(her).x - x, placeOf(her).y - y, placeOf(her).z - z) < 0.3);
  }
});

test("the lift takes her to the roof, and the carpet through its coins to the south steps", async () => {
  const { world, her, standAt, answer, step, until } = await enterWell();
  const lift = named(world, "lift");
  until(10, () => placeOf(lift).y < 0.11);
  standAt([11.5, 0.3, -16.6]);
  until(10, () => placeOf(her).y > ROOF - 0.02);
  until(10, () => steer(her, 1, -16.6));
  expect(placeOf(her).y).toBeCloseTo(ROOF, 1);

  const boarding = sendCommand(world, behaviours.commands.interact, { target: named(world, "dock") });
  expect(await answer(boarding)).toEqual({ ok: true });
  until(1, () => her.has(TrackMoverTrait));
  until(40, () => !her.has(TrackMoverTrait));
  step(60);
  expect(placeOf(her)).toMatchObject({ y: expect.closeTo(0, 1), z: expect.closeTo(18, -0.6) });
  expect(readWallet(her)).toBeGreaterThan(10);
});

test("the deck carries her round, and she pushes a crate", async () => {
  const { world, her, standAt, step } = await enterWell();
  standAt([2, LAMP[1], 0]);
  step(300);
  expect([placeOf(her).x, placeOf(her).z]).toEqual([expect.closeTo(0, 0), expect.closeTo(-2, 0)]);

  standAt([-7.8, 0, 16.6]);
  sendInput(her, { move: [0, 1] });
  step(45);
  expect(placeOf(named(world, "crate at -7.8, 0.5, 18")).z).toBeGreaterThan(19);
});

test("a dash spends stamina, which a second wind gives back once in a while", async () => {
  const { world, her, answer, step } = await enterWell();
  const secondWind = () => answer(sendCommand(world, dash.commands.secondWind, {}));
  expect(await secondWind()).toEqual({ ok: false, reason: "You are not tired." });
  sendInput(her, { move: [-1, 0], press: [dash.actions.dash] });
  step(12);
  expect(placeOf(her).x).toBeCloseTo(-4.4, 1);
  expect(her.get(StaminaTrait)!.current).toBeLessThan(90);
  expect([await secondWind(), her.get(StaminaTrait)!.current]).toEqual([{ ok: true }, 120]);
  expect(await secondWind()).toEqual({ ok: false, reason: "It is too soon." });
});

test("Mira sells what she can pay for, and a blessing and a ring each add to her blows", async () => {
  const { world, her, standAt, answer, step } = await enterWell();
  async function choose(text: string) {
    const { turn, choices } = her.get(ConversationTrait)!;
    const choice = choices.findIndex((offered) => offered.text.includes(text));
    step(20);
    expect(await answer(sendCommand(world, npcs.commands.choose, { turn, choice }))).toEqual({ ok: true });
  }
  creditWallet(her, 40);
  standAt([2.5, 0, 16.8]);
  await answer(sendCommand(world, behaviours.commands.interact, { target: named(world, "Mira") }));
  for (const text of ["sell", "mango", "blessing"]) await choose(text);
  expect([readWallet(her), countItem(her, "mango")]).toEqual([2, 3]);
  expect(her.get(ConversationTrait)!.choices).toMatchObject([{ text: "That is all." }]);

  const asura = spawnShade(world, "asura", GATES[0]);
  expect(dealDamage(asura, { amount: 100, source: her })).toBe(110);
  addItem(her, "ring");
  await answer(sendCommand(world, inventory.commands.equip, { item: "ring" }));
  expect(dealDamage(asura, { amount: 100, source: her })).toBe(132);
});

test("a ghoul hunts her down and bites", async () => {
  const { world, her, until } = await enterWell();
  spawnShade(world, "ghoul", GATES[1]);
  until(20, () => her.get(HealthTrait)!.current < 100);
});
