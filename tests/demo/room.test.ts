import { type Entity, sendCommand, sendInput } from "stepwell";
import { readWallet } from "stepwell/behaviours";
import { BagTrait, EquipmentTrait } from "stepwell/inventory";
import { isLevelUnlocked, readRound, rounds } from "stepwell/rounds";
import { memoryStore } from "stepwell/saves";
import { createTestRoom } from "stepwell/testing";
import { expect, onTestFinished, test } from "vitest";
import { dash } from "../../web-demo/src/behaviours/dash.plugin.ts";
import { KeeperTrait } from "../../web-demo/src/classes/keeper.plugin.ts";
import { placeOf, playAs, scene } from "./well.ts";

async function openRoom(store = memoryStore()) {
  const room = await createTestRoom({ scene, seed: 1, authenticate: (name) => name, save: { store } });
  onTestFinished(() => room.destroy());
  return room;
}

const progressOf = (keeper: Entity) => ({
  banished: keeper.get(KeeperTrait)!.banished,
  coins: readWallet(keeper),
  bag: keeper.get(BagTrait)!.stacks,
  worn: keeper.get(EquipmentTrait)!.worn,
  mayGoOn: isLevelUnlocked(keeper, "moonrise"),
});

test("two bots win a night at 150 ms, and another room has what each of them won", async () => {
  const [store, names] = [memoryStore(), ["ada", "bea"]];
  const room = await openRoom(store);
  const pages = names.map((credentials) => room.join({ credentials, latencyMs: 75, jitterMs: 10 }));
  await room.stepAsync(90);
  void sendCommand(pages[0].world, rounds.commands.start, {});
  room.step(30);
  for (let tick = 0; tick < 240 * 60 && readRound(room.world).state === "playing"; tick++) {
    for (const page of pages) playAs(page.world, page.character);
    room.step(1);
  }
  await room.stepAsync(60);
  expect(pages.map((page) => readRound(page.world).state)).toEqual(["won", "won"]);
  const won = pages.map((page) => progressOf(room.characterOf(page)));
  expect(won.reduce((sum, { banished }) => sum + banished, 0)).toBe(86);
  room.close();
  await room.saves.closed;

  const next = await openRoom(store);
  const returned = names.map((credentials) => next.join({ credentials }));
  await next.stepAsync(60);
  expect(returned.map((page) => progressOf(page.character))).toEqual(won);
}, 300_000);

test("at 150 ms she dashes and jumps down the steps with no correction", async () => {
  const room = await openRoom();
  const page = room.join({ credentials: "ada", latencyMs: 75, jitterMs: 10 });
  await room.stepAsync(120);
  sendInput(page.character, { move: [-0.6, -0.8], press: [dash.actions.dash] });
  room.step(30);
  sendInput(page.character, { jump: true });
  room.step(50);
  sendInput(page.character, { move: [0, 0] });
  room.step(60);
  expect(placeOf(room.characterOf(page)).y).toBeLessThan(-2);
  expect(page.stats.corrections).toBe(0);
});
