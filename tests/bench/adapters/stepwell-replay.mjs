// A Stepwell room with a page for each character, each far enough away to have `ticks` to replay.
import { sendInput, spawnCollider, TransformTrait } from "stepwell";
import { addSpawnPoint, characters } from "stepwell/characters";
import { createTestRoom, forceReplay } from "stepwell/testing";
import { CHARACTER, DT } from "../scenes.mjs";

const { radius, height, speed, jumpSpeed, stepUp: stepHeight, snap: snapDistance, maxSlope } = CHARACTER;

export async function createPages({ level, spawns }, input, ticks) {
  const room = await createTestRoom({
    plugins: [characters({ radius, height, speed, jumpSpeed, stepHeight, snapDistance, maxSlope })],
    build(world) {
      spawnCollider(world, { shape: { kind: "mesh", ...level.terrain } });
      for (const box of level.boxes) {
        const shape = { kind: "box", size: box.half.map((side) => 2 * side) };
        spawnCollider(world, { shape, position: box.centre, rotation: box.rotation });
      }
      for (const position of spawns) addSpawnPoint(world, { position });
    },
  });
  // A quarter of a tick more, so that each frame is applied in the tick that it arrives in, off the clock.
  const pages = spawns.map(() => room.join({ latencyMs: (Math.ceil(ticks / 2) + 0.25) * DT * 1000 }));
  room.step(60 + 4 * ticks);

  const positionOf = (page) => page.character.get(TransformTrait).position;
  const firstPasses = pages.map((page) => {
    const trail = [positionOf(page)];
    page.world.onStep(() => trail.push(positionOf(page)));
    return trail;
  });
  let now = 0;
  return {
    step(count) {
      for (const end = now + count; now < end; now++) {
        pages.forEach((page, i) => {
          const { x, z, jump } = input(i, now);
          sendInput(page.character, { move: [x / speed, z / speed], jump });
        });
        room.step();
      }
    },
    replay(i) {
      if (forceReplay(pages[i], ticks) !== ticks) throw new Error("the page replayed too few ticks");
    },
    /** From where she is now to where the first pass had her `ago` ticks ago. */
    distanceFromFirstPass(i, ago) {
      const [here, there] = [positionOf(pages[i]), firstPasses[i].at(-1 - ago) ?? firstPasses[i][0]];
      return Math.hypot(here.x - there.x, here.y - there.y, here.z - there.z);
    },
  };
}
