import { createGameWorld, loadEngine, onEvent, TransformTrait } from "stepwell";
import {
  sampleTrack,
  spawnTrack,
  TrackEnterEvent,
  TrackMoverTrait,
  tracks,
  TrackTriggerTrait,
} from "stepwell/tracks";
import { expect, test } from "vitest";

await loadEngine();

const points = [[0, 0, 0], { x: 50, y: 0, z: 0 }, [100, 0, 0]];

test("a mover runs its track, sets off a line on the way and stops at the end", () => {
  using world = createGameWorld([tracks()]);
  const track = spawnTrack(world, { points, width: 6, zones: [{ from: 10, to: 20, friction: 0.25 }] });
  expect(sampleTrack(track, 15)).toMatchObject({
    position: { x: expect.closeTo(15) },
    right: { z: 1 },
    width: 6,
    friction: 0.25,
    length: expect.closeTo(100),
  });

  const sled = world.spawn(TrackMoverTrait({ track, speed: 400, lateral: 1 }));
  const line = world.spawn(TrackTriggerTrait({ track, from: 77.7 }));
  const crossings: number[][] = [];
  onEvent(world, TrackEnterEvent, ({ entity, value }) => crossings.push([entity.id, value.mover!.id]));
  for (let tick = 0; tick < 30; tick++) world.step();
  expect(crossings).toEqual([[line.id, sled.id]]);
  expect(sled.get(TrackMoverTrait)).toMatchObject({ finished: true, speed: 0 });
  expect(sled.get(TransformTrait)?.position).toEqual({ x: expect.closeTo(100), y: 0, z: 1 });
});

test("a bad track is refused by name, and so is any while the plugin is off", () => {
  using world = createGameWorld([tracks()]);
  expect(() =>
    spawnTrack(world, {
      points: [
        [0, 0, 0],
        [1, 2],
      ],
    }),
  ).toThrow("spawnTrack.points[1]");
  using without = createGameWorld([]);
  expect(() => spawnTrack(without, { points })).toThrow("tracks()");
});
