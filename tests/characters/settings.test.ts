import { castRay, createGameWorld, definePlugin, loadEngine, PhysicsTrait, TransformTrait } from "stepwell";
import {
  addSpawnPoint,
  addSpeedModifier,
  admitCharacter,
  CharacterPoseTrait,
  characters,
  CharacterTrait,
  moveAndSlide,
  moveCharacter,
  readSpeed,
  removeSpeedModifier,
  spawnCharacter,
} from "stepwell/characters";
import { placeCharacter, sendInput } from "stepwell/testing";
import { expect, test } from "vitest";
import { block, headingOf, placeOf, yard } from "./yard.ts";

await loadEngine();

test("she has the default settings, then the plugin's, then her own", async () => {
  const game = await yard({ speed: 3, jumpSpeed: 4 });
  expect(placeCharacter(game.world, { speed: 2 }).get(CharacterTrait)).toMatchObject({
    speed: 2,
    jumpSpeed: 4,
    radius: Math.fround(0.35),
    height: Math.fround(1.8),
    stepHeight: Math.fround(0.4),
    snapDistance: Math.fround(0.4),
    maxSlope: Math.fround(Math.PI / 4),
    acceleration: Infinity,
  });
});

test("a move holds and is cut to length 1, and a jump is one press, even on her first tick", async () => {
  const game = await yard();
  const her = placeCharacter(game.world);
  sendInput(her, { move: [3, 4], jump: true });
  game.step(21);
  expect(placeOf(her).y).toBeCloseTo(1.225, 4);
  expect(her.get(CharacterTrait).grounded).toBe(false);
  game.step(39);
  expect(placeOf(her)).toEqual({ x: expect.closeTo(3, 5), y: 0, z: expect.closeTo(4, 5) });
  expect(her.get(CharacterTrait).grounded).toBe(true);
});

test("settings change live, to 0 too", async () => {
  const game = await yard({ acceleration: 10 });
  const her = placeCharacter(game.world);
  const gain = () => {
    const from = placeOf(her).x;
    game.step();
    return (placeOf(her).x - from) * 60;
  };
  sendInput(her, { move: [1, 0] });
  game.step(11);
  expect(gain()).toBeCloseTo(2, 3);

  her.set(CharacterTrait, { acceleration: 0 });
  sendInput(her, { move: [0, 0] });
  expect(gain()).toBeCloseTo(2, 3);

  her.set(CharacterTrait, { acceleration: Infinity, speed: 0, jumpSpeed: 0, maxSlope: 0 });
  sendInput(her, { move: [1, 0], jump: true });
  expect(gain()).toBe(0);
  expect([placeOf(her).y, her.get(CharacterTrait).grounded]).toEqual([0, true]);

  her.set(CharacterTrait, { speed: 5, stepHeight: 0 });
  block(game.world, [3, 0.1, 0], [2, 0.2, 2]);
  game.step(60);
  expect(placeOf(her).y).toBe(0);
  expect(placeOf(her).x).toBeLessThan(2);
});

test("her capsule follows her size, and goes with her trait", async () => {
  const game = await yard();
  const her = placeCharacter(game.world);
  const top = () => castRay(game.world, { origin: [0, 5, 0], direction: [0, -1, 0] })!.point.y;
  expect(top()).toBeCloseTo(1.8, 3);
  her.set(CharacterTrait, { height: 1 });
  game.step();
  expect(top()).toBeCloseTo(1, 3);
  her.remove(CharacterTrait);
  game.step();
  expect(top()).toBeCloseTo(0, 3);
});

test.each([
  [{ radius: 0 }, /radius.*0\.01 to 100/],
  [{ radius: "wide" }, /radius/],
  [{ speed: -1 }, /speed.*0 to 1000/],
  [{ speed: Number.NaN }, /speed.*NaN/],
  [{ jumpSpeed: Infinity }, /jumpSpeed.*Infinity/],
  [{ maxSlope: 45 }, /maxSlope/],
  [{ height: 0.5 }, /height is 0.5.*radius of 0.35/],
  [{ facing: "north" }, /facing.*"movement"/],
  [{ layers: -1 }, /layers/],
])("%j is refused by name, as an option and as a prop", async (wrong, message) => {
  expect(() => createGameWorld([characters(wrong as never)])).toThrow(message);
  const game = await yard();
  expect(() => placeCharacter(game.world, wrong as never)).toThrow(message);
  expect(game.world.query(CharacterTrait)).toHaveLength(0);
  game.step();
});

test("other wrong arguments are refused by name", async () => {
  expect(() => createGameWorld([characters({ sped: 1 } as never)])).toThrow(/no option "sped".*speed/);
  expect(() => placeCharacter(createGameWorld([]))).toThrow(/add characters\(\) to plugins/);
  const { world } = await yard();
  expect(() => placeCharacter(world, { position: [0, Number.NaN, 0] })).toThrow(/position/);
  const her = placeCharacter(world);
  expect(() => moveAndSlide(her, [Number.NaN, 0, 0])).toThrow(/displacement/);
  expect(() => moveAndSlide(her, [1e9, 0, 0])).toThrow(/displacement.*1000/);
  expect(() => moveCharacter(her, { velocity: [1, 0, 0] })).toThrow(/velocity/);
  expect(() => moveAndSlide(world.spawn(), [1, 0, 0])).toThrow(/characters\.character/);
  expect(() => addSpeedModifier(her, { source: "mud", factor: -1 })).toThrow(/factor/);
  expect(() => addSpeedModifier(her, { source: "mud", factor: 1, seconds: Number.NaN })).toThrow(/seconds/);
});

test("an impossible live setting is named and undone, and the world steps on", async () => {
  const game = await yard();
  const [her, other] = [placeCharacter(game.world, { radius: 0.5 }), placeCharacter(game.world)];
  sendInput(other, { move: [1, 0] });
  her.set(CharacterTrait, { radius: -1, speed: 2 });
  expect(() => game.step()).toThrow(new RegExp(`entity ${her.id}'s CharacterTrait.radius`));
  expect(her.get(CharacterTrait)).toMatchObject({ radius: 0.5, speed: 2 });
  game.step(59);
  expect(placeOf(other).x).toBeCloseTo(5, 4);
});

test("speed modifiers multiply, replace their own source, and last exactly their ticks", async () => {
  const mud = definePlugin({
    name: "mud",
    systems: {
      rules: {
        soak({ world, tick }) {
          if (tick === 101)
            addSpeedModifier(world.queryFirst(CharacterTrait)!, { source: "mud", factor: 0, seconds: 1 });
        },
      },
    },
  });
  const game = await yard({}, mud);
  const her = placeCharacter(game.world);
  sendInput(her, { move: [1, 0] });
  addSpeedModifier(her, { source: "frost", factor: 0.1, seconds: 9 });
  addSpeedModifier(her, { source: "frost", factor: 0.5, seconds: 1.4 });
  addSpeedModifier(her, { source: "boots", factor: 1.2 });
  game.step(83);
  expect(readSpeed(her)).toBeCloseTo(3);
  game.step();
  expect(placeOf(her).x).toBeCloseTo(3 * 1.4, 4);
  expect(readSpeed(her)).toBeCloseTo(6);
  removeSpeedModifier(her, "boots");
  game.step(120);
  expect(placeOf(her).x).toBeCloseTo(3 * 1.4 + 5, 4);
});

test("she turns to where she walks, or faces her aim and strafes", async () => {
  const game = await yard();
  const [walker, shooter] = [placeCharacter(game.world), placeCharacter(game.world, { facing: "aim" })];
  for (const her of [walker, shooter]) sendInput(her, { move: [0, -1], yaw: Math.PI / 2, pitch: 0.25 });
  sendInput(walker, { move: [1, 0] });
  game.step(2);
  expect(headingOf(walker)).toBeCloseTo(-0.5, 2);
  game.step(10);
  expect(headingOf(walker)).toBeCloseTo(-Math.PI / 2);
  expect(headingOf(shooter)).toBeCloseTo(Math.PI / 2);
  expect(walker.get(CharacterPoseTrait)).toEqual({ strafe: 0, pitch: 0.25 });
  expect(shooter.get(CharacterPoseTrait)).toEqual({ strafe: expect.closeTo(1), pitch: 0.25 });
});

test("spawn points take turns, and each hook sees her base traits and the props", async () => {
  const seen: unknown[] = [];
  const greeter = definePlugin({
    name: "greeter",
    onCharacterSpawn: (_, her, props) => void seen.push([placeOf(her).x, her.has(CharacterTrait), props]),
  });
  const { world } = await yard({}, greeter);
  placeCharacter(world).destroy();
  addSpawnPoint(world, { position: [1, 0, 0], speed: 2 });
  addSpawnPoint(world, { position: [2, 0, 0] });
  expect(admitCharacter(world).get(CharacterTrait).speed).toBe(2);
  admitCharacter(world);
  placeCharacter(world, { height: 2 });
  spawnCharacter(world);
  expect(seen).toEqual([
    [0, true, {}],
    [1, true, { position: [1, 0, 0], speed: 2 }],
    [2, true, { position: [2, 0, 0] }],
    [1, true, { height: 2 }],
  ]);
});

test("a hook that throws leaves no character behind", async () => {
  const broken = definePlugin({
    name: "broken",
    onCharacterSpawn() {
      throw new Error("no room at the inn");
    },
  });
  const { world } = await yard({}, broken);
  expect(() => placeCharacter(world)).toThrow("no room at the inn");
  expect(world.query(CharacterTrait)).toHaveLength(0);
});

test("under the kill height a player goes back to her spawn, and any other character is destroyed", async () => {
  const game = await yard();
  game.world.set(PhysicsTrait, { killHeight: -10 });
  const [her, npc] = [placeCharacter(game.world, { position: [3, 0, 0] }), spawnCharacter(game.world)];
  for (const one of [her, npc]) one.set(TransformTrait, { position: [300, 0, 0] });
  game.step(70);
  expect(placeOf(her)).toEqual({ x: 3, y: 0, z: 0 });
  expect(npc.isAlive()).toBe(false);
});

test("characters walk again after a reset", async () => {
  const game = await yard();
  placeCharacter(game.world);
  game.step();
  game.world.reset();
  block(game.world, [0, -0.5, 0], [20, 1, 20]);
  const her = placeCharacter(game.world);
  sendInput(her, { move: [1, 0] });
  game.step(60);
  expect(placeOf(her)).toEqual({ x: expect.closeTo(5, 5), y: 0, z: 0 });
});
