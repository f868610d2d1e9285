import {
  applyImpulse,
  castRay,
  createGameWorld,
  definePlugin,
  defineTrait,
  emitEvent,
  entity,
  type Entity,
  hashWorld,
  list,
  loadEngine,
  type PluginList,
  random,
  sendCommand,
  sendInput,
  spawnCollider,
  trait,
  TransformTrait,
  type World,
} from "stepwell";
import { behaviours, ChaseTrait, dealDamage, HealthTrait, registerDamageFilter } from "stepwell/behaviours";
import { characters, placeCharacter, walkTo } from "stepwell/characters";
import { createRecorder, playRecording, type Recorder } from "stepwell/recording";
import { serveRoom } from "stepwell/room";
import { memoryStore } from "stepwell/saves";
import { addModifier, declareStats, stats } from "stepwell/stats";
import { createTestRoom } from "stepwell/testing";
import { expect, test, vi } from "vitest";
import { floor, obstacles, positionOf } from "../net/arena.ts";
import { market, PurseTrait, SaleEvent, StallTrait } from "./market.ts";

await loadEngine();

const plugins = [characters(), behaviours(), stats(), market];
const PetTrait = defineTrait("playback.pet", { owner: entity(), tricks: list("") });
const LookTrait = trait({ mesh: () => ({}) });

function hashesOf(world: World): string[] {
  const hashes: string[] = [];
  world.onStep(() => hashes.push(hashWorld(world)));
  return hashes;
}

async function expectAlike(record: Recorder, hashes: string[], listed: PluginList = plugins, buildId = "") {
  const played: string[] = [];
  const onTick = (world: World) => played.push(hashWorld(world));
  const result = await playRecording(record.bytes(), { plugins: listed, buildId, onTick });
  expect(result).toMatchObject({ difference: undefined, ticks: hashes.length, complete: true });
  expect(played).toEqual(hashes);
  return result;
}

/** Everything that a host can do between steps. `pick` gives a whole number below its argument. */
function deedsOf(world: World, pick: (below: number) => number): (() => unknown)[] {
  const stalls = () => [...world.query(StallTrait)];
  const some = <Item>(items: Item[]): Item | undefined => items[pick(items.length)];
  const anywhere = () => [pick(200) / 10 - 10, 1 + pick(30) / 10, pick(200) / 10 - 10] as const;
  const bodies: Entity[] = [];
  const stops: (() => void)[] = [];
  floor(world);
  const her = placeCharacter(world);
  her.add(HealthTrait({ current: 1e6, maximum: 1e6 }));
  declareStats(her, { power: { base: 1 } });
  const pay = () => her.isAlive() && her.edit(PurseTrait).coins++;
  return [
    () => sendInput(her, { move: [pick(3) - 1, -0], yaw: pick(100) / 7, jump: pick(4) === 0 }),
    () => sendCommand(world, market.commands.pay, { coins: pick(7) }),
    () => world.spawn(StallTrait({ price: pick(9), name: `é${pick(9)}` }), LookTrait, TransformTrait),
    () => some(stalls())?.destroy(),
    () => some(stalls())?.remove(StallTrait, LookTrait),
    () => some(stalls())?.add(PetTrait({ owner: her, tricks: ["sit", `${pick(9)}`] })),
    () => some(stalls())?.set(StallTrait, { price: [NaN, Infinity, -0, 1 / 3][pick(4)] }),
    () => some(stalls())?.set(TransformTrait, { position: anywhere(), rotation: [1, 2, 3, pick(9)] }),
    () => stalls().forEach((stall) => emitEvent(stall, SaleEvent, { by: pick(3) })),
    () =>
      world
        .query(StallTrait)
        .useStores(([{ price }], slots) => slots.forEach((at) => (price[at] = random(world)))),
    () =>
      world.query(StallTrait).updateEach(([row], stall) => {
        row.price = pick(9);
        if (pick(4) > 0) return;
        stall.destroy();
        world.spawn(StallTrait, TransformTrait);
      }),
    () => world.set(PetTrait, { tricks: [`${random(world)}`] }),
    () =>
      bodies.push(
        spawnCollider(world, {
          shape: { kind: "sphere", radius: 0.6 },
          body: "dynamic",
          position: anywhere(),
        }),
      ),
    () => bodies.length > 0 && applyImpulse(some(bodies)!, anywhere()),
    () => castRay(world, { origin: anywhere(), direction: [0, -1, 0], range: Infinity }),
    () => pick(4) === 0 && world.spawn(TransformTrait({ position: anywhere() }), ChaseTrait),
    () => walkTo(her, anywhere()),
    () => addModifier(her, "power", { source: `${pick(3)}`, flat: pick(9), seconds: 0.2 }),
    () => dealDamage(her, { amount: pick(9) }),
    () => stops.push(registerDamageFilter(world, ({ amount }) => (pick(2) ? amount + pick(5) : false))),
    () =>
      stops.push(world.onAdd(PetTrait, pay), world.onRemove(StallTrait, pay), world.onRemove(PetTrait, pay)),
    () => stops.splice(pick(stops.length), 2).forEach((stop) => stop()),
    () => expect(() => world.spawn(StallTrait({ price: "dear" as never }))).toThrow("price"),
  ];
}

test.each([1, 2, 3, 4, 5, 6])("whatever a host does between steps plays back, with seed %d", async (seed) => {
  const pick = (below: number) =>
    Math.floor(((seed = (seed * 48271 + 11) % 2147483647) / 2147483647) * below);
  const record = createRecorder();
  using world = createGameWorld(plugins, { record });
  const hashes = hashesOf(world);
  for (let round = 0; round < 2; round++) {
    const deeds = deedsOf(world, pick);
    for (let tick = 0; tick < 120; tick++) {
      for (let count = pick(6); count > 0; count--) deeds[pick(deeds.length)]();
      world.step();
    }
    if (round === 0) world.reset();
  }
  record.stop();
  expect((await expectAlike(record, hashes)).hash).toBe(hashWorld(world));
});

test("a host's listener that a system sets off is played, and a plugin's own runs once", async () => {
  const breeder = definePlugin({
    name: "breeder",
    setup(world) {
      world.onAdd(PetTrait, (pet) => pet.add(PurseTrait({ coins: random(world) })));
      world.onStep(() => world.spawn(StallTrait));
    },
    systems: { rules: { breed: ({ world }) => void world.spawn(LookTrait, PetTrait) } },
  });
  const record = createRecorder();
  using world = createGameWorld([breeder], { record });
  world.spawn(LookTrait);
  world.onAdd(PetTrait, (pet) => world.tick % 3 === 0 && pet.set(PetTrait, { tricks: [`${Math.random()}`] }));
  world.onAdd(PetTrait, () => world.tick === 9 && record.stop());
  for (let tick = 0; tick < 12; tick++) world.step();
  const tricks: number[] = [];
  const onTick = (played: World) =>
    tricks.push([...played.query(PetTrait)].at(-1)!.get(PetTrait)!.tricks.length);
  expect(await playRecording(record.bytes(), { plugins: [breeder], onTick })).toMatchObject({
    complete: true,
  });
  expect(tricks).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1]);
});

test("a room plays back with its joins, drops, kicks and commands, and no credential", async () => {
  const record = createRecorder();
  const room = await createTestRoom({
    plugins,
    build: obstacles,
    buildId: "r7",
    graceSeconds: 1,
    record,
    authenticate: (credentials) => credentials.split(":")[0],
    canSee: (viewer) =>
      castRay(room.world, { origin: [viewer.id, 9, 0], direction: [0, -1, 0] }) !== undefined,
  });
  const hashes = hashesOf(room.world);
  const pages = [0, 1, 2, 3].map((index) =>
    room.join({ latencyMs: index * 40, jitterMs: 15, credentials: `p${index}:hunter2` }),
  );
  for (let tick = 0; tick < 420; tick++) {
    pages.forEach(({ world, character }, index) => {
      if (!character) return;
      sendInput(character, { move: [Math.sin(tick / 30 + index), 1], jump: tick % 50 === index });
      if (tick % 17 === index) void sendCommand(world, market.commands.pay, { coins: 1 + index });
    });
    if (tick === 100) pages[0].stall(700);
    if (tick === 150) pages[1].drop({ offlineMs: 300 });
    if (tick === 200) pages[2].drop({ offlineMs: 1500 });
    if (tick === 250) room.kick(room.characterOf(pages[3]));
    if (tick === 300) room.world.spawn(StallTrait);
    // Over the rate, which her page has a share of.
    for (let count = tick === 340 ? 40 : 0; count > 0; count--)
      void sendCommand(room.world, market.commands.pay, { coins: 1 }, { from: room.characterOf(pages[0]) });
    room.step();
  }
  expect(room.characterOf(pages[0]).get(PurseTrait)!.coins).toBeLessThan(0);
  room.destroy();
  await expectAlike(record, hashes, plugins, "r7");

  // Text lies at any bit of a byte.
  const bits = BigInt(`0x${Buffer.from(record.bytes()).reverse().toString("hex")}`);
  const texts = [0n, 1n, 2n, 3n, 4n, 5n, 6n, 7n].map((shift) => (bits >> shift).toString(16));
  const holds = (text: string) =>
    texts.some((each) => each.includes(Buffer.from(text).reverse().toString("hex")));
  expect([holds("market.stall"), holds("hunter2")]).toEqual([true, false]);
});

test("a server records each room by itself", async () => {
  const records = new Map<string, Recorder>();
  const server = await serveRoom({
    plugins,
    save: false,
    record: (id) => records.getOrInsert(id, createRecorder()),
  });
  const hashes = ["", "attic"].map((id) => hashesOf(server.room(id).world));
  await vi.waitUntil(() => hashes[1].length > 5, { timeout: 60_000 });
  await server.close();
  await expectAlike(records.get("")!, hashes[0]);
  await expectAlike(records.get("attic")!, hashes[1]);
});

test("restored saves are in the recording, so playback needs no store", async () => {
  const banked = definePlugin({
    name: "banked",
    save: { version: 1, scope: "world", entities: { with: StallTrait } },
  });
  const listed = [...plugins, banked];
  const options = { plugins: listed, build: floor, authenticate: (id: string) => id };
  const save = { store: memoryStore(), world: "square" };
  const monday = await createTestRoom({ ...options, save });
  const first = monday.join({ credentials: "ali" });
  await monday.stepAsync(30);
  monday.world.spawn(StallTrait({ name: "figs" }));
  monday.characterOf(first).set(TransformTrait, { position: [7, 0, 0] });
  monday.destroy();
  await monday.saves.closed;

  const record = createRecorder();
  const tuesday = await createTestRoom({ ...options, save, record });
  const hashes = hashesOf(tuesday.world);
  const page = tuesday.join({ credentials: "ali" });
  await tuesday.stepAsync(60);
  expect([positionOf(tuesday.characterOf(page)).x, tuesday.world.query(StallTrait).length]).toEqual([7, 1]);
  tuesday.destroy();
  await expectAlike(record, hashes, listed);
});

const drifting = (from: number) =>
  definePlugin({
    name: "drift",
    systems: {
      rules: {
        drift({ world, tick }) {
          world.set(StallTrait, { price: tick < from ? tick : 0 });
          if (tick === 20) throw new Error("the till jammed");
        },
      },
    },
  });

test.each([
  [1, { tick: 73, lastAgreedTick: 72, message: expect.stringContaining("on tick 73") }],
  [30, { tick: 90, lastAgreedTick: 60, message: expect.stringContaining("after tick 60, and by tick 90") }],
])("with a hash every %d ticks, the first that differs is named", async (hashEvery, difference) => {
  const record = createRecorder({ hashEvery });
  using world = createGameWorld([drifting(Infinity)], { record });
  for (let tick = 1; tick <= 100; tick++) {
    if (tick === 20) expect(() => world.step()).toThrow("jammed");
    else world.step();
  }
  const [errors, prices] = [[] as unknown[], [] as unknown[]];
  const result = await playRecording(record.bytes(), {
    plugins: [drifting(73)],
    onError: (error) => errors.push(error),
    onDifference: (played) => prices.push(played.get(StallTrait)!.price),
  });
  expect(result).toMatchObject({ difference, complete: false, ticks: difference.tick - 1 });
  expect([errors, prices]).toMatchObject([[{ message: "the till jammed", system: "drift.drift" }], [0]]);
});
