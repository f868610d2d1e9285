import { createGameWorld, onEvent, sendCommand, TransformTrait } from "stepwell";
import {
  characters,
  spawnCharacter,
  stopWalking,
  WalkEndEvent,
  WalkingTrait,
  walkTo,
} from "stepwell/characters";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { build, gap, plugins, positionOf } from "./level.ts";

const { walk, stop } = characters.commands;

test("a walk command takes her through the door, and a stop command stops her", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const { world } = game;
  const her = placeCharacter(world, { position: [-4, 0, -2] });
  const outcomes: string[] = [];
  onEvent(world, WalkEndEvent, ({ value }) => outcomes.push(value.outcome));

  const sent = sendCommand(world, walk, { point: [-4, 0, 2] });
  game.step();
  expect(await sent).toEqual({ ok: true });
  expect(her.get(WalkingTrait)).toMatchObject({ goal: { x: -4, y: 0, z: 2 }, complete: true, next: 1 });
  game.step(150);
  expect(gap(positionOf(her), [-4, 0, 2])).toBeLessThan(0.02);

  void sendCommand(world, walk, { point: [-4, 0, 30] });
  game.step(60);
  void sendCommand(world, stop, {});
  game.step(60);
  expect(gap(positionOf(her), [-4, 0, 7])).toBeLessThan(0.02);
  expect(outcomes).toEqual(["arrived", "cancelled"]);
});

test("of a walk and a stop on one tick, the later one counts", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const her = placeCharacter(game.world, { position: [0, 0, 5] });
  void sendCommand(game.world, stop, {});
  void sendCommand(game.world, walk, { point: [0, 0, 30] });
  game.step();
  expect(her.has(WalkingTrait)).toBe(true);
  void sendCommand(game.world, walk, { point: [0, 0, 20] });
  void sendCommand(game.world, stop, {});
  game.step();
  expect(her.has(WalkingTrait)).toBe(false);
});

test("a walk that cannot begin is refused with the reason", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const her = placeCharacter(game.world, { position: [0, 0, 5] });
  const refusal = (point: number[]) => {
    const sent = sendCommand(game.world, walk, { point });
    game.step();
    return sent;
  };
  expect(await refusal([900, 0, 5])).toEqual({ ok: false, reason: expect.stringContaining("900 m away") });
  her.set(TransformTrait, { position: [0, 40, 5] });
  expect(await refusal([0, 0, 9])).toEqual({ ok: false, reason: expect.stringContaining("no ground") });
  expect(her.has(WalkingTrait)).toBe(false);
});

test("a game walks and stops a character that no player drives", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const guard = spawnCharacter(game.world, { position: [5, 0, -5] });
  expect(walkTo(guard, [5, 0, 5], { within: 2 })).toBe("complete");
  game.step(240);
  expect(gap(positionOf(guard), [5, 0, 5])).toBeCloseTo(1.95, 1);
  expect(walkTo(guard, [500, 0, 5])).toBe("partial");
  stopWalking(guard);
  expect(guard.has(WalkingTrait)).toBe(false);
  expect(() => walkTo(guard, [0, 0, 0], { within: -1 })).toThrow(/within is -1/);
  expect(() => walkTo(game.world.spawn(), [0, 0, 0])).toThrow(/characters\.character/);

  using bare = createGameWorld([]);
  expect(() => walkTo(bare.spawn(), [0, 0, 0])).toThrow(/add characters\(\) to plugins/);
});
