import { definePlugin, type Entity, hashWorld, TransformTrait, wasPressed } from "stepwell";
import { characters } from "stepwell/characters";
import {
  defineMachine,
  holdWaits,
  machines,
  MachinesTrait,
  readMachine,
  releaseWaits,
  send,
  startMachine,
  StateChangedEvent,
  stopMachine,
} from "stepwell/machines";
import { createHeadlessGame, createTestRoom, forceReplay, sendInput } from "stepwell/testing";
import { beforeEach, expect, expectTypeOf, test } from "vitest";
import { at, build, heard, join, thrownBy } from "./games.ts";

const log: string[] = [];
const note = (words: string) => () => void log.push(words);
beforeEach(() => {
  log.length = 0;
});

const wolf = defineMachine("wolf", {
  context: { bites: 0 },
  on: { shot: "dead" },
  states: {
    alive: {
      enter: note("+alive"),
      exit: note("-alive"),
      on: { startled: "alive.hunting" },
      states: {
        resting: { enter: note("+resting"), exit: note("-resting"), wait: { seconds: 1.4, to: "hunting" } },
        hunting: {
          enter: note("+hunting"),
          exit: note("-hunting"),
          on: {
            bite: [
              { if: ({ context }) => context.bites >= 2, to: "resting", do: note("sated") },
              { do: ({ context }) => context.bites++ },
            ],
          },
          when: { if: ({ entity }) => (entity.get(TransformTrait)?.position.x ?? 0) > 9, to: "dead" },
        },
      },
    },
    dead: { enter: note("+dead") },
  },
});
const lamp = defineMachine("lamp", {
  states: { off: { on: { flick: "on" } }, on: { wait: { seconds: () => 0.5, to: "off" } } },
});
const stateOf = (entity: Entity) => readMachine(entity, wolf)?.state;

async function den() {
  const game = await createHeadlessGame({ plugins: [machines()] });
  const entity = game.world.spawn(at(0, 0, 0));
  startMachine(entity, wolf);
  return Object.assign(game, { entity });
}

test("events are handled at any level, at once, with exits before entries", async () => {
  using game = await den();
  const { entity, world } = game;
  const moves = heard(world, StateChangedEvent);
  expect(send(entity, wolf, "bite")).toBe(false);
  expect(send(entity, wolf, "startled")).toBe(true);
  expect([1, 2, 3].map(() => send(entity, wolf, "bite"))).toEqual([false, false, true]);
  expect(entity.get(wolf.trait)).toEqual({ bites: 2 });
  expect(send(entity, wolf, "shot")).toBe(true);
  expect(log.join(" ")).toBe(
    "+alive +resting -resting +hunting -hunting sated +resting -resting -alive +dead",
  );
  game.step();
  expect(moves.at(-1)?.value).toEqual({ machine: "wolf", from: "alive.resting", to: "dead", event: "shot" });
  expect(() => send(entity, wolf, "shoot")).toThrow('no state of the machine "wolf" handles "shoot"');
  expectTypeOf(stateOf(entity)).toEqualTypeOf<
    "alive" | "alive.resting" | "alive.hunting" | "dead" | undefined
  >();
});

test("a wait lands on its tick, and one that is held loses no time", async () => {
  using game = await den();
  game.step(30);
  holdWaits(game.entity, wolf);
  game.step(500);
  expect(readMachine(game.entity, wolf)).toMatchObject({
    state: "alive.resting",
    secondsLeft: 0.9,
    held: true,
  });
  releaseWaits(game.entity, wolf);
  game.step(53);
  expect(stateOf(game.entity)).toBe("alive.resting");
  game.step();
  expect(readMachine(game.entity, wolf)).toEqual({
    state: "alive.hunting",
    seconds: 0,
    secondsLeft: Infinity,
    held: false,
  });
});

test("a parent's wait runs on while its children change, and ends once", async () => {
  const siege = defineMachine("siege", {
    states: {
      on: {
        when: { if: () => true, do: note("drum") },
        wait: { seconds: 1, to: "on.late", do: note("horn") },
        states: { a: { wait: { seconds: 0.1, to: "b" } }, b: { wait: { seconds: 0.1, to: "a" } }, late: {} },
      },
    },
  });
  using game = await den();
  startMachine(game.entity, siege);
  game.step(61);
  expect(readMachine(game.entity, siege)?.state).toBe("on.late");
  game.step(120);
  expect(log.filter((each) => each === "horn")).toHaveLength(1);
});

test("a condition is tried only in its own state, and may call the engine", async () => {
  using game = await den();
  game.entity.set(TransformTrait, { position: [10, 0, 0] });
  game.step(84);
  expect(stateOf(game.entity)).toBe("alive.hunting");
  game.step();
  expect(stateOf(game.entity)).toBe("dead");
});

test("each state is a tag, and an entity runs several machines", async () => {
  using game = await den();
  const { entity, world } = game;
  const tagged = () => wolf.states.filter((state) => world.queryFirst(wolf.tags[state]) === entity);
  startMachine(entity, lamp);
  send(entity, lamp, "flick");
  expect(tagged()).toEqual(["alive", "alive.resting"]);
  game.step(29);
  expect(entity.has(lamp.tags.on)).toBe(true);
  stopMachine(entity, wolf);
  expect([tagged(), entity.has(wolf.trait), log.slice(-2)]).toEqual([[], false, ["-resting", "-alive"]]);
  expect(() => send(entity, wolf, "shot")).toThrow("call startMachine first");
  game.step();
  expect(entity.has(lamp.tags.off)).toBe(true);
  startMachine(entity, wolf, { bites: 7 });
  expect(entity.get(wolf.trait)).toEqual({ bites: 7 });
});

test("a world that is handed the trait finds the machine and its functions by name", async () => {
  using first = await den();
  using second = await createHeadlessGame({ plugins: [machines()] });
  const restored = second.world.spawn(MachinesTrait(first.entity.get(MachinesTrait)));
  second.step();
  expect(restored.has(wolf.tags["alive.resting"])).toBe(true);
  second.step(83);
  expect(log).toEqual(["+alive", "+resting", "-resting", "+hunting"]);
});

test("an action may send again or destroy its entity, and one that throws keeps its stack", async () => {
  function explode(): boolean {
    throw new RangeError("fuse");
  }
  const relay = defineMachine("relay", {
    on: { pass: "passing", burn: "burning", end: "ending", arm: "armed" },
    states: {
      idle: {},
      passing: {
        enter: ({ entity }): void => void send(entity, relay, "burn"),
        states: { inner: { enter: note("no") } },
      },
      burning: {},
      ending: { enter: ({ entity }) => entity.destroy(), states: { inner: { enter: note("no") } } },
      armed: { when: { if: explode, to: "idle" } },
    },
  });
  using game = await den();
  const entity = game.world.spawn();
  startMachine(entity, relay);
  send(entity, relay, "pass");
  expect(relay.states.filter((state) => entity.has(relay.tags[state]))).toEqual(["burning"]);
  send(entity, relay, "arm");
  game.entity.set(TransformTrait, { position: [10, 0, 0] });
  send(game.entity, wolf, "startled");
  const error = thrownBy(() => game.step());
  expect(error).toBeInstanceOf(RangeError);
  expect(error.stack).toMatch(/at explode[^]*The machine "relay", state "armed", when, if/);
  expect(stateOf(game.entity)).toBe("dead");
  expect(send(entity, relay, "end")).toBe(true);
  expect([entity.isAlive(), log.includes("no")]).toEqual([false, false]);
});

test("a reset world runs its machines as a new one does", async () => {
  using game = await den();
  game.step(90);
  const hash = hashWorld(game.world);
  game.world.reset();
  startMachine(game.world.spawn(at(0, 0, 0)), wolf);
  game.step(90);
  expect(hashWorld(game.world)).toBe(hash);
});

test("pages see the room's states and run none of its actions, and a wait sends nothing", async () => {
  using room = await createTestRoom({ plugins: [characters(), machines()], build });
  const [page] = join(room, 1);
  const entity = room.world.spawn(at(0, 0, 0));
  startMachine(entity, wolf);
  room.step(20);
  const [twin, sent] = [page.world.entity(entity.id)!, entity.get(MachinesTrait)];
  expect(twin.has(wolf.tags["alive.resting"])).toBe(true);
  room.step(60);
  expect([entity.get(MachinesTrait), twin.get(MachinesTrait)]).toEqual([sent, sent]);
  room.step(30);
  expect([stateOf(twin), twin.has(wolf.tags["alive.resting"])]).toEqual(["alive.hunting", false]);
  expect(log).toEqual(["+alive", "+resting", "-resting", "+hunting"]);
  expect(page.stats.replays).toBe(0);
});

test("a predicted system moves her machine on the tick of the press, and it rewinds with her", async () => {
  const stance = defineMachine("stance", {
    states: { low: { on: { swap: "high" } }, high: { on: { swap: "low" } } },
  });
  const fencing = definePlugin({
    name: "fencing",
    actions: { swap: { keys: ["KeyE"] } },
    onCharacterSpawn: (_, her) => startMachine(her, stance),
    systems: {
      rules: {
        swap: {
          character: true,
          system({ world }) {
            for (const her of world.query(stance.trait)) {
              if (wasPressed(her, fencing.actions.swap)) send(her, stance, "swap");
            }
          },
        },
      },
    },
  });
  using room = await createTestRoom({ plugins: [characters(), machines(), fencing], build });
  const [page] = join(room, 1);
  sendInput(page.character, { press: [fencing.actions.swap] });
  room.step(2);
  expect([page.character.has(stance.tags.high), room.characterOf(page).has(stance.tags.high)]).toEqual([
    true,
    false,
  ]);
  room.step(40);
  expect([page.character.has(stance.tags.high), room.characterOf(page).has(stance.tags.high)]).toEqual([
    true,
    true,
  ]);
  expect(page.stats.replays).toBe(0);
  sendInput(page.character, { press: [fencing.actions.swap] });
  room.step(2);
  forceReplay(page);
  expect(stance.states.filter((state) => page.character.has(stance.tags[state]))).toEqual(["low"]);
});
