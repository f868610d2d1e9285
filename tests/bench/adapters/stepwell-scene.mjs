// The game of the `game` workload, as a scene file and a bot for `stepwell simulate`.
import { game } from "../scenes.mjs";
import { play } from "./stepwell-game.mjs";
import { createSiege } from "./stepwell-siege.mjs";

const scene = game(Number(process.env.BENCH_SEED), Number(process.env.BENCH_SIZE));
const siege = createSiege(scene);

export const { plugins } = siege;

export function build(world) {
  siege.build(world);
  siege.populate(world);
}

export function bot({ world, character, index, send }) {
  const input = {};
  scene.input(index, world.tick, input);
  play({ character, send }, input, world.tick + index * 11);
}
