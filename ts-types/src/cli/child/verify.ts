// The parts of `stepwell check` that run the game.
import { TICKS_PER_SECOND } from "../../generated/constants.ts";
import { checkDeterminism } from "../../testing/determinism.ts";
import { createTestRoom } from "../../testing/room.ts";
import { firstCharacter } from "../../world/input.ts";
import type { World } from "../../world/world.ts";
import { loadBot } from "./bots.ts";
import { type Load, loadSceneFile, type Scene } from "./load.ts";
import { progress } from "./pulse.ts";

export interface VerifyRequest {
  readonly scene: string;
  readonly check: "composition" | "determinism";
  readonly ticks: number;
}

/** The list composes, the scene mounts, and the room welcomes a page that has both. */
async function compose(game: Scene): Promise<void> {
  using room = await createTestRoom(game);
  const page = room.join();
  room.step(TICKS_PER_SECOND);
  if (page.error) throw page.error;
}

export default async function verify(load: Load, { scene, check, ticks }: VerifyRequest): Promise<null> {
  const game = await loadSceneFile(load, scene);
  if (check === "composition") return compose(game).then(() => null);
  const play = await loadBot(load, undefined);
  function beforeTick(world: World, tick: number): void {
    progress(`Checking the determinism of ${scene}: tick ${tick} of ${ticks}`);
    const character = firstCharacter(world);
    if (character) play(world, character, 0);
  }
  await checkDeterminism({ ...game, ticks, beforeTick });
  return null;
}
