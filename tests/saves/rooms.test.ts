// Saves in rooms: when they are written, who owns them, and what a failure leaves.
import { existsSync, mkdtempDisposableSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ControlledTrait, definePlugin, hashWorld, joinRoom, requestSave, TransformTrait } from "stepwell";
import { characters } from "stepwell/characters";
import { addItem, BagTrait, countItem, inventory, transferItem } from "stepwell/inventory";
import { fileStore, serveRoom } from "stepwell/room";
import { memoryStore, type SaveReport, type SaveStore } from "stepwell/saves";
import { crashWorld, type TestRoom } from "stepwell/testing";
import { expect, test, vi } from "vitest";
import {
  buildChest,
  chests,
  ChestTrait,
  enter,
  openRoom,
  PetTrait,
  shut,
  storeWith,
  textOf,
} from "./games.ts";

const PATIENCE = { timeout: 60_000, interval: 5 };
const chestOf = (room: TestRoom) => room.world.queryFirst(ChestTrait)!;
const swordsIn = (room: TestRoom) =>
  Array.from(room.world.query(BagTrait), (each) => countItem(each, "sword"));
const temporary = () => mkdtempDisposableSync(join(tmpdir(), "stepwell-"));
/** The same saves, as another process would reach them. */
const through = (store: SaveStore, own: Partial<SaveStore> = {}): SaveStore => ({ ...store, ...own });

test("a room saves on its period, on a request from a system, and as she leaves; what has not changed is not written", async () => {
  const reports: SaveReport[] = [];
  const asks = definePlugin({
    name: "asks",
    systems: { rules: { ask: ({ world, tick }) => void (tick === 130 && requestSave(world)) } },
  });
  using room = await openRoom(memoryStore(), {
    plugins: [inventory(), chests, asks],
    save: { everySeconds: 1, onSaved: (report) => reports.push(report) },
  });
  const { page, her } = await enter(room, "ann");
  await room.stepAsync(110);
  addItem(chestOf(room), "sword");
  await room.stepAsync(18);
  addItem(her, "sword");
  page.close();
  await room.stepAsync(60);
  expect(reports).toMatchObject([
    { tick: 60, players: ["ann"], world: true },
    { tick: 130, players: [], world: true },
    { tick: 141, players: ["ann"], world: false },
  ]);
});

test("V2: a sword that she put in a chest exists once, though she rejoins while the store takes 2 s to write", async () => {
  const [store, delay] = [memoryStore(), { ms: 0, started: 0 }];
  const write: SaveStore["write"] = (changes) => (
    delay.started++,
    sleep(delay.ms).then(() => store.write(changes))
  );
  const room = await openRoom(through(store, { write }));
  const { page, her } = await enter(room, "ann");
  addItem(her, "sword");
  await room.saves.save();

  Object.assign(delay, { ms: 2000, started: 0 });
  transferItem(her, chestOf(room), "sword");
  page.close();
  room.step(2);
  await vi.waitUntil(() => delay.started, PATIENCE);
  delay.ms = 0;
  const again = room.join({ credentials: "ann" });
  room.step(400);
  expect(again.status).toBe("connecting");
  await room.stepAsync(12);
  expect([countItem(room.characterOf(again), "sword"), swordsIn(room)]).toEqual([0, [1, 0]]);
  await shut(room);

  using later = await openRoom(store);
  await enter(later, "ann");
  expect(swordsIn(later)).toEqual([1, 0]);
});

test("her pets leave and come back with her, and what a listener takes from her as she leaves is not saved twice", async () => {
  using room = await openRoom(memoryStore());
  room.world.onRemove(ControlledTrait, (her) => transferItem(her, chestOf(room), "sword"));
  const [ann, bea] = [await enter(room, "ann"), await enter(room, "bea")];
  for (const { her } of [ann, ann, bea]) room.world.spawn(PetTrait({ owner: her }));
  addItem(ann.her, "sword");
  ann.her.set(TransformTrait, { position: [7, 0, 0] });
  room.kick(ann.her);
  expect(room.world.query(PetTrait)).toHaveLength(1);
  const { her, page } = await enter(room, "ann");
  expect(
    Array.from(room.world.query(PetTrait)).filter((pet) => pet.get(PetTrait)!.owner === her),
  ).toHaveLength(2);
  expect([countItem(chestOf(room), "sword"), countItem(her, "sword")]).toEqual([1, 0]);
  expect(page.character.get(TransformTrait)!.position.x).toBeCloseTo(7);
});

test("the world's entities point at a player again when she returns, even to a later room", async () => {
  const strays = definePlugin({
    name: "strays",
    save: { version: 1, scope: "world", entities: { with: PetTrait } },
  });
  const [store, options] = [memoryStore(), { plugins: [strays] }];
  const first = await openRoom(store, options);
  first.world.spawn(PetTrait({ owner: (await enter(first, "ann")).her }));
  await shut(first);
  await shut(await openRoom(store, options));

  using room = await openRoom(store, options);
  const ownerOf = () => room.world.queryFirst(PetTrait)!.get(PetTrait)!.owner;
  await enter(room, "bea");
  for (const _ of ["returns", "returns again"]) {
    expect(ownerOf()).toBeUndefined();
    const { her } = await enter(room, "ann");
    expect(ownerOf()).toBe(her);
    room.kick(her);
  }
});

test.each(["this process", "another"])(
  "a room in %s hands her over, with all that she has done",
  async (where) => {
    const store = memoryStore();
    using one = await openRoom(store, { save: { world: "one" } });
    using two = await openRoom(where === "another" ? through(store) : store, {
      save: { world: "two", takeoverSeconds: 60 },
    });
    const [{ page, her }, bea] = [await enter(one, "ann"), await enter(one, "bea")];
    addItem(her, "sword", 3);
    transferItem(her, chestOf(one), "sword");
    await enter(two, "ann");
    await one.stepAsync(2);
    expect([swordsIn(one), swordsIn(two)]).toEqual([
      [1, 0],
      [0, 2],
    ]);
    expect([page.error, bea.page.status]).toMatchObject([{ code: "replaced" }, "playing"]);
  },
);

test("of two rooms that she enters at once, one ends up with her", async () => {
  const store = memoryStore();
  using one = await openRoom(store, { save: { world: "one" } });
  using two = await openRoom(store, { save: { world: "two" } });
  const pages = [one, two].map((room) => room.join({ credentials: "ann" }));
  for (const room of [one, two]) room.step(2);
  for (const room of [one, two, one, two]) await room.stepAsync(6);
  expect(pages.map(({ status }) => status).toSorted()).toEqual(["closed", "playing"]);
});

test("a room that did not hear her being taken over writes nothing stale, and closes rather than duplicate her sword", async () => {
  const store = memoryStore();
  const deaf = through(store, {
    read: (keys) => (keys[0] === "wanted" ? Promise.resolve([]) : store.read(keys)),
  });
  const one = await openRoom(deaf, { save: { world: "one" } });
  const { her } = await enter(one, "ann");
  addItem(her, "sword");
  await one.saves.save();
  transferItem(her, chestOf(one), "sword");

  using two = await openRoom(store, { save: { world: "two", takeoverSeconds: 0.1 } });
  await enter(two, "ann");
  expect(await one.saves.save()).toEqual({
    ok: false,
    reason: expect.stringContaining("another room or tab"),
  });
  expect(() => one.step()).toThrow(expect.objectContaining({ code: "save-taken-over" }));
  expect([one.world.destroyed, (await one.saves.closed).ok]).toEqual([true, false]);
  using again = await openRoom(store, { save: { world: "one", takeoverSeconds: 60 } });
  expect([swordsIn(again), swordsIn(two)]).toEqual([[0], [0, 1]]);
});

test("a second room with the same world takes it from the first, which saves and closes", async () => {
  const store = memoryStore();
  const one = await openRoom(store);
  addItem(chestOf(one), "sword");
  using two = await openRoom(store);
  expect([one.world.destroyed, swordsIn(two)]).toEqual([true, [1]]);
});

test.each(["before", "after"])(
  "a write that fails %s it lands is reported, and tried until it is acknowledged",
  async (when) => {
    const store = memoryStore();
    let failures = 0;
    async function write(changes: Parameters<SaveStore["write"]>[0]) {
      if (failures-- <= 0) return store.write(changes);
      if (when === "after") await store.write(changes);
      throw new Error("the disk is full");
    }
    using room = await openRoom(through(store, { write }));
    addItem((await enter(room, "ann")).her, "sword");
    failures = 2;
    expect(await room.saves.save()).toEqual({ ok: true });
    expect(() => room.step()).toThrow("the store failed to write a save: the disk is full");
    expect(await textOf(store, "player/ann")).toContain("sword");
    addItem(chestOf(room), "sword");
    expect(await room.saves.save()).toEqual({ ok: true });
  },
);

test.each([
  ["{", "save-refused", "it is damaged"],
  [{ inventory: { version: 9, data: null } }, "save-refused", "a later release wrote it"],
  [{ inventory: { version: 1, data: 0 } }, "save-refused", "see the room's log"],
  [undefined, "save-unavailable", "try again later"],
])(
  "a player whose save cannot be loaded is told so, and the others play on: %#",
  async (save, code, cause) => {
    const store = await storeWith({ "player/ann": save ?? {} });
    const text = await textOf(store, "player/ann");
    const read: SaveStore["read"] = (keys) =>
      !save && keys[0] === "player/ann" ? Promise.reject(new Error("down")) : store.read(keys);
    const room = await openRoom(through(store, { read }));
    const page = room.join({ credentials: "ann" });
    await expect(room.stepAsync(12)).rejects.toThrow(/the save of the player "ann"|save's inventory/);
    await enter(room, "bea");
    expect(page.error).toMatchObject({ code, message: expect.stringContaining(cause) });
    await shut(room);
    expect(await textOf(store, "player/ann")).toBe(text);
  },
);

test("a room whose own save is refused does not open", async () => {
  const store = await storeWith({ "world/": "{" });
  await expect(openRoom(store)).rejects.toMatchObject({ code: "save-damaged" });
  await expect(serveRoom({ plugins: [chests], save: { store }, onError() {} })).rejects.toThrow(/not JSON/);
  expect(await store.read(["world/"])).toEqual([{ revision: "free", data: "{" }]);
});

test("S7: a room that panics writes nothing over its last good save, and its neighbour is untouched", async () => {
  using folder = temporary();
  const store = fileStore(folder.path);
  const [doomed, other, twin] = [
    await openRoom(store, { save: { world: "doomed" } }),
    await openRoom(store, { seed: 1, save: { world: "other" } }),
    await openRoom(memoryStore(), { seed: 1 }),
  ];
  const { her, page } = await enter(doomed, "ann");
  for (const room of [other, twin]) await enter(room, "bea");
  addItem(her, "sword");
  await doomed.saves.save();
  const good = [await textOf(store, "player/ann"), await textOf(store, "world/doomed")];

  transferItem(her, chestOf(doomed), "sword");
  const asked = doomed.saves.save();
  doomed.world.onStep(() => crashWorld(doomed.world, "the well ran dry"));
  expect(() => doomed.step()).toThrow("the well ran dry");
  expect([(await asked).ok, (await doomed.saves.closed).ok]).toEqual([false, false]);
  doomed.step(2);
  expect(page.error).toMatchObject({
    code: "room-crashed",
    message: expect.stringContaining("the well ran dry"),
  });
  expect([await textOf(store, "player/ann"), await textOf(store, "world/doomed")]).toEqual(good);

  for (const room of [other, twin]) await room.stepAsync(60);
  expect(hashWorld(other.world)).toBe(hashWorld(twin.world));
  expect(countItem((await enter(other, "ann")).her, "sword")).toBe(1);
  for (const room of [other, twin]) expect(await shut(room)).toEqual({ ok: true });
});

async function visit(server: { url: string; world: TestRoom["world"] }, options: object) {
  const page = joinRoom({ url: server.url, ...options });
  const her = await vi.waitUntil(
    () => (page.advance(performance.now()), server.world.queryFirst(ControlledTrait)),
    PATIENCE,
  );
  return { her, [Symbol.dispose]: () => page.close() };
}

test("serveRoom keeps files by default, and its close waits for them", async () => {
  const game = { plugins: [characters(), inventory(), chests], build: buildChest };
  for (const swords of [0, 1]) {
    const server = await serveRoom({ ...game, authenticate: (name) => name });
    using ann = await visit(server, { ...game, credentials: "../../ann" });
    expect(countItem(ann.her, "sword")).toBe(swords);
    addItem(ann.her, "sword");
    await server.close();
  }
  const names = readdirSync(process.env.STEPWELL_SAVES!).map((name) => name.replace(/-+\w{32}/, ""));
  expect(names).toEqual(["lock", "player----2F---2Fann.save", "world.save"]);
});

test("guests leave nothing on the disk", async () => {
  const game = { plugins: [characters(), inventory()] };
  const server = await serveRoom(game);
  using guest = await visit(server, game);
  addItem(guest.her, "sword");
  await server.room().saves.save();
  await server.close();
  expect(existsSync(process.env.STEPWELL_SAVES!)).toBe(false);
});
