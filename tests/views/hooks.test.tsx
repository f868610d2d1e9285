// @vitest-environment jsdom
import { act } from "react";
import { onEvent, TransformTrait } from "stepwell";
import {
  grantAbilities,
  revokeAbilities,
  useAbilities,
  useAbility,
  useCast,
  useCooldown,
  useTarget,
} from "stepwell/abilities";
import {
  creditWallet,
  dealDamage,
  HealthTrait,
  InteractTrait,
  useHealth,
  useInteraction,
  useWallet,
} from "stepwell/behaviours";
import { addItem, useBag, useItemCount } from "stepwell/inventory";
import { defineMachine, machines, send, startMachine, useMachine } from "stepwell/machines";
import { useDialog } from "stepwell/npcs";
import { defineReservation, reserveResource, useResource } from "stepwell/resources";
import { useRound } from "stepwell/rounds";
import { addModifier, useStat } from "stepwell/stats";
import { spawnTrack, TrackMoverTrait, useTrackMover } from "stepwell/tracks";
import { FiredEvent, revokeWeapons, TeamTrait, useWeapon } from "stepwell/weapons";
import { expect, test } from "vitest";
import { ManaTrait, named, plugins } from "./glade/game.ts";
import { play, spy, ticks } from "./hud.tsx";

const aura = defineReservation("aura");
const mood = defineMachine("mood", {
  context: { grudges: 2 },
  states: { calm: { on: { poke: "cross" } }, cross: { states: { sulking: {} } } },
});

test("hooks read her amounts, and idle ticks render nothing", async () => {
  const { now, seen, Spy } = spy(() => ({
    health: useHealth(),
    nobody: useHealth(undefined),
    mana: useResource(ManaTrait),
    amounts: [useStat("power"), useStat("luck"), useWallet(), useWallet("gems"), useItemCount("herb")],
    rest: [
      useBag(),
      useRound(),
      useWeapon(),
      useAbility("spark"),
      useTarget(),
      useInteraction(),
      useDialog(),
      useCast(),
    ],
  }));
  const { her } = await play(<Spy />);
  dealDamage(her, { amount: 14 });
  reserveResource(her, ManaTrait, aura, 30);
  addModifier(her, "power", { source: "test", percent: 50 });
  creditWallet(her, 7, "gems");
  addItem(her, "herb", 9);
  await ticks(10);
  expect(now()).toMatchObject({
    health: { current: 50, maximum: 100, fraction: 0.5, downed: false },
    nobody: undefined,
    mana: { current: 70, maximum: 100, available: 40, fraction: 0.7 },
    amounts: [15, undefined, 0, 7, 12],
  });
  const renders = seen.length;
  await ticks(120);
  expect(seen.length).toBe(renders);
  dealDamage(her, { amount: 50 });
  await ticks();
  expect(now().health?.downed).toBe(true);
});

test("a cast goes to her target, and its progress and cooldown follow the ticks", async () => {
  const { now, Spy } = spy(() => ({
    ...useTarget(),
    bolt: useAbility("arcane-bolt"),
    spark: useAbility("spark"),
    casting: useCast(),
  }));
  const { world, wolf } = await play(<Spy />);
  const far = named(world, "old-wolf");
  act(() => now().setTarget(far));
  const answer = now().bolt.cast();
  await ticks(31);
  expect(await answer).toEqual({ ok: true });
  expect(now().casting).toEqual({
    ability: "arcane-bolt",
    target: far,
    seconds: 1,
    secondsLeft: 0.5,
    progress: 0.5,
  });
  await ticks(31);
  expect(now().casting).toBeUndefined();
  expect(now().bolt).toMatchObject({ ready: false, code: "global-cooldown", cooldown: { seconds: 1 } });
  expect(now().spark).toMatchObject({ ready: true, cooldown: undefined });
  await ticks(60);
  expect([wolf, far].map((each) => each.get(HealthTrait)!.current)).toEqual([100, 88]);
  expect(now().bolt.ready).toBe(true);
});

test("her target is the next foe in sight, or the one that she casts at, until it falls", async () => {
  const { now, Spy } = spy(() => ({ ...useTarget(), ...useAbility("spark") }));
  const { world, wolf } = await play(<Spy />);
  const order = [1, 2, 3].map(() => (act(() => now().cycle()), now().target));
  expect(order).toEqual(
    [wolf, named(world, "old-wolf"), wolf].map((each) => expect.toSatisfy((seen) => seen === each)),
  );
  act(() => now().setTarget(undefined));
  void now().cast();
  await ticks();
  expect(now().target).toBe(wolf);
  wolf.destroy();
  await ticks();
  expect(now().target).toBeUndefined();
});

test("useAbilities follows grants, and useAbility and useCooldown say why she must wait", async () => {
  const { now, Spy } = spy(() => ({
    names: useAbilities(),
    haste: useAbility("haste"),
    nova: useAbility("frost-nova"),
    wait: useCooldown("frost-nova"),
  }));
  const { her } = await play(<Spy />);
  expect(now().haste).toMatchObject({ ready: false, code: "cost", reason: expect.stringContaining("mana") });
  void now().nova.cast();
  await ticks(61);
  expect(now().wait).toEqual({ seconds: 8, secondsLeft: 7 });
  revokeAbilities(her, { source: "spawn" });
  grantAbilities(her, ["spark"]);
  await ticks(12);
  expect([now().names, now().nova.code]).toEqual([["spark"], "not-granted"]);
});

test("a held trigger fires at the weapon's rate, at the nearest foe that is no ally", async () => {
  const { now, Spy } = spy(() => useWeapon(undefined, { aim: "target" }));
  const { world, her, wolf } = await play(<Spy />);
  for (const friend of [her, wolf]) friend.add(TeamTrait({ name: "pack" }));
  let shots = 0;
  onEvent(world, FiredEvent, () => shots++);
  expect(now()).toMatchObject({ name: "rail", names: ["rail", "sling"], ready: true });
  now().hold(true);
  await ticks(118);
  now().hold(false);
  await ticks(60);
  expect(shots).toBe(8);
  expect(named(world, "old-wolf").get(HealthTrait)!.current).toBe(60);
  revokeWeapons(her, { source: "spawn" });
  await ticks();
  expect(now()).toMatchObject({ name: undefined, ready: false });
});

test("useBag's verbs change her bag, and keep the refusal", async () => {
  const { now, Spy } = spy(useBag);
  await play(<Spy />);
  void now().move(0, 7, 2);
  void now().equip("ring");
  await ticks();
  expect(
    now()
      .slots.map((stack) => stack?.count ?? 0)
      .join(""),
  ).toBe("1042000020000000");
  expect(now().worn).toEqual([{ slot: "finger", item: "ring" }]);
  void now().drop(2);
  await ticks();
  expect(now().refusal).toContain("star-shard");
  void now().drop(7);
  await ticks();
  expect([now().slots[7], now().refusal]).toEqual([undefined, undefined]);
});

test("useInteraction gives the nearest thing in reach", async () => {
  const { now, Spy } = spy(useInteraction);
  const { world } = await play(<Spy />);
  expect(now()?.prompt).toBe("Talk");
  const lever = world.spawn(TransformTrait({ position: [0.5, 0, 0] }), InteractTrait({ prompt: "Pull" }));
  await ticks();
  expect(now()?.prompt).toBe("Pull");
  expect(now()?.target).toBe(lever);
});

test("useRound's clock renders once a second", async () => {
  const { now, seen, Spy } = spy(useRound);
  await play(<Spy />);
  expect(now().levels).toEqual([
    { name: "meadow", unlocked: true },
    { name: "deep-cave", unlocked: false },
  ]);
  void now().start();
  await ticks();
  seen.length = 0;
  await ticks(180);
  expect([...new Set(seen.map(({ secondsLeft }) => secondsLeft))]).toEqual([599, 598, 597]);
  // StrictMode renders each twice.
  expect(seen).toHaveLength(6);
});

test("useMachine and useTrackMover follow her state and her ride", async () => {
  const { now, Spy } = spy(() => ({ mood: useMachine(mood), ride: useTrackMover() }));
  const { world, her } = await play(<Spy />, [plugins, machines()]);
  expect(now()).toEqual({ mood: undefined, ride: undefined });
  startMachine(her, mood);
  send(her, mood, "poke");
  const track = spawnTrack(world, {
    points: [
      [0, 0, 0],
      [0, 0, -40],
    ],
  });
  her.add(TrackMoverTrait({ track, speed: 10 }));
  await ticks(60);
  expect(now().mood).toMatchObject({ state: "cross.sulking", context: { grudges: 2 } });
  expect([now().mood!.matches("cross"), now().mood!.matches("calm")]).toEqual([true, false]);
  expect(now().ride!.progress).toBeCloseTo(0.25);
});
