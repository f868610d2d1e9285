import { type Entity, TransformTrait, type World } from "stepwell";
import { characters, spawnCharacter } from "stepwell/characters";
import {
  dialog,
  endConversation,
  interruptRoutine,
  npcs,
  RoutineProgressTrait,
  routines,
  RoutinesTrait,
  setRoutine,
  SpeechTrait,
  startConversation,
} from "stepwell/npcs";
import { createHeadlessGame, createTestRoom, placeCharacter } from "stepwell/testing";
import { beforeEach, expect, test } from "vitest";
import { at, build, join, positionOf, thrownBy } from "./games.ts";

const plugins = [characters(), npcs()];
const ticks: number[] = [];
beforeEach(() => {
  ticks.length = 0;
});
const mark = { do: ({ world }: { world: World }) => void ticks.push(world.tick) };

const chat = dialog("chat").node("hello", { line: "Hello." }).start();
const guard = routines("guard")
  .routine("patrol", [{ walk: [20, 0, 0] }, mark, { wait: 1 }, { walk: () => [10, 0, 0] }, mark, { wait: 1 }])
  .routine("salute", [{ face: "player" }, { say: ({ player }) => `Halt, ${player!.id}!`, seconds: 1 }])
  .on("approach", "salute", { radius: 2 })
  .start("patrol");
const crier = routines("crier")
  .routine("hours", [mark, { wait: 1 }])
  .routine("wake", [{ say: "Morning!", seconds: 0.5 }], { next: "hours" })
  .routine("fuss", [mark])
  .on("bell", "wake")
  .routine("cough", [{ wait: 0.5 }])
  .on("dust", "cough")
  .start();

function post(world: World): Entity {
  const npc = spawnCharacter(world, { position: [10, 0, 0] });
  npc.add(RoutinesTrait({ name: guard }));
  return npc;
}

test("an NPC walks its waypoints, round and round", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const npc = post(game.world);
  const ends = [1, 2, 3].map((count) => {
    while (ticks.length < count && game.world.tick < 900) game.step();
    return Math.round(positionOf(npc).x * 10) / 10;
  });
  expect(ends).toEqual([20, 10, 20]);
});

test("waits land on their ticks, and an interruption keeps what was left of one", async () => {
  using game = await createHeadlessGame({ plugins });
  const npc = game.world.spawn(RoutinesTrait({ name: crier }));
  game.step(80);
  interruptRoutine(npc, "dust");
  game.step(80);
  expect(ticks).toEqual([1, 61, 152]);
  interruptRoutine(npc, "bell");
  game.step();
  expect(npc.get(SpeechTrait)?.text).toBe("Morning!");
  game.step(30);
  expect([ticks.at(-1), npc.has(SpeechTrait)]).toEqual([191, false]);
  setRoutine(npc, "fuss");
  game.step(3);
  expect(ticks.slice(-3)).toEqual([192, 193, 194]);
  expect(() => setRoutine(npc, "nap")).toThrow('the routines "crier" have no "nap"');
  expect(() => interruptRoutine(npc, "rain")).toThrow('do not handle "rain"');
  npc.remove(RoutinesTrait);
  game.step(3);
  expect([ticks.at(-1), npc.has(RoutineProgressTrait)]).toEqual([194, false]);
});

test("an NPC that is given other routines starts on them", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const npc = post(game.world);
  game.step(20);
  npc.set(RoutinesTrait, { name: crier });
  game.step(61);
  expect([ticks, positionOf(npc).x < 12]).toEqual([[21, 81], true]);
});

test("an approach interrupts a walk once, and the walk goes on", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const [npc, her] = [post(game.world), placeCharacter(game.world, { position: [15, 0, 1.5] })];
  game.step(70);
  const stopped = positionOf(npc);
  expect([npc.get(SpeechTrait)?.text, stopped.x < 14]).toEqual([`Halt, ${her.id}!`, true]);
  const { y, w } = npc.get(TransformTrait)!.rotation;
  expect(Math.tan(2 * Math.atan2(y, w))).toBeCloseTo((15 - stopped.x) / 1.5, 1);
  game.step(20);
  expect(positionOf(npc).x).toBe(stopped.x);
  game.step(110);
  expect([ticks.length, Math.round(positionOf(npc).x)]).toEqual([1, 20]);
});

test("it stands for as long as anyone talks with it", async () => {
  using game = await createHeadlessGame({ plugins, build });
  const npc = post(game.world);
  const players = [4, -4].map((z) => placeCharacter(game.world, { position: [12, 0, z] }));
  game.step(20);
  for (const her of players) startConversation(her, npc, chat);
  game.step(2);
  const { x } = positionOf(npc);
  for (const her of players) {
    game.step(200);
    expect(positionOf(npc).x).toBe(x);
    endConversation(her);
  }
  game.step(130);
  expect([ticks.length, Math.round(positionOf(npc).x)]).toEqual([1, 20]);
});

test("a step that throws keeps its stack, and costs no other NPC its turn", async () => {
  const clumsy = routines("clumsy")
    .routine("trip", [
      {
        do: function trip() {
          throw new RangeError("root");
        },
      },
    ])
    .start();
  using game = await createHeadlessGame({ plugins });
  for (const name of [clumsy, crier]) game.world.spawn(RoutinesTrait({ name }));
  expect(thrownBy(() => game.step()).stack).toMatch(
    /root\n.*trip[^]*The routines "clumsy", routine "trip", step 0/,
  );
  game.step(30);
  expect(ticks).toEqual([1]);
  expect(() => game.world.spawn(RoutinesTrait({ name: "baker" }))).toThrow('is named "baker"');
});

test("pages see an NPC walk and speak, and run none of its steps", async () => {
  using room = await createTestRoom({
    plugins,
    build(world) {
      build(world);
      post(world);
      world.spawn(at(0, 0, 9), RoutinesTrait({ name: crier }));
    },
  });
  const [page] = join(room, 1);
  const [walker, speaker] = room.world.query(RoutinesTrait);
  interruptRoutine(speaker, "bell");
  room.step(20);
  expect(page.world.entity(speaker.id)!.get(SpeechTrait)?.text).toBe("Morning!");
  room.step(80);
  expect(positionOf(page.world.entity(walker.id)!).x).toBeCloseTo(20, 1);
  expect([ticks.length, page.world.query(RoutineProgressTrait).length, page.stats.replays]).toEqual([
    4, 0, 0,
  ]);
});
