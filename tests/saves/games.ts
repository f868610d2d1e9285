import {
  definePlugin,
  defineTrait,
  entity,
  NameTrait,
  spawnCollider,
  TransformTrait,
  type World,
} from "stepwell";
import { characters } from "stepwell/characters";
import { BagTrait, inventory, registerItem } from "stepwell/inventory";
import { memoryStore, type SaveStore } from "stepwell/saves";
import {
  createHeadlessGame,
  createTestRoom,
  type HeadlessGameOptions,
  placeCharacter,
  type TestRoom,
  type TestRoomOptions,
} from "stepwell/testing";

registerItem("sword");

export const ChestTrait = defineTrait("chest");
export const PetTrait = defineTrait("pet", { owner: entity(), tricks: 0, called: "" });

export const chests = definePlugin({
  name: "chests",
  save: { version: 1, scope: "world", entities: { with: ChestTrait, traits: [BagTrait] } },
});

export const pets = definePlugin({
  name: "pets",
  save: { version: 1, entities: { with: PetTrait, owner: "owner", traits: [TransformTrait] } },
});

export function buildChest(world: World): void {
  spawnCollider(world, { shape: { kind: "box", size: [100, 1, 100] }, position: [0, -0.5, 0] });
  world.spawn(NameTrait({ name: "chest" }), ChestTrait, BagTrait);
}

/** A room with a chest, whose players are called by their credentials. */
export const openRoom = (store: SaveStore, options: TestRoomOptions = {}) =>
  createTestRoom({
    plugins: [characters(), inventory(), chests, pets],
    build: buildChest,
    authenticate: (name) => name,
    ...options,
    save: { store, ...options.save },
  });

export async function enter(room: TestRoom, name: string) {
  const page = room.join({ credentials: name });
  await room.stepAsync(12);
  return { page, her: room.characterOf(page) };
}

export async function shut(game: { destroy(): void; saves: TestRoom["saves"] }) {
  game.destroy();
  return game.saves.closed;
}

/** A game with no room, and her character in it. */
export async function play(store: SaveStore, options: HeadlessGameOptions = {}) {
  const game = await createHeadlessGame({ ...options, save: { store, ...options.save } });
  return { ...game, her: placeCharacter(game.world) };
}

export const textOf = async (store: SaveStore, key: string) => (await store.read([key]))[0]?.data;

export async function storeWith(saves: Record<string, unknown>, store = memoryStore()) {
  const spell = (save: unknown) =>
    typeof save === "string" ? save : JSON.stringify({ format: 1, plugins: save });
  const changes = Object.entries(saves).map(([key, save]) => ({
    key,
    expected: undefined,
    revision: "free",
    data: spell(save),
  }));
  await store.write(changes);
  return store;
}
