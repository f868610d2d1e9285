// The demo's scene with no screen, and one keeper in it.
import {
  type CommandResult,
  type Entity,
  NameTrait,
  sendCommand,
  TransformTrait,
  type VectorLike,
  type World,
} from "stepwell";
import { admitCharacter } from "stepwell/characters";
import { type Bot, createHeadlessGame } from "stepwell/testing";
import { onTestFinished } from "vitest";
import play from "../../web-demo/src/bot.ts";
import * as scene from "../../web-demo/src/scenes/well.tsx";

export { scene };

export const placeOf = (entity: Entity) => entity.get(TransformTrait)!.position;

/** The demo's own bot takes one turn as that character. */
export const playAs = (world: World, character: Entity) =>
  play({
    world,
    character,
    index: 0,
    send: sendCommand.bind(undefined, world) as Bot["send"],
  });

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
    /** Steps until it is so, and throws if that many seconds are not enough. */
    until: (seconds: number, isDone: () => unknown) => {
      for (let tick = 0; !isDone(); tick++) {
        if (tick > seconds * 60) throw new Error(`Not so after ${seconds} s: ${String(isDone)}`);
        game.step();
      }
    },
  };
}
