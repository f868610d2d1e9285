import { sendCommand } from "stepwell";
import { behaviours, dealDamage, HealthTrait, PickupTrait, revive } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import {
  addScore,
  defineLevels,
  isLevelUnlocked,
  loseRound,
  ProgressTrait,
  readRound,
  readyRound,
  RoundEndedEvent,
  rounds,
  RoundTrait,
  startRound,
  winRound,
} from "stepwell/rounds";
import { createHeadlessGame, createTestRoom, placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { answer, at, build, heard, join, refused } from "./games.ts";

const { start, restart, chooseLevel } = rounds.commands;
const levels = defineLevels([{ name: "meadow", target: 2 }, { name: "cave", seconds: 1 }, { name: "peak" }]);

async function arena(options: Parameters<typeof rounds>[0]) {
  const game = await createHeadlessGame({ plugins: [characters(), behaviours(), rounds(options)], build });
  return Object.assign(game, { her: placeCharacter(game.world, { position: [0, 0, 0] }) });
}

test("a round is ready until it starts, and its target wins it once", async () => {
  using game = await arena({ target: 3, seconds: 10 });
  const { world } = game;
  const ends = heard(world, RoundEndedEvent);
  addScore(world, 5);
  expect(readRound(world)).toMatchObject({ state: "ready", score: 0, target: 3, secondsLeft: 10 });
  expect(await answer(game, sendCommand(world, restart, {}))).toMatchObject({ ok: false });
  expect(await answer(game, sendCommand(world, start, {}))).toEqual({ ok: true });
  game.step(30);
  addScore(world, 2);
  addScore(world);
  addScore(world);
  expect(loseRound(world)).toBe(false);
  game.step(700);
  expect(readRound(world)).toMatchObject({
    state: "won",
    reason: "target",
    score: 3,
    elapsedSeconds: 0.5,
    secondsLeft: 9.5,
  });
  expect(ends.map(({ value }) => value)).toEqual([
    { won: true, reason: "target", level: "", score: 3, seconds: 0.5 },
  ]);
  await answer(game, sendCommand(world, restart, {}));
  expect(readRound(world)).toMatchObject({
    state: "playing",
    reason: "",
    score: 0,
    number: 2,
    elapsedSeconds: 0,
  });
});

test.each([
  [{ seconds: 1.4 }, "won"],
  [{ seconds: 1.4, target: 1 }, "lost"],
  [{ seconds: 1.4, timeUp: "lose" }, "lost"],
] as const)("with %o the clock ends it as %s, on its tick", async (options, state) => {
  using game = await arena(options);
  startRound(game.world);
  game.step(83);
  expect(readRound(game.world).state).toBe("playing");
  game.step();
  expect(readRound(game.world)).toMatchObject({ state, reason: "time", elapsedSeconds: 1.4, secondsLeft: 0 });
});

test("it can start by itself, score pickups, and be lost when every player is down", async () => {
  using game = await arena({ autoStart: true, currency: "gems", loseWhenAllDown: true });
  game.world.spawn(at(0, 0, 0), PickupTrait({ currency: "gems", amount: 4 }));
  game.world.spawn(at(0, 0, 0), PickupTrait({ amount: 9 }));
  game.her.add(HealthTrait);
  game.step(2);
  expect(readRound(game.world)).toMatchObject({
    state: "playing",
    score: 4,
    target: undefined,
    secondsLeft: undefined,
  });
  dealDamage(game.her, { amount: 500 });
  game.step();
  expect(readRound(game.world)).toMatchObject({ state: "lost", reason: "downed" });
});

test("players who lost can be stood up as the next round starts, and lose it only if they are not", async () => {
  using game = await arena({ loseWhenAllDown: true });
  game.her.add(HealthTrait);
  dealDamage(game.her, { amount: 500 });
  await answer(game, sendCommand(game.world, rounds.commands.start, {}));
  game.step(2);
  expect(readRound(game.world)).toMatchObject({ state: "lost", number: 1 });

  await answer(game, sendCommand(game.world, rounds.commands.start, {}));
  revive(game.her);
  game.step(5);
  expect(readRound(game.world)).toMatchObject({ state: "playing", number: 2 });
});

test("a win unlocks the next level by name, and a restored player may choose it", async () => {
  using game = await arena({ levels });
  const { world, her } = game;
  expect(await answer(game, sendCommand(world, chooseLevel, { level: "cave" }))).toEqual(
    refused('the level "cave" is locked: win the one before it first'),
  );
  startRound(world);
  winRound(world, "boss");
  expect(her.get(ProgressTrait)).toEqual({ unlocked: ["meadow", "cave"], won: ["meadow"] });
  await answer(game, sendCommand(world, start, {}));
  expect(readRound(world)).toMatchObject({ state: "playing", level: "cave", secondsLeft: 1 });
  expect(() => readyRound(world, "moon")).toThrow('no level is named "moon": choose from meadow, cave, peak');

  using later = await arena({ levels });
  later.her.add(ProgressTrait(her.get(ProgressTrait)));
  expect(levels.map(({ name }) => isLevelUnlocked(later.her, name))).toEqual([true, true, false]);
  await answer(later, sendCommand(later.world, chooseLevel, { level: "cave" }));
  expect(readRound(later.world)).toMatchObject({ state: "ready", level: "cave" });
});

test("in a room one player starts it for all, none can wipe it, and a page decides nothing", async () => {
  using room = await createTestRoom({ plugins: [characters(), rounds({ seconds: 3, target: 5 })], build });
  const [one, other] = join(room, 2);
  const ends = heard(other.world, RoundEndedEvent);
  expect(await answer(room, sendCommand(one.world, start, {}), 30)).toEqual({ ok: true });
  const playing = room.world.get(RoundTrait);
  addScore(other.world, 9);
  expect(winRound(other.world)).toBe(false);
  for (const command of [start, restart]) {
    const sent = sendCommand(other.world, command as typeof start, {});
    expect(await answer(room, sent, 30)).toEqual(refused("a round is in play: wait for it to end"));
  }
  expect([room.world.get(RoundTrait), other.world.get(RoundTrait)]).toEqual([playing, playing]);
  room.step(playing!.startedAt + 179 - room.world.tick);
  expect(readRound(other.world)).toMatchObject({ state: "playing", secondsLeft: 0 });
  room.step(30);
  expect(ends.map(({ value }) => value.reason)).toEqual(["time"]);
  expect(readRound(other.world)).toEqual(readRound(room.world));
  expect([one.stats.replays, other.stats.replays]).toEqual([0, 0]);
});
