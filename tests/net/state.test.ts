import {
  buildScene,
  castRay,
  ColliderTrait,
  defineCommand,
  defineEvent,
  definePlugin,
  defineTrait,
  drawPose,
  dumpWorld,
  emitEvent,
  entity,
  type Entity,
  HiddenTrait,
  json,
  list,
  NameTrait,
  onEvent,
  oneOf,
  random,
  readCommands,
  record,
  rememberPoses,
  RunContext,
  sendCommand,
  spawnCollider,
  TransformTrait,
  vector,
  VelocityTrait,
  type World,
} from "stepwell";
import { characters, returnToSpawn } from "stepwell/characters";
import { sendInput, type TestPage } from "stepwell/testing";
import { Object3D } from "three";
import { expect, test } from "vitest";
import { floor, openRoom, positionOf, roomWithPage } from "./arena.ts";

const EveryKindTrait = defineTrait("state.everyKind", {
  number: 0,
  flag: false,
  text: "",
  place: vector(),
  mood: oneOf("calm", "cross"),
  friend: entity(),
  friends: list(entity()),
  pack: record({ apples: 0, at: vector() }),
  extra: json(),
});
const HeatTrait = defineTrait("state.heat", { degrees: 0 }, { precision: { degrees: 0.1 } });
const Marked = defineTrait("state.marked");
const HandTrait = defineTrait("state.hand", { card: "", luck: 0 }, { ownerOnly: true });
const PlotTrait = defineTrait("state.plot", { twist: "", odds: 0 }, { serverOnly: true });
const Rang = defineEvent("state.rang", { count: 0 });
const Tolled = defineEvent("state.tolled", { count: 0 });
const Whispered = defineEvent("state.whispered", { words: "" }, { ownerOnly: true });
const Schemed = defineEvent("state.schemed", { words: "" }, { serverOnly: true });

const plugins = [characters()];
const traitsOf = (world: World, { id }: Entity) =>
  dumpWorld(world).entities.find((each) => each.id === id)?.traits;

test("every kind of field arrives, changes and leaves, for a page that is there and one that joins late", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build: floor });
  const thing = room.world.spawn(EveryKindTrait, Marked);
  room.step(20);
  thing.set(EveryKindTrait, {
    number: Math.PI * 1e200,
    flag: true,
    text: "żółw 🐢",
    place: [0.1, -0, 1e-300],
    mood: "cross",
    friend: her,
    friends: [her, thing],
    pack: { apples: 3, at: [1, 2, 3] },
    extra: { deep: [1, "two", null] },
  });
  room.world.set(HeatTrait, { degrees: 0.31 });
  const late = room.join();
  room.step(20);
  for (const { world } of [page, late]) {
    expect(traitsOf(world, thing)).toEqual(traitsOf(room.world, thing));
    expect(world.entity(thing.id)!.get(EveryKindTrait)!.friend).toBe(world.entity(her.id));
    expect(world.get(HeatTrait)).toEqual({ degrees: 0.3 });
  }
  const copy = page.world.entity(thing.id)!;
  thing.remove(Marked);
  room.world.remove(HeatTrait);
  room.step(20);
  expect([copy.has(Marked), page.world.has(HeatTrait)]).toEqual([false, false]);
  thing.destroy();
  room.step(20);
  expect(copy.isAlive()).toBe(false);
});

test("she gets every bit of her own traits, and others get their precision", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build: floor });
  const other = room.join();
  her.add(HeatTrait({ degrees: 36.6789 }));
  room.step(30);
  expect(page.character.get(HeatTrait)!.degrees).toBe(36.6789);
  expect(other.world.entity(her.id)!.get(HeatTrait)!.degrees).toBe(36.7);
});

test("the stream wins over whatever a page does to the room's entities", async () => {
  const { room, page } = await roomWithPage({ plugins, build: floor });
  const [written, stripped, destroyed] = [0, 1, 2].map(() =>
    room.world.spawn(HeatTrait({ degrees: 5 }), TransformTrait),
  );
  room.step(30);
  page.world.entity(written.id)!.set(HeatTrait, { degrees: 99 });
  page.world.entity(written.id)!.set(TransformTrait, { position: [9, 9, 9] });
  page.world.entity(written.id)!.add(Marked);
  page.world.entity(stripped.id)!.remove(HeatTrait, TransformTrait);
  page.world.entity(destroyed.id)!.destroy();
  const own = page.world.spawn(HeatTrait({ degrees: 1 }));
  room.step(2);
  for (const each of [written, stripped, destroyed])
    expect(traitsOf(page.world, each)).toEqual(traitsOf(room.world, each));
  expect([own.id < 0, own.get(HeatTrait)]).toEqual([true, { degrees: 1 }]);
});

/** Frames are packed in bits, so a secret could start at any of eight places in a byte. */
function holds(frames: Uint8Array[], secret: Uint8Array): boolean {
  const bytes = Buffer.concat(frames);
  const shifted = (by: number) =>
    Buffer.from(bytes.map((byte, at) => (byte >> by) | (bytes[at + 1] << (8 - by))));
  return Array.from({ length: 8 }, (_, by) => by).some((by) => shifted(by).includes(Buffer.from(secret)));
}

test("no byte of a secret reaches a page", async () => {
  /** What two pages are sent, in a game whose only secrets are made from `secret`. */
  async function bytesSent(secret: string, draws: number) {
    const room = await openRoom({ plugins, build: floor });
    const frames: Uint8Array[][] = [[], []];
    const [owner] = frames.map((heard) => room.join({ onBytes: (frame) => heard.push(frame) }));
    room.step(30);
    const her = room.characterOf(owner);
    for (let tick = 0; tick < 30; tick++) {
      for (let draw = 0; draw < draws; draw++) random(room.world);
      her.add(HandTrait, PlotTrait);
      her.set(HandTrait, { card: `hand-${secret}`, luck: random(her) * draws });
      her.set(PlotTrait, { twist: `plot-${secret}`, odds: random(room.world) });
      room.world.set(PlotTrait, { twist: `plot-${secret}` });
      room.world.set(HandTrait, { card: `world-${secret}` });
      for (let draw = 0; draw < draws; draw++) room.world.spawn(PlotTrait({ twist: secret }));
      emitEvent(her, Whispered, { words: `whisper-${secret}` });
      emitEvent(her, Schemed, { words: `scheme-${secret}` });
      room.step();
    }
    return frames;
  }
  const [[owner, other], [, otherAgain]] = [await bytesSent("alpha", 1), await bytesSent("a longer one", 3)];
  const told = (frames: Uint8Array[]) =>
    ["hand-alpha", "whisper-alpha", "plot-alpha", "scheme-alpha", "world-alpha", "state.plot"].filter(
      (secret) => holds(frames, Buffer.from(secret)),
    );
  expect(told(owner)).toEqual(["hand-alpha", "whisper-alpha"]);
  expect(told(other)).toEqual([]);
  // After the welcome, which has her own token, not one bit depends on the secrets or on the room's draws.
  expect(other.length).toBeGreaterThan(15);
  expect(otherAgain.slice(1)).toEqual(other.slice(1));
});

test("onCharacterSpawn runs on a page for her alone, and another's ownerOnly trait is absent", async () => {
  const spawned: [World, number][] = [];
  const dealer = definePlugin({
    name: "dealer",
    onCharacterSpawn(step, her) {
      spawned.push([step.world, her.id]);
      her.add(HandTrait({ card: step.authoritative ? "ace" : "guess" }), PlotTrait);
    },
  });
  const { room, page, her } = await roomWithPage({ plugins: [characters(), dealer], build: floor });
  const other = room.join();
  room.step(30);
  expect(spawned.filter(([world]) => world === page.world)).toEqual([[page.world, her.id]]);
  expect([page.character.get(HandTrait)!.card, page.character.has(PlotTrait)]).toEqual(["ace", false]);
  expect(other.world.entity(her.id)!.has(HandTrait)).toBe(false);
});

test("entities at rest cost nothing, and the send rate sets the number of frames", async () => {
  async function quietSecond(count: number, sendRate: number) {
    const sizes: number[] = [];
    const room = await openRoom({ sendRate });
    for (let index = 0; index < count; index++)
      room.world.spawn(TransformTrait({ position: [index, 0, 0] }), HeatTrait);
    room.join({ onBytes: (frame) => sizes.push(frame.length) });
    room.step(60);
    sizes.length = 0;
    room.step(60);
    return sizes;
  }
  const [empty, crowded] = [await quietSecond(0, 20), await quietSecond(5000, 20)];
  expect(empty).toHaveLength(20);
  // Her id is larger by then.
  expect(Math.max(...crowded)).toBeLessThanOrEqual(Math.max(...empty) + 2);
  expect(await quietSecond(0, 10)).toHaveLength(10);
  await expect(openRoom({ sendRate: 25 })).rejects.toThrow("sendRate");
});

test("events arrive once and in order, through a stall and a drop, and outlive their entities", async () => {
  const { room, page } = await roomWithPage({});
  const heard: number[] = [];
  onEvent(page.world, Rang, ({ value }) => heard.push(value.count));
  const living = new Set<boolean>();
  onEvent(page.world, Tolled, ({ entity: bell }) => living.add(bell.isAlive()));
  for (let count = 0; count < 300; count++) {
    const bell = room.world.spawn();
    emitEvent(bell, Rang, { count });
    emitEvent(bell, Tolled, { count });
    bell.destroy();
    if (count === 50) page.stall(700);
    if (count === 150) page.drop({ offlineMs: 500 });
    room.step();
  }
  room.step(60);
  expect(heard).toEqual(Array.from({ length: 300 }, (_, count) => count));
  expect([...living]).toEqual([false]);
});

test("an event from a system that runs on both sides is heard once", async () => {
  const clock = definePlugin({
    name: "clock",
    systems: {
      rules: {
        chime: {
          runsOn: RunContext.Both,
          system({ world, tick }) {
            if (tick > 120 && tick % 50 === 0) emitEvent(world, Rang, { count: tick });
          },
        },
      },
    },
  });
  const { room, page } = await roomWithPage({ plugins: [clock] }, { latencyMs: 100 });
  const heard: number[] = [];
  onEvent(page.world, Rang, ({ value }) => heard.push(value.count));
  room.step(150);
  expect(heard).toEqual([150, 200, 250]);
});

test("an entity enters a view at its distance and leaves past the margin, and fields follow it", async () => {
  const { room, page } = await roomWithPage({ plugins, build: floor, viewDistance: 20 });
  const [wolf, wall] = [
    room.world.spawn(TransformTrait),
    spawnCollider(room.world, { shape: { kind: "sphere", radius: 1 }, position: [500, 0, 0] }),
  ];
  const note = room.world.spawn(EveryKindTrait({ friend: wolf }));
  const seen = [21, 19, 21, 23, 21, 19].map((x) => {
    wolf.set(TransformTrait, { position: [x, 0, 0] });
    room.step(30);
    const friend = page.world.entity(note.id)!.get(EveryKindTrait)!.friend;
    expect(friend).toBe(page.world.entity(wolf.id));
    return friend && positionOf(friend).x;
  });
  expect(seen).toEqual([undefined, 19, 21, undefined, undefined, 19]);
  expect(page.world.entity(wall.id)!.has(ColliderTrait)).toBe(true);
});

test("canSee hides an entity, its events, and even whether it exists", async () => {
  const pointer = definePlugin({
    name: "pointer",
    commands: { point: defineCommand({ at: entity(HeatTrait) }) },
    systems: {
      rules: {
        take: { answers: ["point"], system: (step) => void readCommands(step, pointer.commands.point) },
      },
    },
  });
  const { room, page } = await roomWithPage({ plugins: [pointer], canSee: (_, thing) => !thing.has(Marked) });
  const [spy, ghost] = [room.world.spawn(HeatTrait), room.world.spawn(HeatTrait)];
  let heard = 0;
  onEvent(page.world, Rang, () => heard++);
  room.step(30);
  const [spyHere, ghostHere] = [spy, ghost].map(({ id }) => page.world.entity(id)!);
  const allowed = sendCommand(page.world, pointer.commands.point, { at: spyHere });
  room.step(30);
  spy.add(Marked);
  ghost.destroy();
  const refused = [spyHere, ghostHere].map((at) => sendCommand(page.world, pointer.commands.point, { at }));
  room.step(6);
  emitEvent(spy, Rang);
  room.step(30);
  expect(await allowed).toEqual({ ok: true });
  const gone = { ok: false, reason: "pointer.point.at names an entity that is gone or out of view" };
  expect(await Promise.all(refused)).toEqual([gone, gone]);
  expect([spyHere.isAlive(), heard]).toEqual([false, 0]);
});

const down = { origin: [0, 9, 40], direction: [0, -1, 0], range: 20 } as const;

test("a scene's entities are bound by key, hidden while the room's are gone, and their meshes never sent", async () => {
  const built = new Map<World, Entity[]>();
  const positions = Array.from({ length: 9000 }, (_, index) => Math.sin(index) * 5);
  function build(world: World) {
    const equals = [0, 1].map(() => world.spawn(HeatTrait({ degrees: 1 }), PlotTrait));
    const rolled = world.spawn(EveryKindTrait({ number: random(world), friend: equals[0] }));
    built.set(world, [
      ...equals,
      rolled,
      spawnCollider(world, { shape: { kind: "mesh", positions }, position: [0, 0, 40] }),
    ]);
  }
  const { room, page } = await roomWithPage({ build, seed: undefined });
  const [theirs, hers] = [built.get(room.world)!, built.get(page.world)!];
  expect(hers.map(({ id }) => id)).toEqual(theirs.map(({ id }) => id));
  expect(hers[0].has(PlotTrait)).toBe(false);
  expect(page.stats.bytesReceived).toBeLessThan(positions.length * 4);
  expect(castRay(page.world, down)!.entity).toBe(hers[3]);

  const id = theirs[3].id;
  theirs[1].set(HeatTrait, { degrees: 2 });
  theirs[3].destroy();
  room.step(30);
  expect(hers.slice(0, 2).map((each) => each.get(HeatTrait)!.degrees)).toEqual([1, 2]);
  expect([
    hers[3].isAlive(),
    hers[3].has(HiddenTrait),
    page.world.entity(id),
    castRay(page.world, down),
  ]).toEqual([true, true, undefined, undefined]);
});

test.each(["room", "page"])(
  "a scene that mounts after the welcome is bound, when the %s's is first",
  async (first) => {
    const { room, page } = await roomWithPage({});
    const mount = (world: World) =>
      buildScene(world, () => {
        const gate = spawnCollider(world, { shape: { kind: "box", size: [2, 2, 2] }, position: [0, 0, 40] });
        gate.add(NameTrait({ name: "gate" }));
        return gate;
      });
    // React's StrictMode mounts everything twice.
    mount(page.world).destroy();
    const gates = (first === "room" ? [room, page] : [page, room]).map(({ world }) => {
      const gate = mount(world);
      room.step(30);
      return gate;
    });
    expect(gates[0].id).toBe(gates[1].id);
    expect([...page.world.query(NameTrait)]).toEqual([castRay(page.world, down)!.entity]);
    expect(gates.some((gate) => gate.has(HiddenTrait))).toBe(false);
  },
);

test.each([59.94, 75, 144])(
  "others are drawn at a steady speed at %d frames a second, and never across a teleport",
  async (framesPerSecond) => {
    const { room, page: walker, her } = await roomWithPage({ plugins, build: floor });
    const [drawn, places] = [new Object3D(), [] as number[]];
    const page: TestPage = room.join({
      latencyMs: 60,
      jitterMs: 15,
      framesPerSecond,
      beforeTick: () => rememberPoses(page.world),
      onFrame(alpha) {
        const copy = page.world.entity(her.id);
        if (copy && drawPose(copy, alpha, drawn)) places.push(drawn.position.x);
      },
    });
    sendInput(walker.character, { move: [1, 0] });
    room.step(600);
    places.length = 0;
    room.step(600);
    // Over a quarter of a second, so that the step of a position on the wire does not count.
    const span = Math.round(framesPerSecond / 4);
    const speeds = places.slice(span).map((x, frame) => ((x - places[frame]) * framesPerSecond) / span);
    expect(Math.max(...speeds.map((speed) => Math.abs(speed / 5 - 1)))).toBeLessThan(0.01);

    places.length = 0;
    returnToSpawn(her);
    room.step(60);
    expect(places.filter((x) => x > 6 && x < 90)).toEqual([]);
    expect(places.at(-1)).toBeLessThan(6);
  },
);

test("a dynamic body that comes to rest is exactly where the room has it", async () => {
  const { room, page } = await roomWithPage({ build: floor });
  const crate = spawnCollider(room.world, {
    shape: { kind: "box", size: [1, 1, 1] },
    position: [3.1234, 2, 0],
    body: "dynamic",
  });
  crate.set(VelocityTrait, { angular: [1, 2, 3] });
  room.step(400);
  expect(page.world.entity(crate.id)!.get(TransformTrait)).toEqual(crate.get(TransformTrait));
});
