// A game's own saves: their declaration, migrations, references and refusals.
import {
  buildScene,
  createGameWorld,
  definePlugin,
  defineTrait,
  dumpWorld,
  entity,
  hashWorld,
  list,
  loadEngine,
  NameTrait,
  type PluginSave,
  record,
  requestSave,
  type World,
} from "stepwell";
import { characters } from "stepwell/characters";
import { addItem, countItem, inventory } from "stepwell/inventory";
import { memoryStore } from "stepwell/saves";
import { createHeadlessGame, placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { buildChest, chests, ChestTrait, PetTrait, pets, play, shut, storeWith, textOf } from "./games.ts";

const NoteTrait = defineTrait("note", { text: "", favourite: entity() });
const valid = { version: 1, schema: z.null(), read: () => null, restore() {} };
const withSave = (save: object, name = "diary") => definePlugin({ name, save: save as PluginSave });

test.each([
  [[valid, valid], /one save key/],
  [{ ...valid, version: 0 }, /diary.save.version needs a whole number/],
  [{ ...valid, scope: "room" }, /"player" or "world"/],
  [{ ...valid, schema: {} }, /Standard Schema/],
  [{ ...valid, read: undefined }, /diary.save.read needs a function/],
  [{ ...valid, version: 3, migrations: { 3: () => null } }, /version 1: add migrations: \{ 2:/],
  [{ ...valid, migrations: { 2: () => null } }, /never runs/],
  [{ ...valid, migration: {} }, /has no "migration"/],
  [
    { version: 1, entities: { with: PetTrait, owner: "tricks" } },
    /entities.owner to an entity\(\) field of pet/,
  ],
])("definePlugin refuses a wrong save: %#", (save, message) => {
  expect(() => withSave(save)).toThrow(message);
});

test("two plugins with one save key are refused, naming both", async () => {
  await loadEngine();
  expect(() => createGameWorld([inventory(), withSave({ ...valid, key: "inventory" })])).toThrow(
    'inventory() and diary both register the save key "inventory"',
  );
});

test("V1: a version 1 pet finds its owner under version 3, after a failed migration, with a plugin off", async () => {
  const crowd = (count: number) => (world: World) =>
    Array.from({ length: count }, () => world.spawn(NoteTrait));
  const KittenTrait = defineTrait("kitten", { keeper: entity(), called: "" });
  const one = definePlugin({
    name: "pets",
    save: {
      version: 1,
      entities: { with: KittenTrait, owner: "keeper" },
      schema: z.string().nullable(),
      read: ({ character, refer }) => refer(character.get(NoteTrait)?.favourite),
      restore() {},
    },
  });
  const store = memoryStore();
  const first = await play(store, { plugins: [characters(), inventory(), one], build: crowd(3) });
  first.world.spawn(KittenTrait({ keeper: first.her, called: "Tuft" }));
  first.her.add(
    NoteTrait({ favourite: first.world.spawn(KittenTrait({ keeper: first.her, called: "Pip" })) }),
  );
  addItem(first.her, "sword");
  await shut(first);

  let throws = 1;
  const three = definePlugin({
    name: "pets",
    save: {
      version: 3,
      entities: { with: PetTrait, owner: "owner" },
      schema: z.object({ favourite: z.string().nullable() }),
      read: ({ character, refer }) => ({ favourite: refer(character.get(NoteTrait)?.favourite) }),
      restore: ({ character, find }, data) => character.add(NoteTrait({ favourite: find(data.favourite) })),
      migrations: {
        2(data, entities) {
          for (const each of entities) {
            const { keeper, called } = each.traits!.kitten!;
            each.traits = { pet: { owner: keeper, called } };
          }
          if (throws-- > 0) throw new Error("out of milk");
          return data;
        },
        3: (favourite) => ({ favourite }),
      },
    },
  });
  const [later, before] = [
    { plugins: [characters(), three], build: crowd(50) },
    await store.read(["player/local"]),
  ];
  await expect(play(store, later)).rejects.toMatchObject({
    code: "save-migration-failed",
    message: expect.stringContaining("migration 2 of pets threw: out of milk"),
  });
  expect(await store.read(["player/local"])).toEqual(before);

  const second = await play(store, later);
  expect(second.her.get(NoteTrait)!.favourite!.get(PetTrait)).toEqual({
    owner: second.her,
    called: "Pip",
    tricks: 0,
  });
  expect(second.world.query(PetTrait)).toHaveLength(2);
  await shut(second);
  expect(await textOf(store, "player/local")).toContain('"pets":{"version":3');

  using third = await play(store, { plugins: [characters(), inventory(), three] });
  expect(countItem(third.her, "sword")).toBe(1);
});

const diary = definePlugin({
  name: "diary",
  onCharacterSpawn: (_, her) => her.add(NoteTrait({ text: "new" })),
  save: {
    version: 1,
    schema: z.string().max(20),
    read: ({ character }) => character.get(NoteTrait)!.text,
    restore({ character, player }, text) {
      if (text === "cursed") throw new Error("a curse");
      character.set(NoteTrait, { text: `${character.get(NoteTrait)!.text} ${player} ${text}` });
    },
  },
});

test("a restore comes after onCharacterSpawn", async () => {
  const store = await storeWith({ "player/ann": { diary: { version: 1, data: "old" } } });
  using game = await play(store, { plugins: [characters(), diary], save: { player: "ann" } });
  expect(game.her.get(NoteTrait)!.text).toBe("new ann old");
});

test.each([
  ['{"format":1,"plug', "save-damaged", /not JSON/],
  ["", "save-damaged", /not JSON/],
  ["[]", "save-damaged", /no format/],
  ['{"format":2}', "save-too-new", /format 2/],
  [{ diary: { version: 2, data: "" } }, "save-too-new", /diary has version 2, and this game 1/],
  [{ characters: { version: 2, data: null } }, "save-too-new", /characters has version 2/],
  [{ diary: { version: 1, data: 5 } }, "save-damaged", /diary fails its schema: .*expected string/],
  [{ diary: null }, "save-damaged", /diary is not/],
])("a save that cannot be opened is refused, and not touched: %#", async (save, code, message) => {
  const store = await storeWith({ "player/local": save });
  const before = await store.read(["player/local"]);
  await expect(play(store, { plugins: [characters(), diary] })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(await store.read(["player/local"])).toEqual(before);
});

const pip = { id: 1, traits: { pet: { owner: "character" } } };
test.each([
  [{ diary: { version: 1, data: "cursed" } }, /a curse/],
  [{ inventory: { version: 1, data: { slots: "many" } } }, /inventory cannot be restored.*slots/],
  [
    { pets: { version: 1, data: null, entities: [pip, { id: 2, traits: { pet: { age: 3 } } }] } },
    /pet has no field "age"/,
  ],
  [{ pets: { version: 1, data: null, entities: [pip, pip] } }, /two of its entities have the id 1/],
])(
  "a restore that fails halfway leaves nothing in the world, and the save as it was: %#",
  async (sections, message) => {
    const store = await storeWith({
      "player/local": { pets: { version: 1, data: null, entities: [pip] }, ...sections },
    });
    const text = await textOf(store, "player/local");
    const game = await createHeadlessGame({
      plugins: [characters(), pets, inventory(), diary],
      save: { store },
    });
    const before = hashWorld(game.world);
    expect(() => placeCharacter(game.world)).toThrow(message);
    expect([hashWorld(game.world), dumpWorld(game.world).entities]).toEqual([before, []]);
    game.step(200);
    await shut(game);
    expect(await textOf(store, "player/local")).toBe(text);
  },
);

test("data that its own schema would refuse is never written over a good save", async () => {
  const store = memoryStore();
  const game = await play(store, { plugins: [characters(), diary] });
  expect(await requestSave(game.world)).toEqual({ ok: true });
  game.her.set(NoteTrait, { text: "far too long for the schema" });
  expect(await requestSave(game.world)).toEqual({
    ok: false,
    reason: expect.stringContaining("diary's read"),
  });
  expect(() => game.step()).toThrow(expect.objectContaining({ code: "save-unreadable" }));
  expect(await shut(game)).toMatchObject({ ok: false });
  expect(await textOf(store, "player/local")).toContain('"data":"new"');
});

test.each([
  [z.iso.datetime().transform((text) => new Date(text)), new Date(0)],
  [z.string().transform(async (text) => text.length), 24],
])("restore gets the schema's output, and the schema may be async: %#", async (schema, output) => {
  const restored: unknown[] = [];
  const clock = withSave({
    version: 1,
    scope: "world",
    schema,
    read: () => new Date(0).toISOString(),
    restore: (_: unknown, data: unknown) => restored.push(data),
  });
  const options = { plugins: [clock], save: { store: memoryStore() } };
  await shut(await createHeadlessGame(options));
  await shut(await createHeadlessGame(options));
  expect(restored).toEqual([output]);
});

test("a pet that onCharacterSpawn gives is not given again beside the saved one", async () => {
  const gift = definePlugin({
    name: "gift",
    onCharacterSpawn: ({ world }, owner) => void world.spawn(PetTrait({ owner })),
  });
  const [store, plugins] = [memoryStore(), [characters(), gift, pets]];
  await shut(await play(store, { plugins }));
  using game = await play(store, { plugins });
  expect(game.world.query(PetTrait)).toHaveLength(1);
});

const NetTrait = defineTrait("net", { links: list(record({ to: entity() })) });
const nets = definePlugin({
  name: "nets",
  save: { version: 1, scope: "world", entities: { with: NetTrait, traits: [NoteTrait] } },
});

test("the scene's entities are found by name, however late they appear, and those destroyed stay gone", async () => {
  const named = (world: World, name: string) =>
    world.spawn(NameTrait({ name }), NetTrait, NoteTrait({ text: "built" }));
  const options = { plugins: [nets], save: { store: memoryStore() } };
  const first = await createHeadlessGame(options);
  const [oak, elm, ash] = buildScene(first.world, (world) =>
    ["oak", "elm", "ash"].map((name) => named(world, name)),
  );
  first.step();
  const knot = first.world.spawn(NetTrait({ links: [{ to: oak }, { to: first.world.spawn() }] }));
  oak.set(NoteTrait, { text: "carved", favourite: knot });
  ash.remove(NetTrait);
  elm.destroy();
  await shut(first);

  // A game that ends before its scene has mounted must not forget them.
  await shut(await createHeadlessGame(options));

  using game = await createHeadlessGame(options);
  const { world } = game;
  const restored = world.queryFirst(NetTrait)!;
  for (const _ of ["mounted", "mounted again"]) {
    const scene = buildScene(world, () => ["ash", "elm", "oak", "yew"].map((name) => named(world, name)));
    game.step();
    expect(scene.map((each) => each.has(NetTrait))).toEqual([false, false, true, true]);
    expect(scene[2].get(NoteTrait)).toEqual({ text: "carved", favourite: restored });
    expect(restored.get(NetTrait)!.links).toEqual([{ to: scene[2] }, { to: undefined }]);
    buildScene(world, () => scene.forEach((each) => each.destroy()));
  }
});

test("a saved entity of the scene needs a name of its own, and one plugin to save it", async () => {
  const open = (build: (world: World) => unknown) =>
    createHeadlessGame({ plugins: [chests, nets], build, save: { store: memoryStore() } });
  await expect(open((world) => world.spawn(ChestTrait))).rejects.toMatchObject({
    code: "saved-without-name",
  });
  await expect(open((world) => [world, world].map(buildChest))).rejects.toMatchObject({
    code: "saved-name-taken",
  });
  using game = await open(() => {});
  game.world.spawn(ChestTrait, NetTrait);
  expect(await game.saves.save()).toEqual({
    ok: false,
    reason: expect.stringContaining("chests and nets both save"),
  });
});

test("a request in a world that keeps no saves says so", async () => {
  using game = await createHeadlessGame();
  expect(await requestSave(game.world)).toEqual({
    ok: false,
    reason: expect.stringContaining("keeps no saves"),
  });
});
