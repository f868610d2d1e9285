import {
  createGameWorld,
  definePlugin,
  defineTrait,
  hashWorld,
  random,
  SystemsTrait,
  TransformTrait,
} from "stepwell";
import { characters, CharacterTrait } from "stepwell/characters";
import { placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { thrownBy, worldOf, worldRunning } from "../store/worlds.ts";

const ScoreTrait = defineTrait("score", { points: 0 });

function logged(log, name, more = {}) {
  return definePlugin({
    name,
    setup() {
      log.push(`set up ${name}`);
      return () => void log.push(`dispose ${name}`);
    },
    onCharacterSpawn: () => void log.push(`spawn ${name}`),
    ...more,
  });
}

test("setups and spawn hooks run in dependency order, and disposers in reverse", () => {
  const log = [];
  const world = createGameWorld([
    logged(log, "nova", { requires: ["mana"] }),
    characters(),
    logged(log, "mana"),
  ]);
  placeCharacter(world);
  world.reset();
  world.destroy();
  world.destroy();
  const [start, stop] = [
    ["set up mana", "set up nova"],
    ["dispose nova", "dispose mana"],
  ];
  expect(log).toEqual([...start, "spawn mana", "spawn nova", ...stop, ...start, ...stop]);
});

test("when a setup throws, the earlier disposers run and its own error comes out", () => {
  const [log, error] = [[], new Error("no mana")];
  const failing = definePlugin({
    name: "nova",
    setup() {
      throw error;
    },
  });
  expect(thrownBy(() => createGameWorld([logged(log, "mana"), failing, logged(log, "hud")]))).toBe(error);
  expect([log, error.system]).toEqual([["set up mana", "dispose mana"], "nova.setup"]);
});

test("a disposer that throws stops no other, and the world still ends", () => {
  const log = [];
  const failing = definePlugin({
    name: "nova",
    setup: () => () => {
      throw new Error("stuck");
    },
  });
  const world = createGameWorld([logged(log, "mana"), failing]);
  expect(() => world.destroy()).toThrow("stuck");
  expect([log.at(-1), world.destroyed]).toEqual(["dispose mana", true]);
});

test("onCharacterSpawn gets the step, a character with her base traits, and her props", () => {
  const seen = [];
  const watcher = definePlugin({
    name: "watcher",
    onCharacterSpawn: (step, character, props) =>
      void seen.push([
        step.world,
        character.has(CharacterTrait),
        character.get(TransformTrait).position.x,
        props,
      ]),
  });
  const world = worldOf([watcher, characters()]);
  placeCharacter(world, { position: [3, 0, 0], team: "red" });
  placeCharacter(world);
  expect(seen).toEqual([
    [world, true, 3, { position: [3, 0, 0], team: "red" }],
    [world, true, 0, {}],
  ]);
});

test("a reset gives the world that was made: no old entity lives, and a setup's listeners do not double", () => {
  const heard = [];
  const game = definePlugin({
    name: "game",
    setup(world) {
      world.add(ScoreTrait({ points: random(world) }));
      world.onAdd(ScoreTrait, () => heard.push("setup's"));
    },
    systems: { rules: { grow: ({ world }) => void world.spawn(ScoreTrait({ points: random(world) })) } },
  });
  const world = worldOf([game, characters()]);
  world.onAdd(ScoreTrait, () => heard.push("host's"));
  const play = () => {
    const character = placeCharacter(world);
    for (let tick = 0; tick < 3; tick++) world.step();
    return [character, hashWorld(world)];
  };
  const [start, systems] = [hashWorld(world), world.get(SystemsTrait)];
  const [old, end] = play();
  heard.length = 0;
  world.reset();
  expect([world.tick, hashWorld(world), world.get(SystemsTrait)]).toEqual([0, start, systems]);
  expect([play()[1], old.isAlive(), heard.length]).toEqual([end, false, 6]);
});

test("after destroy, every call says so", () => {
  const world = createGameWorld([]);
  const entity = world.spawn(ScoreTrait);
  const [result, row] = [world.query(ScoreTrait), entity.edit(ScoreTrait)];
  world.destroy();
  const calls = [
    () => world.step(),
    () => world.reset(),
    () => world.spawn(),
    () => world.tick,
    () => world.get(ScoreTrait),
    () => world.query(ScoreTrait),
    () => world.onAdd(ScoreTrait, () => {}),
    () => result.updateEach(() => {}),
    () => entity.set(ScoreTrait, { points: 1 }),
    () => row.points,
    () => hashWorld(world),
  ];
  for (const call of calls) expect(call).toThrow("this world is destroyed");
  expect(entity.isAlive()).toBe(false);
});

test("a system is handed the step, and may not be async", () => {
  const steps = [];
  const world = worldRunning({ look: (step) => void steps.push({ ...step }), wait: async () => {} });
  expect(() => world.step()).toThrow("game.wait returned a promise");
  expect(steps).toEqual([
    { world, tick: 1, deltaSeconds: 1 / 60, authoritative: true, rerunEntities: undefined },
  ]);
});
