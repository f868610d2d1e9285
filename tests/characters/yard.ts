import { type Entity, type PluginList, spawnCollider, TransformTrait, type World } from "stepwell";
import { type CharacterOptions, characters } from "stepwell/characters";
import { createHeadlessGame } from "stepwell/testing";
import { onTestFinished } from "vitest";

type Extras = Omit<Parameters<typeof spawnCollider>[1], "shape" | "position">;

export const block = (world: World, position: number[], size: number[], extras: Extras = {}) =>
  spawnCollider(world, { shape: { kind: "box", size }, position, ...extras });

/** A game on a wide floor whose top is at 0. */
export async function yard(options: CharacterOptions = {}, ...plugins: PluginList) {
  const game = await createHeadlessGame({ plugins: [characters(options), ...plugins] });
  onTestFinished(() => game.destroy());
  block(game.world, [0, -0.5, 0], [400, 1, 400]);
  return game;
}

export const placeOf = (entity: Entity) => entity.get(TransformTrait)!.position;

/** Radians about y, where 0 looks along -z. */
export function headingOf(entity: Entity): number {
  const { y, w } = entity.get(TransformTrait)!.rotation;
  return Math.atan2(2 * y * w, w * w - y * y);
}
