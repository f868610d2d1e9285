import {
  actionsOf,
  DayClockTrait,
  definePlugin,
  InputTrait,
  isHeld,
  random,
  TransformTrait,
  VelocityTrait,
  wasPressed,
} from "stepwell";
import { characters } from "stepwell/characters";
import { createHeadlessGame, placeCharacter, sendInput } from "stepwell/testing";
import { expect, test } from "vitest";
import { worldOf } from "../store/worlds.ts";

test("core.move carries and turns an entity by its velocity", async () => {
  using game = await createHeadlessGame();
  const leaf = game.world.spawn(
    TransformTrait,
    VelocityTrait({ linear: [1, 2, 0], angular: [0, Math.PI, 0] }),
  );
  game.step(60);
  const { position, rotation } = leaf.get(TransformTrait);
  expect([position.x, position.y, rotation.y, rotation.w]).toEqual(
    [1, 2, 1, 0].map((value) => expect.closeTo(value, 4)),
  );
});

test("the day clock runs at its day's length, and wraps", async () => {
  using game = await createHeadlessGame({
    build: (world) => world.add(DayClockTrait({ hour: 23, daySeconds: 12 })),
  });
  game.step(60);
  expect(game.world.get(DayClockTrait).hour).toBeCloseTo(1, 9);
});

test("a move holds and is cut to length 1; a jump is one press; bad input changes nothing", () => {
  const world = worldOf([characters()]);
  const character = placeCharacter(world);
  sendInput(character, { move: [30, 40], jump: true, yaw: 1 });
  for (const bad of [
    { move: [NaN, 0] },
    { move: [1] },
    { move: [0, 0], yaw: "left" },
    { move: [0, 0], pitch: NaN },
    { jmup: true },
  ]) {
    expect(() => sendInput(character, bad)).toThrow(/move|yaw|pitch|jmup/);
  }
  const inputs = [1, 2].map(() => (world.step(), character.get(InputTrait)));
  const steer = { x: expect.closeTo(0.6, 6), y: 0, z: expect.closeTo(0.8, 6) };
  expect(inputs).toMatchObject([
    { steer, yaw: 1, jump: true },
    { steer, yaw: 1, jump: false },
  ]);
  expect(() => sendInput(world.spawn(), { jump: true })).toThrow("needs a player's character");
});

test("a plugin's action is pressed once for each press, however brief, and held until released", () => {
  const dash = definePlugin({ name: "dash", actions: { go: { keys: ["ShiftLeft"] }, brake: {} } });
  const { go, brake } = dash.actions;
  const world = worldOf([characters(), dash]);
  const character = placeCharacter(world);
  const after = (input) => {
    sendInput(character, input);
    world.step();
    return [wasPressed(character, go), isHeld(character, go), isHeld(character, brake)].map(Number).join("");
  };
  const inputs = [
    { hold: [go] },
    { hold: [go] },
    { release: [go], press: [brake] },
    { hold: [go], release: [go] },
    {},
  ];
  expect(inputs.map(after)).toEqual(["110", "010", "001", "110", "000"]);
  expect(actionsOf(world)).toContainEqual({ name: "dash.go", keys: ["ShiftLeft"] });
  expect(() => isHeld(placeCharacter(worldOf([characters()])), go)).toThrow("dash is off in this world");
});

test("each character draws her own random numbers", () => {
  const [one, other] = [worldOf([characters()]), worldOf([characters()])].map((world) => [
    placeCharacter(world),
    placeCharacter(world),
  ]);
  const first = [random(one[0]), random(one[0]), random(one[1])];
  expect([random(other[1]), random(other[0]), random(other[0])]).toEqual([first[2], first[0], first[1]]);
  expect(new Set(first).size).toBe(3);
});
