// The game of every room: the benchmarks' level, with four players who weave and jump across it.
import { spawnCollider } from "stepwell";
import { addSpawnPoint, characters } from "stepwell/characters";
import { CHARACTER, characters as sceneOf, SIDE } from "../bench/scenes.mjs";

export const PLAYERS = 4;
export const scene = sceneOf(1, PLAYERS);

const { radius, height, speed, jumpSpeed, stepUp: stepHeight, snap: snapDistance, maxSlope } = CHARACTER;

const { positions } = scene.level.terrain;
const heights = positions.filter((_, index) => index % 3 === 1);
const TERRAINS = {
  mesh: { kind: "mesh", ...scene.level.terrain },
  heightfield: { kind: "heightfield", heights, rows: SIDE + 1, columns: SIDE + 1, width: SIDE, depth: SIDE },
};

export const gameOn = (terrain) => ({
  plugins: [characters({ radius, height, speed, jumpSpeed, stepHeight, snapDistance, maxSlope })],
  build(world) {
    spawnCollider(world, { shape: TERRAINS[terrain] });
    for (const box of scene.level.boxes) {
      const shape = { kind: "box", size: box.half.map((side) => 2 * side) };
      spawnCollider(world, { shape, position: box.centre, rotation: box.rotation });
    }
    for (const position of scene.spawns) addSpawnPoint(world, { position });
  },
});
