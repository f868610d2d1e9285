// Stepwell: the level and players' characters, through the public API.
import { createGameWorld, loadEngine, sendInput, spawnCollider, TransformTrait } from "stepwell";
import { characters, CharacterTrait, placeCharacter } from "stepwell/characters";
import { CHARACTER } from "../scenes.mjs";

const { radius, height, speed, jumpSpeed, stepUp: stepHeight, snap: snapDistance, maxSlope } = CHARACTER;

export async function createCharacters({ level, spawns }, input) {
  await loadEngine();
  const world = createGameWorld([
    characters({ radius, height, speed, jumpSpeed, stepHeight, snapDistance, maxSlope }),
  ]);
  spawnCollider(world, { shape: { kind: "mesh", ...level.terrain } });
  for (const box of level.boxes) {
    const shape = { kind: "box", size: box.half.map((side) => 2 * side) };
    spawnCollider(world, { shape, position: box.centre, rotation: box.rotation });
  }
  const list = spawns.map((position) => placeCharacter(world, { position }));
  const controls = { move: [0, 0], jump: false };
  return {
    step(tick) {
      for (let i = 0; i < list.length; i++) {
        const { x, z, jump } = input(i, tick);
        controls.move[0] = x / speed;
        controls.move[1] = z / speed;
        controls.jump = jump;
        sendInput(list[i], controls);
      }
      world.step();
    },
    states: () =>
      list.map((character, index) => ({
        index,
        ...character.get(TransformTrait).position,
        grounded: character.get(CharacterTrait).grounded,
      })),
  };
}
