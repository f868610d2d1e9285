import {
  attach,
  castRay,
  definePlugin,
  onEvent,
  spawnCollider,
  TransformTrait,
  TriggerEnterEvent,
  TriggerExitEvent,
  VelocityTrait,
  wasPressed,
} from "stepwell";
import { CharacterTrait, moveAndSlide, moveCharacter, RidingTrait } from "stepwell/characters";
import { placeCharacter, sendInput } from "stepwell/testing";
import { expect, test } from "vitest";
import { block, headingOf, placeOf, yard } from "./yard.ts";

test("C4: she stays on a lift that rises, rests and descends", async () => {
  const game = await yard();
  const lift = block(game.world, [0, 1, 0], [6, 0.4, 6], { body: "kinematic" });
  const her = placeCharacter(game.world, { position: [0, 1.2, 0] });
  for (const pace of [0, 1]) {
    for (const rise of [3, 0, -3]) {
      lift.set(VelocityTrait, { linear: [0, rise, 0] });
      for (let tick = 0; tick < 60; tick++) {
        const angle = (tick * Math.PI) / 30;
        sendInput(her, { move: [pace * Math.cos(angle), pace * Math.sin(angle)] });
        game.step();
        expect(her.get(CharacterTrait).grounded).toBe(true);
        expect(placeOf(her).y - placeOf(lift).y).toBeCloseTo(0.2, 4);
      }
    }
  }
  expect(her.get(RidingTrait).base).toBe(lift);
});

test("a deck carries and turns her, whether its velocity or its transform moves it", async () => {
  const game = await yard();
  const deck = block(game.world, [0, 1, 0], [8, 0.4, 8], { body: "kinematic" });
  const her = placeCharacter(game.world, { position: [2, 1.2, 0] });
  game.step();
  deck.set(VelocityTrait, { linear: [4, 0, 0], angular: [0, Math.PI / 6, 0] });
  game.step(180);
  expect(placeOf(her)).toEqual({
    x: expect.closeTo(12, 3),
    y: expect.closeTo(1.2, 4),
    z: expect.closeTo(-2, 3),
  });
  expect(headingOf(her)).toBeCloseTo(Math.PI / 2, 3);

  deck.set(VelocityTrait, { linear: [0, 0, 0], angular: [0, 0, 0] });
  for (let tick = 1; tick <= 60; tick++) {
    deck.set(TransformTrait, { position: [12, 1, tick / 20] });
    sendInput(her, { jump: tick === 10 });
    game.step();
  }
  expect(placeOf(her).z).toBeCloseTo(1, 3);

  deck.destroy();
  game.step(60);
  expect([placeOf(her).y, her.get(RidingTrait).base]).toEqual([0, undefined]);
});

test("setting her transform teleports her, off a deck and through a wall", async () => {
  const game = await yard();
  block(game.world, [0, 0.5, 0], [4, 1, 4], { body: "kinematic", velocity: { linear: [0, 0, 2] } });
  block(game.world, [5, 2, 0], [1, 4, 40]);
  const her = placeCharacter(game.world, { position: [0, 1, 0] });
  game.step(10);
  her.set(TransformTrait, { position: [10, 0, 0] });
  game.step(10);
  expect(placeOf(her)).toEqual({ x: 10, y: 0, z: 0 });
});

test("an upward velocity launches her", async () => {
  const game = await yard();
  const her = placeCharacter(game.world);
  game.step();
  her.set(VelocityTrait, { linear: [0, 10, 0] });
  game.step(30);
  expect(placeOf(her).y).toBeCloseTo(2.5, 3);
});

test("C5: a predicted dash at 60 m/s sets off a thin trigger once, and a thin wall stops it", async () => {
  const obstacles = new Set();
  const dash = definePlugin({
    name: "dash",
    actions: { dash: { keys: ["ShiftLeft"] } },
    systems: {
      motion: {
        lunge: {
          character: true,
          system({ world }) {
            for (const her of world.query(CharacterTrait)) {
              if (wasPressed(her, dash.actions.dash)) obstacles.add(moveAndSlide(her, [1, 0, 0]).obstacle);
            }
          },
        },
      },
    },
  });
  const game = await yard({}, dash);
  block(game.world, [2.5, 1, 0], [0.1, 2, 4], { trigger: true });
  const wall = block(game.world, [5.55, 2, 0], [0.1, 4, 4]);
  const crossings: string[] = [];
  onEvent(game.world, TriggerEnterEvent, () => crossings.push("enter"));
  onEvent(game.world, TriggerExitEvent, () => crossings.push("exit"));
  const her = placeCharacter(game.world);
  for (let tick = 0; tick < 10; tick++) {
    sendInput(her, { press: [dash.actions.dash] });
    game.step();
  }
  expect(placeOf(her).x).toBeCloseTo(5.15, 4);
  expect(crossings).toEqual(["enter", "exit"]);
  expect([...obstacles]).toEqual([undefined, wall]);
});

test("moveAndSlide acts at once and reports what it met", async () => {
  const game = await yard();
  const wall = block(game.world, [2.5, 2, 0], [1, 4, 40]);
  const her = placeCharacter(game.world);
  game.step();
  expect(moveAndSlide(her, { x: 4, y: 0, z: 3 })).toEqual({
    displacement: { x: expect.closeTo(1.65, 5), y: 0, z: expect.closeTo(3, 5) },
    normal: { x: -1, y: expect.closeTo(0), z: expect.closeTo(0) },
    grounded: true,
    obstacle: wall,
  });
  expect(castRay(game.world, { origin: [1.65, 5, 3], direction: [0, -1, 0] })?.entity).toBe(her);
});

test("moveCharacter takes the place of her own move", async () => {
  const knock = definePlugin({
    name: "knock",
    systems: {
      rules: {
        back({ world, tick }) {
          if (tick <= 30)
            moveCharacter(world.queryFirst(CharacterTrait)!, { velocity: [0, 8], jump: tick === 10 });
        },
      },
    },
  });
  const game = await yard({}, knock);
  const her = placeCharacter(game.world);
  sendInput(her, { move: [1, 0] });
  game.step(30);
  expect(placeOf(her)).toEqual({ x: 0, y: expect.closeTo(1.225, 4), z: expect.closeTo(4, 4) });
  game.step(12);
  expect(placeOf(her).x).toBeCloseTo(1, 4);
});

test("C6: a wall spawned 0.4 ahead of her in the rules phase stops her", async () => {
  const mason = definePlugin({
    name: "mason",
    systems: {
      rules: {
        build({ world, tick }) {
          if (tick === 13)
            block(world, [placeOf(world.queryFirst(CharacterTrait)!).x + 0.45, 2, 0], [0.1, 4, 4]);
        },
      },
    },
  });
  const game = await yard({}, mason);
  const her = placeCharacter(game.world);
  sendInput(her, { move: [1, 0] });
  game.step(13);
  expect(placeOf(her).x).toBeCloseTo(1.05, 4);
  game.step(30);
  expect(placeOf(her).x).toBeCloseTo(1.05, 4);
});

test.each([0.3, 0.6, 1])(
  "C8: she pushes two touching crates %f m wide while a third spawns against her",
  async (side) => {
    const game = await yard();
    const crate = { body: "dynamic", mass: 10 } as const;
    const half = { kind: "box", size: [side, side, side / 2] } as const;
    const parts = [-1, 1].map((way) => ({ shape: half, position: [0, 0, (way * side) / 4] }));
    const crates = [
      block(game.world, [2, side / 2, 0], [side, side, side], crate),
      spawnCollider(game.world, {
        ...crate,
        shape: { kind: "compound", parts },
        position: [2 + side, side / 2, 0],
      }),
    ];
    const her = placeCharacter(game.world);
    sendInput(her, { move: [1, 0] });
    game.step(25);
    const third = block(game.world, [placeOf(her).x, side / 2, 0.33 + side / 2], [side, side, side], crate);
    game.step(10);
    const starts = [her, ...crates].map((one) => placeOf(one).x);
    for (let tick = 0; tick < 30; tick++) {
      game.step();
      for (const one of [...crates, third]) {
        const { x, y, z } = one.get(VelocityTrait).linear;
        expect(Math.hypot(x, y, z)).toBeLessThan(6);
      }
    }
    [her, ...crates].forEach((one, index) =>
      expect((placeOf(one).x - starts[index]) * 2).toBeGreaterThan(4.25),
    );
    expect(placeOf(her).y).toBe(0);
  },
);

test("a crate too heavy to push stops her, and she can stand on it", async () => {
  const game = await yard();
  const crate = block(game.world, [2, 0.5, 0], [1, 1, 1], { body: "dynamic", mass: 1000 });
  const her = placeCharacter(game.world);
  sendInput(her, { move: [1, 0] });
  game.step(120);
  expect(placeOf(crate).x).toBeCloseTo(2, 1);
  expect(placeOf(her).x).toBeCloseTo(1.15, 1);
  her.set(TransformTrait, { position: [2, 1.5, 0] });
  sendInput(her, { move: [0, 0] });
  game.step(180);
  expect(her.get(RidingTrait).base).toBe(crate);
  expect(placeOf(her).y).toBeCloseTo(1, 1);
});

test("a crate that lands on her head leaves her on her lift", async () => {
  const game = await yard();
  const lift = block(game.world, [0, 1, 0], [6, 0.4, 6], {
    body: "kinematic",
    velocity: { linear: [0, 1, 0] },
  });
  const her = placeCharacter(game.world, { position: [0, 1.25, 0] });
  block(game.world, [0, 5, 0], [1, 1, 1], { body: "dynamic", mass: 50 });
  game.step(10);
  for (let tick = 0; tick < 120; tick++) {
    game.step();
    expect(placeOf(her).y - placeOf(lift).y).toBeCloseTo(0.2, 3);
  }
});

test("layers decide which walls and which characters stop her", async () => {
  const game = await yard();
  block(game.world, [6.5, 2, 0], [1, 4, 40], { layers: 4 });
  const solid = { collidesWith: 0xffffffff };
  const ends = [{}, solid, { collidesWith: 1 }].map((props, lane) => {
    placeCharacter(game.world, { ...props, position: [3, 0, 3 * lane] });
    const her = placeCharacter(game.world, { ...props, position: [0, 0, 3 * lane] });
    sendInput(her, { move: [1, 0] });
    return her;
  });
  game.step(120);
  expect(ends.map((her) => placeOf(her).x)).toEqual([5.65, 2.3, 10].map((x) => expect.closeTo(x, 4)));
});

test("a character rides another, who moves first and can still jump", async () => {
  const game = await yard({ collidesWith: 0xffffffff });
  const rider = placeCharacter(game.world, { position: [0, 2, 0] });
  const bearer = placeCharacter(game.world);
  game.step(20);
  sendInput(bearer, { move: [1, 0], jump: true });
  let highest = 0;
  for (let tick = 0; tick < 60; tick++) {
    game.step();
    const { x, y } = placeOf(bearer);
    highest = Math.max(highest, y);
    expect(placeOf(rider)).toEqual({
      x: expect.closeTo(x, 4),
      y: expect.closeTo(y + 1.8, 4),
      z: expect.closeTo(0, 4),
    });
  }
  expect(highest).toBeCloseTo(1.225, 3);
  expect(rider.get(RidingTrait).base).toBe(bearer);
});

test("an attached character neither walks nor falls", async () => {
  const game = await yard();
  const her = placeCharacter(game.world);
  attach(her, game.world.spawn(TransformTrait({ position: [0, 5, 0] })));
  sendInput(her, { move: [1, 0] });
  game.step(30);
  expect(placeOf(her)).toEqual({ x: 0, y: 5, z: 0 });
});
