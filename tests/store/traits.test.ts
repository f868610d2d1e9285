import {
  defineTrait,
  dumpWorld,
  entity,
  hashWorld,
  integer,
  json,
  list,
  oneOf,
  record,
  text,
  trait,
  TransformTrait,
  vector,
} from "stepwell";
import { Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { thrownBy, worldOf } from "./worlds.ts";

const WolfTrait = defineTrait("wolf", {
  hunger: 0.1,
  asleep: true,
  nickname: "pup",
  den: vector([1, 2, 3]),
  mood: oneOf(["calm", "wild"]),
  prey: entity(),
  trail: list(record({ at: vector(), scent: 1, of: entity() })),
  notes: json(),
  rank: integer(1, 9),
  cry: text(4),
});
const LeaderTrait = defineTrait("leader");
const DEFAULTS = {
  hunger: 0.1,
  asleep: true,
  nickname: "pup",
  den: { x: 1, y: 2, z: 3 },
  mood: "calm",
  prey: undefined,
  trail: [],
  notes: null,
  rank: 1,
  cry: "",
};

describe("fields", () => {
  test("each kind starts at its default, and reads back what was set", () => {
    const world = worldOf();
    const [wolf, hare] = [world.spawn(WolfTrait), world.spawn()];
    expect(wolf.get(WolfTrait)).toEqual(DEFAULTS);

    const value = {
      hunger: 1 / 3,
      asleep: false,
      nickname: 'Grey "🐺"\0',
      den: { x: 0.1, y: -2, z: 1e300 },
      mood: "wild",
      prey: hare,
      trail: [{ at: { x: 4, y: 5, z: 0.1 + 0.2 }, scent: 2, of: hare }],
      notes: { seen: [1, "two", { three: null }] },
      rank: 9,
      cry: "🐺🐺🐺🐺",
    };
    wolf.set(WolfTrait, value);
    expect(wolf.get(WolfTrait)).toEqual(value);
    expect(wolf.get(WolfTrait).prey).toBe(hare);
    expect(wolf.get(WolfTrait).trail[0].of).toBe(hare);
  });

  test("vectors and rotations may be arrays, objects or three.js's", () => {
    const wolf = worldOf().spawn(
      WolfTrait({ den: new Vector3(7, 8, 9), trail: [{ at: new Vector3(1, 0, 0) }] }),
    );
    wolf.add(TransformTrait({ position: [1, 2, 3], rotation: new Quaternion(0, 1, 0, 0) }));
    expect(wolf.get(WolfTrait)).toMatchObject({
      den: { x: 7, y: 8, z: 9 },
      trail: [{ at: { x: 1 }, scent: 1 }],
    });
    expect(wolf.get(TransformTrait)).toEqual({
      position: { x: 1, y: 2, z: 3 },
      rotation: { x: 0, y: 1, z: 0, w: 0 },
    });
  });

  test("lists, records and JSON are read frozen, and never share the author's object", () => {
    const notes = { seen: [1] };
    const wolf = worldOf().spawn(WolfTrait({ notes, trail: [{}] }));
    notes.seen.push(2);
    const read = wolf.get(WolfTrait);
    expect(read.notes).toEqual({ seen: [1] });
    expect(() => read.notes.seen.push(3)).toThrow(TypeError);
    expect(() => (read.trail[0].scent = 5)).toThrow(TypeError);
  });

  test("a number may start at, and hold, an infinity", () => {
    const BestTrait = defineTrait("best", { seconds: Infinity });
    const runner = worldOf().spawn(BestTrait);
    expect(runner.get(BestTrait).seconds).toBe(Infinity);
    runner.set(BestTrait, { seconds: -Infinity });
    expect(runner.get(BestTrait).seconds).toBe(-Infinity);
  });

  test("`entities` makes a field hold an entity", () => {
    const PetTrait = defineTrait("pet", { owner: 0 }, { entities: ["owner"] });
    const world = worldOf();
    const owner = world.spawn();
    expect(world.spawn(PetTrait({ owner })).get(PetTrait).owner).toBe(owner);
  });

  const circular = {};
  circular.self = circular;
  const deep = Array.from({ length: 5000 }).reduce((inner) => [inner], []);
  test.each([
    [{ hunger: "3" }, 'wolf.hunger needs a number, not "3"'],
    [{ hunger: null }, "wolf.hunger needs a number, not null"],
    [{ asleep: 1 }, "wolf.asleep needs true or false, not 1"],
    [{ mood: "sad" }, 'wolf.mood needs one of "calm", "wild", not "sad"'],
    [{ den: [1, 2] }, "wolf.den needs a vector"],
    [{ den: [1, NaN, 3] }, "not [1, NaN, 3]"],
    [{ prey: {} }, "wolf.prey needs a living entity"],
    [{ trail: [{}, { scent: "x" }] }, 'wolf.trail[1].scent needs a number, not "x"'],
    [{ trail: [{ smell: 1 }] }, 'wolf.trail[0] has no field "smell": it has at, scent, of'],
    [{ notes: { when: new Map() } }, "wolf.notes.when needs JSON"],
    [{ notes: circular }, "a value that contains itself"],
    [{ notes: deep }, "wolf.notes is nested more than 64 deep"],
    [{ nickname: "x".repeat(2 ** 20 + 1) }, "wolf.nickname needs text of at most 1048576 characters"],
    [{ rank: 1.5 }, "wolf.rank needs a whole number from 1 to 9, not 1.5"],
    [{ cry: "howling" }, "wolf.cry needs text of at most 4 characters"],
    [{ thirst: 1 }, 'wolf has no field "thirst"'],
  ])("a bad value is refused by name, and changes nothing (%#)", (bad, message) => {
    const world = worldOf();
    const wolf = world.spawn(WolfTrait);
    const value = { asleep: false, nickname: "changed", ...bad };
    expect(() => wolf.set(WolfTrait, value)).toThrow(message);
    expect(() => world.spawn(LeaderTrait, WolfTrait(value))).toThrow(message);
    expect(wolf.get(WolfTrait)).toEqual(DEFAULTS);
    expect(dumpWorld(world).entities).toHaveLength(1);
  });

  test("an entity of another world is refused", () => {
    const stranger = worldOf().spawn();
    expect(() => worldOf().spawn(WolfTrait({ prey: stranger }))).toThrow("not an entity of another world");
  });
});

describe("entities", () => {
  test("add, has, remove and edit", () => {
    const wolf = worldOf().spawn();
    expect([wolf.has(WolfTrait), wolf.get(WolfTrait)]).toEqual([false, undefined]);
    expect(() => wolf.set(WolfTrait, { hunger: 1 })).toThrow("entity 1 has no wolf trait");

    wolf.add(WolfTrait({ hunger: 5 }), LeaderTrait);
    wolf.add(WolfTrait);
    const row = wolf.edit(WolfTrait);
    row.hunger += 1;
    row.den.y = 20;
    row.nickname += "py";
    expect(wolf.get(WolfTrait)).toMatchObject({ hunger: 6, den: { x: 1, y: 20, z: 3 }, nickname: "puppy" });
    expect(() => (row.den.x = "far")).toThrow("wolf.den needs a vector");

    wolf.remove(WolfTrait);
    expect([wolf.has(WolfTrait), wolf.has(LeaderTrait)]).toEqual([false, true]);
    expect(() => row.hunger).toThrow("has no wolf trait");
    wolf.add(WolfTrait);
    expect(wolf.get(WolfTrait)).toEqual(DEFAULTS);
  });

  test("a world holds traits of its own, outside every query", () => {
    const world = worldOf();
    world.add(WolfTrait({ hunger: 2 }));
    world.set(WolfTrait, { mood: "wild" });
    world.edit(WolfTrait).hunger++;
    expect(world.get(WolfTrait)).toMatchObject({ hunger: 3, mood: "wild" });
    expect(world.query(WolfTrait)).toHaveLength(0);
    expect(dumpWorld(world).traits.wolf.hunger).toBe(3);
  });

  test("listeners see a trait's first and last value, until they stop", () => {
    const world = worldOf();
    const heard = [];
    const stop = world.onAdd(WolfTrait, (wolf) =>
      heard.push(["add", wolf.get(WolfTrait).hunger, wolf.has(LeaderTrait)]),
    );
    world.onRemove(WolfTrait, (wolf) => heard.push(["remove", wolf.get(WolfTrait).hunger]));
    const wolf = world.spawn(WolfTrait({ hunger: 4 }), LeaderTrait);
    wolf.add(WolfTrait({ hunger: 5 }));
    wolf.destroy();
    stop();
    world.spawn(WolfTrait).remove(WolfTrait);
    expect(heard).toEqual([
      ["add", 4, true],
      ["remove", 5],
      ["remove", 0.1],
    ]);
  });

  test("a listener that throws costs no other its turn, and one that sets itself off is stopped", () => {
    const world = worldOf();
    const [error, heard] = [new Error("mine"), []];
    world.onRemove(LeaderTrait, () => {
      throw error;
    });
    world.onRemove(LeaderTrait, (leader) => heard.push(leader.id));
    const leader = world.spawn(LeaderTrait);
    expect(thrownBy(() => leader.destroy())).toBe(error);
    expect([leader.isAlive(), heard]).toEqual([false, [1]]);

    world.onAdd(WolfTrait, () => world.spawn(WolfTrait));
    expect(thrownBy(() => world.spawn(WolfTrait)).code).toBe("nested-too-deep");
    world.step();
  });

  test("a world holds 1,024 traits and 1,000,000 entities", () => {
    const world = worldOf();
    const many = Array.from({ length: 1024 }, (_, index) => defineTrait(`many-${index}`, { index }));
    const holder = world.spawn(...many);
    for (let count = 1; count < 1_000_000; count++) world.spawn(many[count % 2]({ index: count }));
    expect(many.every((each, index) => holder.get(each).index === index)).toBe(true);
    let sum = 0;
    world.query(many[1]).readEach(([{ index }]) => (sum += index));
    expect([world.query().length, sum]).toEqual([1_000_000, 500_000 ** 2 + 1]);
  });
});

describe("scratch traits", () => {
  const LookTrait = trait({ mesh: () => ({ visible: true }), fade: 1 });

  test("hold any object, join queries, and stay out of the dump and the hash", () => {
    const world = worldOf();
    const [one, other] = [world.spawn(LeaderTrait), world.spawn(LeaderTrait)];
    const [hash, dump, mesh] = [hashWorld(world), dumpWorld(world), new Map()];
    one.add(LookTrait({ mesh }));
    other.add(LookTrait);
    world.query(LookTrait).updateEach(([look]) => (look.fade /= 2));
    expect(one.get(LookTrait).mesh).toBe(mesh);
    expect(other.get(LookTrait)).toEqual({ mesh: { visible: true }, fade: 0.5 });
    expect([hashWorld(world), dumpWorld(world)]).toEqual([hash, dump]);
  });

  test("are still there for a removal listener, and let go afterwards", () => {
    const world = worldOf();
    const mesh = {};
    const [wolf, heard] = [world.spawn(LookTrait({ mesh })), []];
    world.onRemove(LookTrait, (leaving) => heard.push(leaving.get(LookTrait).mesh));
    wolf.destroy();
    expect(heard[0]).toBe(mesh);
    world.query(LookTrait).useStores(([looks]) => expect(looks.mesh).not.toContain(mesh));
  });
});

describe("definitions", () => {
  test("a second under one name throws, naming both places", () => {
    expect(() => defineTrait("wolf", { legs: 4 })).toThrow(
      /two traits are named "wolf", in \S*traits.test.ts:\d+:\d+ and \S*traits.test.ts/,
    );
  });

  test("a later evaluation of the same file replaces its own", async () => {
    const [first, second] = [await import("./reloaded.ts?t=1"), await import("./reloaded.ts?t=2")];
    expect(second.SteadyTrait).toBe(first.SteadyTrait);
    expect(worldOf().spawn(second.EditedTrait).get(second.EditedTrait).version).toBe(2);
  });

  test.each([
    [() => defineTrait("", {}), "a name"],
    [
      () => defineTrait("bad", { at: { x: 0 } }),
      "bad.at needs a number, boolean or text as its default, or vector()",
    ],
    [() => defineTrait("bad", {}, { ownerOnly: true, serverOnly: true }), "both ownerOnly and serverOnly"],
    [() => defineTrait("bad", {}, { owneronly: true }), 'has no "owneronly"'],
    [() => defineTrait("bad", { heat: 0 }, { precision: { heat: 0 } }), "precision of bad.heat"],
    [() => oneOf([]), "at least one value"],
    [() => integer(5, 1), "integer(5, 1) allows nothing"],
  ])("a bad one is refused where it is written (%#)", (define, message) => {
    expect(define).toThrow(message);
  });
});
