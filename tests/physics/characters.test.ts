import {
  castRay,
  type Entity,
  onEvent,
  spawnCollider,
  TransformTrait,
  TriggerEnterEvent,
  TriggerExitEvent,
  type World,
} from "stepwell";
import { characters, moveAndSlide } from "stepwell/characters";
import { createHeadlessGame, placeCharacter, sendInput } from "stepwell/testing";
import { spawnTrack, TrackMoverTrait, tracks } from "stepwell/tracks";
import { expect, test } from "vitest";

const build = (world: World) =>
  void spawnCollider(world, { shape: { kind: "box", size: [400, 1, 400] }, position: [0, -0.5, 0] });
const spawnSheet = (world: World, x: number, trigger: boolean) =>
  spawnCollider(world, { shape: { kind: "box", size: [0.1, 4, 4] }, position: [x, 2, 0], trigger });

function listen(world: World, her: Entity): string[] {
  const heard: string[] = [];
  for (const [name, event] of Object.entries({ enter: TriggerEnterEvent, exit: TriggerExitEvent })) {
    onEvent(world, event, ({ entity, value }) =>
      heard.push(`${value.visitor === her ? "she" : "another"} ${name}s ${entity.id}`),
    );
  }
  return heard;
}

test.each([
  ["running", (her: Entity) => sendInput(her, { move: [1, 0] })],
  ["moveAndSlide", (her: Entity) => moveAndSlide(her, [1, 0, 0])],
  ["moveAndSlide, five times as fast", (her: Entity) => moveAndSlide(her, [5, 0, 0])],
])(
  "C5: at 60 m/s by %s, a thin trigger is entered and left once, and a thin wall stops her",
  async (_, dash) => {
    using game = await createHeadlessGame({ plugins: [characters({ speed: 60 })], build });
    const [first, second] = [3.5, 7.1].map((x) => spawnSheet(game.world, x, true).id);
    spawnSheet(game.world, 12.5, false);
    const her = placeCharacter(game.world, { position: [0, 0, 0] });
    const heard = listen(game.world, her);
    game.step(2);
    for (let tick = 0; tick < 30; tick++) {
      dash(her);
      game.step();
    }
    expect(heard).toEqual([
      `she enters ${first}`,
      `she exits ${first}`,
      `she enters ${second}`,
      `she exits ${second}`,
    ]);
    expect(her.get(TransformTrait).position.x).toBeCloseTo(12.1, 1);
  },
);

test("C5: destroying a trigger that she stands in gives one exit, and a teleport past one gives nothing", async () => {
  using game = await createHeadlessGame({ plugins: [characters()], build });
  const her = placeCharacter(game.world, { position: [0, 0, 0] });
  const heard = listen(game.world, her);
  const trigger = spawnSheet(game.world, 0, true);
  spawnSheet(game.world, 0.8, true);
  game.step(10);
  trigger.destroy();
  game.step(10);
  her.set(TransformTrait, { position: [1.6, 0, 0] });
  game.step(10);
  expect(heard).toEqual([`she enters ${trigger.id}`, `she exits ${trigger.id}`]);
});

test("a ray hits a character where she is now, but passes out of the one that it starts in", async () => {
  using game = await createHeadlessGame({ plugins: [characters()], build });
  const [shooter, target] = [0, 5].map((x) => placeCharacter(game.world, { position: [x, 0, 0] }));
  const shoot = () => castRay(game.world, { origin: [0, 1, 0], direction: [1, 0, 0] });
  expect(shoot()?.entity).toBe(target);
  target.set(TransformTrait, { position: [9, 0, 0] });
  expect(shoot()?.distance).toBeCloseTo(8.65, 3);
  target.destroy();
  expect(shoot()).toBeUndefined();
  expect(castRay(game.world, { origin: [0, 5, 0], direction: [0, -1, 0] })?.entity).toBe(shooter);
});

test.each([0, 30])(
  "a thrown ball stops at a character, among %i sleeping crates, and not where she once stood",
  async (crates) => {
    using game = await createHeadlessGame({ plugins: [characters()], build });
    const her = placeCharacter(game.world, { position: [10, 0, 0] });
    for (let index = 0; index < crates; index++) {
      spawnCollider(game.world, {
        shape: { kind: "box", size: [1, 1, 1] },
        body: "dynamic",
        position: [2 * index, 0.5, 30],
      });
    }
    function throwBall(): number {
      const velocity = { linear: [20, 0, 0] };
      const ball = spawnCollider(game.world, {
        shape: { kind: "sphere", radius: 0.3 },
        body: "dynamic",
        gravityScale: 0,
        position: [0, 1, 0],
        velocity,
      });
      game.step(60);
      const { x } = ball.get(TransformTrait).position;
      ball.destroy();
      return x;
    }
    game.step(120);
    expect(throwBall()).toBeLessThan(9.4);
    her.set(TransformTrait, { position: [10, 0, 9] });
    expect(throwBall()).toBeCloseTo(20, 1);
  },
);

test("a character on a track steers it and does not walk, until she is taken off", async () => {
  using game = await createHeadlessGame({ plugins: [characters(), tracks()], build });
  const track = spawnTrack(game.world, {
    points: [
      [0, 5, 0],
      [0, 5, -100],
    ],
  });
  const her = placeCharacter(game.world, { position: [0, 0, 0] });
  her.add(TrackMoverTrait({ track, speed: 10 }));
  sendInput(her, { move: [-1, 0] });
  game.step(60);
  expect(her.get(TransformTrait).position).toEqual({ x: -2, y: 5, z: expect.closeTo(-10) });
  her.remove(TrackMoverTrait);
  game.step(60);
  expect(her.get(TransformTrait).position).toMatchObject({
    x: expect.closeTo(-7, 1),
    y: expect.closeTo(0, 1),
  });
});
