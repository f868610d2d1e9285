import {
  ControlledTrait,
  defineCommand,
  definePlugin,
  defineTrait,
  integer,
  PlayerTrait,
  sendCommand,
  spawnCollider,
  TransformTrait,
  type World,
} from "stepwell";
import { characters } from "stepwell/characters";
import { sendInput } from "stepwell/testing";
import { expect, test } from "vitest";
import { floor, openRoom, positionOf, roomWithPage } from "./arena.ts";
import { PurseTrait, shop } from "./shop.ts";

const game = { plugins: [characters(), shop], build: floor };
const players = (world: World) => world.query(ControlledTrait).length;

test("a command ends in its outcome, by which time its effect has arrived", async () => {
  const { room, page } = await roomWithPage(game);
  const results = [1, 3, 4, 1, 1, 1].map((slot) => sendCommand(page.world, shop.commands.buy, { slot }));
  let answered = false;
  void results[0].then(() => (answered = true));
  while (!answered) {
    room.step();
    await Promise.resolve();
  }
  expect(page.character.get(PurseTrait)!.bought).toBe(3);
  expect((await Promise.all(results)).map((result) => result.ok || result.reason)).toEqual([
    true,
    "sold out",
    expect.stringContaining("slot"),
    true,
    true,
    expect.stringContaining("over its rate"),
  ]);
});

test("a page that differs from its room is refused, with both sides named", async () => {
  const room = await openRoom({ ...game, buildId: "7" });
  const otherShop = definePlugin({
    name: "shop",
    commands: { buy: defineCommand({ slot: integer(1, 4) }) },
    systems: { rules: { sell: { answers: ["buy"], system() {} } } },
  });
  const cases = [
    [{ buildId: "8" }, "build-differs", /"8".*"7"/],
    [{ plugins: [characters()] }, "composition-differs", /\[characters, core\].*\[characters, core, shop\]/],
    [{ plugins: [characters({ speed: 9 }), shop] }, "composition-differs", /"speed":9.*"speed":5/],
    [
      { plugins: [characters(), definePlugin({ name: "shop" })] },
      "composition-differs",
      /systems.*core\.physics.*shop\.sell/,
    ],
    [{ plugins: [characters(), otherShop] }, "schema-differs", /shop\.buy\.slot/],
    [
      { build: (world: World) => void spawnCollider(world, { shape: { kind: "sphere", radius: 1 } }) },
      "scene-differs",
      /colliders/,
    ],
  ] as const;
  const pages = cases.map(([options]) => room.join(options));
  let spawned = 0;
  room.world.onAdd(ControlledTrait, () => spawned++);
  room.step(30);
  for (const [index, [, code, message]] of cases.entries()) {
    expect(pages[index].status).toBe("closed");
    await expect(pages[index].ready).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  }
  expect(spawned).toBe(0);
});

test("a full room refuses a page, and takes one once a player has left", async () => {
  const { room, page } = await roomWithPage({ ...game, maxPlayers: 1 });
  const refused = room.join();
  room.step(10);
  expect(refused.error).toMatchObject({ code: "room-full" });
  page.close();
  room.step(10);
  expect(players(room.world)).toBe(0);
  const next = room.join();
  room.step(30);
  expect([next.status, players(next.world)]).toEqual(["playing", 1]);
});

test.each([0, 2, 4, 5, 6, 8, 10])(
  "M5: a purchase %d ticks before a silent drop runs once, on one character",
  async (ticks) => {
    const { room, page, her } = await roomWithPage(game);
    const [statuses, before] = [[] as string[], page.character];
    page.onStatus((status) => statuses.push(status));
    const result = sendCommand(page.world, shop.commands.buy, { slot: 1 });
    room.step(ticks);
    page.drop({ offlineMs: 1000, unnoticedMs: 4000 });
    room.step(300);
    sendInput(page.character, { move: [1, 0] });
    room.step(60);
    expect(await result).toEqual({ ok: true });
    expect(statuses).toEqual(["reconnecting", "playing"]);
    expect([players(room.world), her.get(PurseTrait)!.bought, page.character === before]).toEqual([
      1,
      1,
      true,
    ]);
    expect(positionOf(her).x).toBeGreaterThan(4);
  },
);

test("her character waits out the grace period, and after it she is a new player", async () => {
  const { room, page, her } = await roomWithPage({ ...game, graceSeconds: 2 });
  page.drop({ offlineMs: 3000 });
  room.step(110);
  const result = sendCommand(page.world, shop.commands.buy, { slot: 1 });
  expect(her.get(PlayerTrait)!.connected).toBe(false);
  room.step(20);
  expect(her.isAlive()).toBe(false);
  room.step(300);
  expect(await result).toEqual({ ok: false, reason: expect.stringContaining("may or may not have run") });
  expect([page.status, players(page.world), page.character.id]).toEqual([
    "playing",
    1,
    room.characterOf(page).id,
  ]);
  const again = sendCommand(page.world, shop.commands.buy, { slot: 1 });
  room.step(30);
  expect([await again, page.character.get(PurseTrait)!.bought]).toEqual([{ ok: true }, 1]);
});

test("a page that hears nothing connects again, and one that cannot gives up", async () => {
  const { room, page, her } = await roomWithPage(game);
  page.stall(7000);
  room.step(330);
  expect(page.status).toBe("reconnecting");
  room.step(200);
  expect([page.status, page.character.id]).toEqual(["playing", her.id]);

  page.drop({ offlineMs: 1e6 });
  const result = sendCommand(page.world, shop.commands.buy, { slot: 1 });
  room.step(4000);
  expect(page.error).toMatchObject({ code: "room-unreachable" });
  expect((await result).ok).toBe(false);
});

test("authenticate names the player, refuses strangers, and gives her character to her newest page", async () => {
  const ids: string[] = [];
  const greeter = definePlugin({
    name: "greeter",
    onCharacterSpawn(step, her) {
      if (step.authoritative) ids.push(her.get(PlayerTrait)!.id);
    },
  });
  const room = await openRoom({
    plugins: [greeter, shop],
    authenticate: (ticket) => ticket === "open sesame" && "ali",
  });
  const [stranger, first] = ["open barley", "open sesame"].map((credentials) => room.join({ credentials }));
  room.step(30);
  void sendCommand(first.world, shop.commands.buy, { slot: 1 });
  room.step(30);
  const second = room.join({ credentials: "open sesame" });
  room.step(30);
  void sendCommand(second.world, shop.commands.buy, { slot: 1 });
  room.step(30);
  expect([stranger.error, first.error]).toMatchObject([{ code: "not-authenticated" }, { code: "replaced" }]);
  expect([ids, second.character.get(PurseTrait)!.bought]).toEqual([["ali"], 2]);
});

test("a system may kick a player, and a room that closes says why", async () => {
  const bouncer = definePlugin({
    name: "bouncer",
    systems: {
      rules: {
        bounce({ world }) {
          for (const her of world.query(ControlledTrait))
            if (positionOf(her).x > 1) room.kick(her, "out of bounds");
        },
      },
    },
  });
  const room = await openRoom({ plugins: [characters(), bouncer], build: floor });
  const [kicked, other] = [room.join(), room.join()];
  room.step(30);
  sendInput(kicked.character, { move: [1, 0] });
  room.step(60);
  expect(kicked.error).toMatchObject({ code: "kicked", message: expect.stringContaining("out of bounds") });
  expect(players(other.world)).toBe(1);
  room.close("back at noon");
  room.step();
  expect(other.error).toMatchObject({
    code: "room-closed",
    message: expect.stringContaining("back at noon"),
  });
});

test("a system that throws costs no page its frames, and only the room steps its world", async () => {
  const faulty = definePlugin({
    name: "faulty",
    systems: {
      rules: {
        fail({ tick }) {
          if (tick > 120) throw new RangeError("oops");
        },
      },
    },
  });
  const { room, page } = await roomWithPage({ plugins: [faulty] });
  const thing = room.world.spawn(TransformTrait);
  for (let tick = 0; tick < 30; tick++) expect(() => room.step()).toThrow(RangeError);
  expect(page.world.entity(thing.id)).toBeDefined();
  expect(() => room.world.step()).toThrow("step the room");
  expect(() => page.world.reset()).toThrow("step the room");
});

const NoiseTrait = defineTrait("connections.noise", { value: 0 });

test("M7: of eight pages, one stops reading for 60 s", async () => {
  const room = await openRoom({ ...game, silenceSeconds: 120 });
  const noises = Array.from({ length: 200 }, () => room.world.spawn(NoiseTrait));
  const sent = Array.from({ length: 8 }, () => ({ bytes: 0, frames: 0 }));
  const pages = sent.map((count) =>
    room.join({
      onBytes: (frame) =>
        Object.assign(count, { bytes: count.bytes + frame.length, frames: count.frames + 1 }),
    }),
  );
  room.step(60);
  for (const count of sent) Object.assign(count, { bytes: 0, frames: 0 });
  pages[0].stall(60_000);
  pages[0].hide(60_000);
  for (let tick = 0; tick < 3599; tick++) {
    if (tick % 3 === 0)
      noises.forEach((noise, index) => noise.set(NoiseTrait, { value: Math.sin(tick * index) }));
    room.step();
  }
  expect(sent[0].bytes).toBeLessThan(260 * 1024);
  expect(sent[1].bytes).toBeGreaterThan(1e6);
  expect(sent.slice(1).map(({ frames }) => frames)).toEqual(Array.from({ length: 7 }, () => 1199));
  room.step(60);
  expect(pages.map(({ status, stats }) => [status, stats.corrections])).toEqual(
    pages.map(() => ["playing", 0]),
  );
  expect(noises.map(({ id }) => pages[0].world.entity(id)!.get(NoiseTrait))).toEqual(
    noises.map((noise) => noise.get(NoiseTrait)),
  );
});

test("M7: under the default limits she is dropped in 10 s, and her page joins afresh when it reads again", async () => {
  const { room, page, her } = await roomWithPage(game);
  let frames = 0;
  const other = room.join({ onBytes: () => frames++ });
  room.step(60);
  page.stall(60_000);
  page.hide(60_000);
  frames = 0;
  room.step(630);
  expect(her.get(PlayerTrait)!.connected).toBe(false);
  room.step(2970 + 120);
  expect([her.isAlive(), page.status, players(page.world)]).toEqual([false, "playing", 2]);
  expect([frames, other.stats.replays]).toEqual([1240, 0]);
});

test.each([
  ["its hello is late", { helloSeconds: 1 }],
  ["the room's door is crowded", { maxWaiting: 1, helloSeconds: 1 }],
])("a page that is reconnecting tries again when %s", async (_, limits) => {
  const { room, page, her } = await roomWithPage({ ...game, ...limits }, { latencyMs: 0 });
  const crowded = "maxWaiting" in limits;
  if (crowded) room.join({ latencyMs: 2000 });
  page.drop();
  room.step(1);
  if (!crowded) page.stall(2000);
  room.step(300);
  expect([page.error, page.status]).toEqual([undefined, "playing"]);
  expect(room.characterOf(page)).toBe(her);
});
