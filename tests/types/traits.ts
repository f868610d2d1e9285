// Compiled, never run: each `@ts-expect-error` fails the build if its line starts to typecheck.
import {
  createQuery,
  defineEvent,
  defineTrait,
  emitEvent,
  entity,
  type Entity,
  float32,
  json,
  list,
  Not,
  oneOf,
  record,
  SystemsTrait,
  trait,
  TransformTrait,
  uint32,
  type Vec3,
  vector,
  type World,
} from "stepwell";
import { expectTypeOf } from "vitest";

declare const world: World;
declare const wolf: Entity;

const WolfTrait = defineTrait("wolf", {
  hunger: 0,
  asleep: false,
  nickname: "",
  den: vector(),
  mood: oneOf(["calm", "wild"]),
  prey: entity(),
  trail: list(record({ at: vector(), scent: 1 })),
  notes: json<{ seen: number }>(),
});
const LeaderTrait = defineTrait("leader");
const PupTrait = defineTrait("pup", { mother: 0, age: 0 }, { entities: ["mother"], precision: { age: 0.1 } });
const FurTrait = trait({ colours: () => new Set<string>(), shine: 1 });

const read = wolf.get(WolfTrait)!;
expectTypeOf(read.hunger).toEqualTypeOf<number>();
expectTypeOf(read.asleep).toEqualTypeOf<boolean>();
expectTypeOf(read.nickname).toEqualTypeOf<string>();
expectTypeOf(read.den).toEqualTypeOf<Vec3>();
expectTypeOf(read.mood).toEqualTypeOf<"calm" | "wild">();
expectTypeOf(read.prey).toEqualTypeOf<Entity | undefined>();
expectTypeOf(read.trail[0].at).toEqualTypeOf<Vec3>();
expectTypeOf(read.notes).toEqualTypeOf<{ seen: number } | null>();
expectTypeOf(wolf.get(PupTrait)!.mother).toEqualTypeOf<Entity | undefined>();
expectTypeOf(wolf.get(FurTrait)!.colours).toEqualTypeOf<Set<string>>();
expectTypeOf(world.get(SystemsTrait).entries[0].runsOn).toEqualTypeOf<"server" | "client" | "both">();

wolf.set(WolfTrait, { den: [1, 2, 3], trail: [{ at: { x: 1, y: 2, z: 3 } }], prey: undefined });
wolf.set(TransformTrait, { position: [0, 1, 0], rotation: [0, 0, 0, 1] });
wolf.set(FurTrait, { shine: 2 });
world.spawn(WolfTrait({ mood: "wild" }), LeaderTrait, PupTrait({ mother: wolf }));
// @ts-expect-error: a copy is read-only
read.hunger = 1;
// @ts-expect-error: an unknown field
wolf.set(WolfTrait, { thirst: 1 });
// @ts-expect-error: a value that is not one of the choices
wolf.add(WolfTrait({ mood: "sad" }));
// @ts-expect-error: a list is assigned whole
wolf.edit(WolfTrait).trail.push({ at: { x: 0, y: 0, z: 0 }, scent: 0 });
// @ts-expect-error: the trait may be absent
expectTypeOf(wolf.get(WolfTrait).hunger);
// @ts-expect-error: a precision for a field that it lacks
defineTrait("den", { depth: 0 }, { precision: { width: 1 } });

const pack = world.query(createQuery(LeaderTrait, WolfTrait, Not(PupTrait), TransformTrait));
pack.updateEach(([own, transform], leader) => {
  own.hunger += transform.position.y;
  expectTypeOf(leader).toEqualTypeOf<Entity>();
});
pack.readEach(([own]) => {
  // @ts-expect-error: readEach does not write
  own.hunger = 0;
});
pack.useStores(([own], slots) => {
  expectTypeOf(own.den.x).toEqualTypeOf<Float64Array>();
  expectTypeOf(own.asleep).toEqualTypeOf<Uint32Array>();
  expectTypeOf(slots).toEqualTypeOf<Uint32Array>();
  // @ts-expect-error: text has no column
  expectTypeOf(own.nickname);
});

const HowledEvent = defineEvent("howled", { volume: 1 });
emitEvent(wolf, HowledEvent, { volume: 2 });
// @ts-expect-error: a wrong value
emitEvent(wolf, HowledEvent, { volume: "loud" });

const SparkTrait = defineTrait("spark", { heat: float32(), bounces: uint32(), age: 0 });
expectTypeOf(wolf.get(SparkTrait)!.heat).toEqualTypeOf<number>();
world.query(SparkTrait).useStores(([spark]) => {
  expectTypeOf(spark.heat).toEqualTypeOf<Float32Array>();
  expectTypeOf(spark.bounces).toEqualTypeOf<Uint32Array>();
  expectTypeOf(spark.age).toEqualTypeOf<Float64Array>();
});
