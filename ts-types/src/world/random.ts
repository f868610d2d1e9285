// Seeded random numbers. Their state is the world's, so it is hashed, and a character's rewinds with her.
import { checkName } from "../define/registry.ts";
import { StepwellError } from "../errors.ts";
import type { Entity } from "./entity.ts";
import { GameWorld, slotOf, storeOf, type World } from "./world.ts";

/** A named stream of one world. Drawing from it never moves another. */
export class RandomStream {
  readonly world: World;
  readonly name: string;

  constructor(world: World, name: string) {
    this.world = world;
    this.name = name;
  }
}

export type RandomSource = World | Entity | RandomStream;

/**
 * A number from 0 up to 1. A predicted system draws from its character. A world gives the room's own
 * numbers, which no page can know, except to `build`, scenes and setups, whose numbers all sides share.
 */
export function random(source: RandomSource): number {
  if (source instanceof RandomStream) return storeOf("random", source.world).call.randomOfFork(source.name);
  const { call } = storeOf("random", source);
  return call.random(source instanceof GameWorld ? 0 : slotOf("random", source as Entity));
}

/** A whole number from `min` to `max`, both included. */
export function randomInt(source: RandomSource, min: number, max: number): number {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max) {
    throw new StepwellError(
      "wrong-argument",
      `randomInt needs whole numbers, the smaller first, not ${min} and ${max}`,
    );
  }
  return min + Math.floor(random(source) * (max - min + 1));
}

/** The stream called `name`, within a world or another stream. The same name gives the same stream. */
export function forkRandom(parent: World | RandomStream, name: string): RandomStream {
  checkName("forkRandom", name);
  if (parent instanceof RandomStream) return new RandomStream(parent.world, `${parent.name}\0${name}`);
  return new RandomStream(storeOf("forkRandom", parent).world, name);
}
