import {
  boolean,
  defineCommand,
  definePlugin,
  defineTrait,
  entity,
  integer,
  number,
  oneOf,
  readCommands,
  sendCommand,
  text,
  vector,
} from "stepwell";
import { characters } from "stepwell/characters";
import { placeCharacter } from "stepwell/testing";
import { expect, test } from "vitest";
import { worldOf } from "../store/worlds.ts";

const StallTrait = defineTrait("stall");
const Gun = { Rail: "rail", Bolt: "bolt" };

function shop(answer = () => {}) {
  const read = [];
  const plugin = definePlugin({
    name: "shop",
    commands: {
      ready: defineCommand({}),
      pray: defineCommand({}, { perSecond: 0.5 }),
      buy: defineCommand(
        {
          slot: integer(1, 3),
          tip: number(0),
          gift: boolean(),
          gun: oneOf(Gun),
          note: text(5),
          at: vector(),
          stall: entity(StallTrait),
        },
        { perSecond: 100 },
      ),
    },
    systems: {
      rules: {
        serve: {
          answers: ["ready", "pray", "buy"],
          system(step) {
            for (const record of readCommands(step, ...Object.values(plugin.commands))) {
              read.push({ ...record, tick: step.tick });
              answer(record);
            }
          },
        },
      },
    },
  });
  const world = worldOf([characters(), plugin]);
  const [character, stall] = [placeCharacter(world), world.spawn(StallTrait)];
  const order = { slot: 2, tip: 0.5, gift: true, gun: "bolt", note: "hi", at: [1, 2, 3], stall };
  return { ...plugin.commands, world, character, read, order };
}

test("commands reach their system once, on the next tick, typed and in arrival order", async () => {
  const { world, character, read, order, buy, ready } = shop();
  const other = placeCharacter(world);
  const results = [
    sendCommand(world, buy, order),
    sendCommand(world, ready, {}, { from: other }),
    sendCommand(world, buy, order),
  ];
  expect(read).toEqual([]);
  world.step();
  world.step();
  expect(await Promise.all(results)).toEqual([{ ok: true }, { ok: true }, { ok: true }]);
  expect(read.map((record) => [record.key, record.character, record.tick])).toEqual([
    ["buy", character, 1],
    ["ready", other, 1],
    ["buy", character, 1],
  ]);
  expect(read[0].payload).toEqual({ ...order, at: { x: 1, y: 2, z: 3 } });
});

test.each([
  [{ slot: 0 }, "shop.buy.slot needs a whole number from 1 to 3, not 0"],
  [{ slot: 1.5 }, "not 1.5"],
  [{ slot: NaN }, "not NaN"],
  [{ slot: undefined }, "shop.buy.slot is missing"],
  [{ tip: Infinity }, "shop.buy.tip needs a number of at least 0, not Infinity"],
  [{ gift: "yes" }, "shop.buy.gift needs true or false"],
  [{ gun: "bow" }, 'one of "rail", "bolt"'],
  [{ note: "too long" }, "at most 5 characters"],
  [{ at: [1, 2] }, "shop.buy.at needs a vector"],
  [{ stall: 99 }, "shop.buy.stall names an entity that is gone"],
  [{ extra: 1 }, 'shop.buy has no field "extra"'],
])("a bad payload is refused by name, and never read (%#)", async (bad, reason) => {
  const { world, read, order, buy } = shop();
  const result = sendCommand(world, buy, { ...order, ...bad });
  world.step();
  expect([await result, read]).toEqual([{ ok: false, reason: expect.stringContaining(reason) }, []]);
});

test("an entity must hold its trait, and still be alive when the command is read", async () => {
  const { world, read, order, buy } = shop();
  const results = [
    sendCommand(world, buy, { ...order, stall: world.spawn() }),
    sendCommand(world, buy, order),
  ];
  order.stall.destroy();
  world.step();
  const [wrong, gone] = await Promise.all(results);
  expect([wrong.reason, gone.reason, read]).toEqual([
    expect.stringContaining("holds the stall trait"),
    expect.stringContaining("gone"),
    [],
  ]);
});

test("the rate is four a second unless given, for each sender, over any second", async () => {
  const { world, read, ready, pray } = shop();
  const other = placeCharacter(world);
  const results = [];
  for (let tick = 0; tick < 125; tick++) {
    results.push(sendCommand(world, ready), sendCommand(world, pray, {}, { from: other }));
    if (tick === 10) results.push(sendCommand(world, ready, {}, { from: other }));
    world.step();
  }
  const ticks = (key) => read.filter((record) => record.key === key).map(({ tick }) => tick);
  expect(ticks("ready")).toEqual([1, 2, 3, 4, 11, 61, 62, 63, 64, 121, 122, 123, 124]);
  expect(ticks("pray")).toEqual([1, 121]);
  expect((await results[8]).reason).toContain("shop.ready is over its rate of 4 a second");
});

test("the answering system may refuse, and one that throws reports no success", async () => {
  const { world, ready, pray } = shop(({ key, refuse }) => {
    if (key === "pray") throw new Error("no gods");
    refuse("closed on Sundays");
  });
  const refused = sendCommand(world, ready);
  world.step();
  const failed = sendCommand(world, pray);
  expect(() => world.step()).toThrow("no gods");
  expect(await refused).toEqual({ ok: false, reason: "closed on Sundays" });
  expect(await failed).toEqual({ ok: false, reason: expect.stringContaining("shop.serve failed") });
});

test("the promise settles when the plugin is off, nobody can send, or the world resets or ends", async () => {
  const { world, ready } = shop();
  const results = [sendCommand(worldOf(), ready), sendCommand(world, ready)];
  world.reset();
  results.push(sendCommand(world, ready));
  placeCharacter(world);
  results.push(sendCommand(world, ready));
  world.destroy();
  results.push(sendCommand(world, ready));
  const reasons = [
    "shop is off in this world: add shop to plugins",
    "reset",
    "no living character",
    "destroyed",
    "destroyed",
  ];
  expect(await Promise.all(results)).toEqual(
    reasons.map((reason) => ({ ok: false, reason: expect.stringContaining(reason) })),
  );
});

test("only the answering system may read a command, and one that it leaves unread is refused", async () => {
  const plugin = definePlugin({
    name: "shop",
    commands: { ready: defineCommand({}) },
    systems: {
      rules: {
        nap: { answers: ["ready"], system() {} },
        pry: (step) => void readCommands(step, plugin.commands.ready),
      },
    },
  });
  const world = worldOf([characters(), plugin]);
  placeCharacter(world);
  const result = sendCommand(world, plugin.commands.ready);
  expect(() => world.step()).toThrow("shop.pry reads shop.ready, which it does not answer");
  expect((await result).reason).toContain("did not call readCommands");
});
