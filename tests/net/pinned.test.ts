// The scene of sim-core/tests/suite/pinned, which runs natively and in two browsers too.
import { hashWorld, sendInput, spawnCollider, TransformTrait } from "stepwell";
import { behaviours, ChaseTrait } from "stepwell/behaviours";
import { characters, placeCharacter } from "stepwell/characters";
import { createHeadlessGame } from "stepwell/testing";
import { spawnTrack, TrackMoverTrait, tracks } from "stepwell/tracks";
import { expect, test } from "vitest";
import pinned from "../../sim-core/tests/suite/pinned/pinned.json" with { type: "json" };
import { positionOf } from "./arena.ts";

const upTo = (length: number) => Array.from({ length }, (_, index) => index);

test("characters, bodies on a mesh, chasers and tracks end on the pinned hash", async () => {
  using game = await createHeadlessGame({ plugins: [characters(), behaviours(), tracks()], seed: 7 });
  const { world } = game;
  const positions = upTo(17 * 17).flatMap((at) => {
    const row = Math.floor(at / 17);
    return [(at % 17) * 3 - 24, ((at * 7 + row * 3) % 5) / 8, row * 3 - 24];
  });
  const indices = upTo(16 * 16)
    .map((cell) => Math.floor(cell / 16) * 17 + (cell % 16))
    .flatMap((a) => [a, a + 17, a + 1, a + 1, a + 17, a + 18]);
  spawnCollider(world, { shape: { kind: "mesh", positions, indices } });
  spawnCollider(world, { shape: { kind: "box", size: [14, 4, 1] }, position: [0, 1, -8] });

  const players = upTo(3).map((x) => placeCharacter(world, { position: [x * 2 - 4, 1, -2] }));
  const [body] = upTo(16).map((index) =>
    spawnCollider(world, {
      shape: index % 2 === 0 ? { kind: "box", size: [1, 1, 1] } : { kind: "sphere", radius: 0.5 },
      body: "dynamic",
      position: [(index % 4) * 0.75, 2 + index * 1.25, (index % 3) * 0.5],
      velocity: { angular: [1, 2, 3] },
    }),
  );
  const [chaser] = upTo(8).map((x) =>
    world.spawn(TransformTrait({ position: [x - 4, 0.5, -16] }), ChaseTrait),
  );
  const points = [
    { x: 20, y: 2, z: 0 },
    { x: 0, y: 6, z: 20 },
    { x: -20, y: 2, z: 0 },
    { x: 0, y: 3, z: -20 },
  ];
  const track = spawnTrack(world, { points, closed: true });
  const rider = world.spawn(TrackMoverTrait({ track, speed: 12, acceleration: 1 }));

  for (const tick of upTo(600)) {
    players.forEach((her, index) => {
      const leg = (Math.floor(tick / 70) + index) % 4;
      sendInput(her, { move: [[1, -0.25, -1, 0.25][leg], [0.5, 1, -0.5, -1][leg]], jump: tick % 90 === 60 });
    });
    game.step();
  }
  const figures = Object.entries({ character: players[0], body, chaser, rider }).map(([name, entity]) => {
    const { x, y, z } = positionOf(entity);
    return [name, [x, y, z].map((part) => part.toFixed(3)).join(" ")];
  });
  expect({ hash: hashWorld(world), figures: Object.fromEntries(figures) }).toEqual(pinned);
});
