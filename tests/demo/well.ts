// The demo's scene with no screen, and one keeper in it.
import {
  type CommandResult,
  type Entity,
  NameTrait,
  TransformTrait,
  type VectorLike,
  type World,
} from "stepwell";
import { admitCharacter } from "stepwell/characters";
import { createHeadlessGame } from "stepwell/testing";
import { onTestFinished } from "vitest";
import * as scene from "../../web-demo/src/scenes/well.tsx";

export { scene };

export const named = (world: World, name: string): Entity =>
  [...world.query(NameTrait)].find((entity) => entity.get(NameTrait)!.name === name)!;

export async function enterWell(seed = 1) {
  const game = await createHeadlessGame({ scene, seed });
  onTestFinished(() => game.destroy());
  const her = admitCharacter(game.world);
  game.step();
  return {
    world: game.world,
    her,
    step: (ticks: number) => game.step(ticks),
    standAt: (position: VectorLike) => her.set(TransformTrait, { position }),
    answer: (sent: Promise<CommandResult>) => {
      game.step();
      return sent;
    },
    /** Steps a tenth of a second at a time, and throws if that many seconds are not enough. */
    until: (seconds: number, isDone: () => unknown) => {
      for (let tenth = 0; !isDone(); tenth++) {
        if (tenth > seconds * 10) throw new Error(`Not so after ${seconds} s: ${String(isDone)}`);
        game.step(6);
      }
    },
  };
}
