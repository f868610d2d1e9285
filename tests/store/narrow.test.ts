import { defineTrait, dumpWorld, float32, hashWorld, list, uint32 } from "stepwell";
import { createTestRoom } from "stepwell/testing";
import { expect, onTestFinished, test } from "vitest";
import { worldOf } from "./worlds.ts";

const SparkTrait = defineTrait(
  "spark",
  {
    heat: float32(0.1),
    glow: float32(),
    reach: float32(Infinity),
    bounces: uint32(3),
    trail: list(float32()),
  },
  { precision: { glow: 0.5 } },
);

test("a float32 is rounded alike however it is written", () => {
  const world = worldOf();
  const spark = world.spawn(SparkTrait({ glow: 0.3, trail: [0.3] }));
  const [tenth, third] = [Math.fround(0.1), Math.fround(0.3)];
  expect(spark.get(SparkTrait)).toEqual({
    heat: tenth,
    glow: third,
    reach: Infinity,
    bounces: 3,
    trail: [third],
  });

  world.query(SparkTrait).updateEach(([row]) => void (row.heat = 0.3));
  world.query(SparkTrait).useStores(([{ heat, bounces }], [slot]) => {
    expect([heat.constructor, bounces.constructor]).toEqual([Float32Array, Uint32Array]);
    expect(heat[slot]).toBe(third);
  });
});

test.each([-1, 1.5, 2 ** 32, NaN])("a uint32 refuses %d", (bounces) => {
  const spark = worldOf().spawn(SparkTrait);
  expect(() => spark.set(SparkTrait, { bounces })).toThrow("spark.bounces");
  expect(spark.get(SparkTrait).bounces).toBe(3);
});

test("NaN in a float32 is kept, dumped and hashed as one value", () => {
  const [one, other] = [0x7fc00000, 0xffc00001].map((bits) => {
    const world = worldOf();
    const { slot } = world.spawn(SparkTrait);
    world.query(SparkTrait).useStores(([{ heat }]) => {
      new Uint32Array(heat.buffer, heat.byteOffset)[slot] = bits;
    });
    world.step();
    return world;
  });
  expect(JSON.stringify(dumpWorld(one))).toContain('"heat":"NaN"');
  expect(hashWorld(one)).toBe(hashWorld(other));
});

test("both reach a page, whole or in their precision", async () => {
  const room = await createTestRoom({ plugins: [] });
  onTestFinished(() => room.destroy());
  const page = room.join();
  room.step(30);
  const { id } = room.world.spawn(SparkTrait({ heat: NaN, glow: 1.4, bounces: 2 ** 32 - 1 }));
  room.step(30);
  expect(page.world.entity(id).get(SparkTrait)).toMatchObject({ heat: NaN, glow: 1.5, bounces: 2 ** 32 - 1 });
});
