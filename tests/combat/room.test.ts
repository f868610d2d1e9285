import { type Entity, sendCommand, TransformTrait, type World } from "stepwell";
import * as A from "stepwell/abilities";
import { abilities, AbilityKind, CastingTrait } from "stepwell/abilities";
import { DamagedEvent } from "stepwell/behaviours";
import { addSpawnPoint, readSpeed, SpeedModifiersTrait } from "stepwell/characters";
import { CooldownsTrait, readCooldown } from "stepwell/cooldowns";
import { forceReplay, sendInput } from "stepwell/testing";
import { FiredEvent, ProjectileTrait, secondsUntilReady, type Shot, weapons } from "stepwell/weapons";
import { describe, expect, test } from "vitest";
import { openRoom } from "../net/arena.ts";
import {
  AHEAD,
  build,
  dummy,
  EYE,
  heard,
  type Kit,
  lost,
  ManaTrait,
  pluginsWith,
  positionOf,
  propsOf,
  wall,
} from "./range.ts";

const cost = { mana: 10 };
const kit: Kit = {
  weapons: {
    rifle: { damage: 1, shotsPerSecond: 5 },
    cannon: { kind: "projectile", damage: 1, speed: 600 },
    bow: { kind: "projectile", damage: 1, speed: 10 },
  },
  abilities: {
    sprint: { kind: AbilityKind.Buff, cost, cooldownSeconds: 4, haste: { percent: 100, seconds: 2 } },
    bolt: { cost, castSeconds: 0.5, cooldownSeconds: 1, range: 12, damage: { min: 5, max: 9 } },
    nova: { kind: AbilityKind.Area, cost, radius: 30, slow: { percent: 50, seconds: 1 } },
  },
};

/** She stands at the origin, and a second player 20 m ahead of her. */
async function duel(latencyMs = 100, jitterMs = 0) {
  function level(world: World): void {
    build(world);
    for (const z of [0, -20]) addSpawnPoint(world, { ...propsOf(kit), position: [0, 0, z] });
  }
  const room = await openRoom({ plugins: pluginsWith(kit), build: level });
  const page = room.join({ latencyMs, jitterMs });
  room.step(latencyMs);
  const rival = room.join({ latencyMs: 30 });
  room.step(180);
  const [her, him] = [room.characterOf(page), room.characterOf(rival)];
  const seen = (entity: Entity) => page.world.entity(entity.id)!;
  async function fire(shot: Shot) {
    const sent = sendCommand(page.world, weapons.commands.fire, shot);
    room.step(latencyMs / 2);
    return sent;
  }
  const cast = (ability: string, aim: A.CastAim = {}) =>
    sendCommand(page.world, abilities.commands.cast, { ability, ...aim });
  return { room, page, rival, her, him, seen, fire, cast };
}

const refusal = (reason: RegExp) => ({ ok: false, reason: expect.stringMatching(reason) });

describe("at a round trip of 200 ms", () => {
  test.each(["rifle", "cannon"])("a %s hits where she saw a runner, not where he is", async (weapon) => {
    const { room, rival, him, seen, fire } = await duel();
    sendInput(rival.character, { move: [1, 0] });
    room.step(40);
    expect(positionOf(him).x - positionOf(seen(him)).x).toBeGreaterThan(0.7);
    expect(await fire({ weapon, point: { ...positionOf(seen(him)), y: 1 } })).toEqual({ ok: true });
    expect(lost(him)).toBe(1);
    await fire({ weapon, point: { ...positionOf(him), x: positionOf(him).x + 0.6, y: 1 } });
    expect(lost(him)).toBe(1);
  });

  test("a shot 10 cm inside his edge hits, and one 10 cm outside misses", async () => {
    const { room, rival, him, seen, fire } = await duel(100, 10);
    const results = [];
    for (const [index, offset] of [-0.45, -0.25, 0.25, 0.45].entries()) {
      sendInput(rival.character, { move: [index % 2 ? -1 : 1, 0] });
      room.step(40);
      const [before, { x, z }] = [lost(him), positionOf(seen(him))];
      await fire({ point: [x + offset, 1, z] });
      results.push(lost(him) - before);
    }
    expect(results).toEqual([0, 1, 1, 0]);
  });

  test("one who has teleported is not hit where he was", async () => {
    const { him, fire } = await duel();
    him.set(TransformTrait, { position: [30, 0, 0] });
    await fire({ direction: AHEAD });
    expect(lost(him)).toBe(0);
  });

  test("a shot from an impossible origin is refused", async () => {
    const { him, fire } = await duel();
    expect(await fire({ origin: [0, 1, -18], direction: AHEAD })).toEqual(
      refusal(/origin is 17.\d m from the shooter/),
    );
    expect(lost(him)).toBe(0);
    expect(await fire({ origin: [0.2, 1, -1], direction: AHEAD })).toEqual({ ok: true });
    expect(lost(him)).toBe(1);
  });

  test("a shot through cover is refused", async () => {
    const { room, him, seen, fire } = await duel();
    wall(room.world, -0.6);
    expect(await fire({ target: seen(him) })).toEqual(refusal(/cover .* target/));
    expect(await fire({ origin: [0, EYE, -1], direction: AHEAD })).toEqual(refusal(/cover .* origin/));
    expect(lost(him)).toBe(0);
  });

  test("a shot over the rate is refused, and raises nothing", async () => {
    const { room, page, him, fire } = await duel();
    const fired = heard(page.world, FiredEvent);
    void sendCommand(page.world, weapons.commands.fire, {});
    room.step(11);
    expect(await fire({})).toEqual(refusal(/rifle is over its rate of 5 shots a second/));
    expect([lost(him), fired.length]).toEqual([1, 1]);
  });

  test("a shot past the rewind limit is refused", async () => {
    const { room, page, him } = await duel();
    page.stall(900);
    const sent = sendCommand(page.world, weapons.commands.fire, {});
    room.step(120);
    expect(await sent).toEqual(refusal(/past the rewind limit of 0.75 s/));
    expect(lost(him)).toBe(0);
  });

  test("a held trigger loses no shot to jitter or a short stall, and shows each once and at once", async () => {
    const { room, page, rival, him } = await duel(100, 20);
    const [own, others] = [heard(page.world, FiredEvent), heard(rival.world, FiredEvent)];
    const sent = [];
    for (let tick = 0; tick < 240; tick++) {
      if (tick === 100) page.stall(250);
      if (secondsUntilReady(page.character) === 0)
        sent.push(sendCommand(page.world, weapons.commands.fire, {}));
      room.step();
      expect(sent.length - own.length).toBeLessThanOrEqual(1);
    }
    room.step(40);
    expect((await Promise.all(sent)).filter(({ ok }) => !ok)).toEqual([]);
    expect(sent.length).toBeGreaterThanOrEqual(19);
    expect([lost(him), own.length, others.length]).toEqual([sent.length, sent.length, sent.length]);
  });

  test("a projectile reaches every page, and only the room's does damage", async () => {
    const { room, page, rival, him, fire } = await duel();
    const blows = heard(page.world, DamagedEvent);
    await fire({ weapon: "bow" });
    const [arrow] = room.world.query(ProjectileTrait);
    for (const { world } of [page, rival])
      expect([...world.query(ProjectileTrait)].map(({ id }) => id)).toEqual([arrow.id]);
    room.step(120);
    expect([lost(him), blows.length, page.world.query(ProjectileTrait).length]).toEqual([1, 1, 0]);
    expect(page.stats.replays).toBe(0);
  });

  test("a cast, its cost, its cooldown and its haste show on the tick of the press", async () => {
    const { room, page, her, cast } = await duel();
    const released = heard(page.world, A.CastReleasedEvent);
    const shown = (one: Entity) => [
      one.get(ManaTrait)!.current,
      readCooldown(one, "sprint")?.seconds,
      readSpeed(one),
    ];
    void cast("sprint");
    room.step();
    expect([shown(page.character), released.length, shown(her)]).toEqual([
      [90, 4, 10],
      1,
      [100, undefined, 5],
    ]);
    for (let count = 0; count < 5; count++) {
      forceReplay(page);
      room.step(3);
      expect(shown(page.character)).toEqual([90, 4, 10]);
    }
    room.step(30);
    expect([shown(her), released.length]).toEqual([[90, 4, 10], 1]);
  });

  test.each(["sprint", "bolt"])("a %s that the room refuses is undone", async (ability) => {
    const { room, page, her, cast } = await duel();
    dummy(room.world, 0, -5);
    room.step(30);
    const mine = page.character;
    const sent = cast(ability);
    her.set(ManaTrait, { current: 5 });
    room.step();
    expect(mine.has(CastingTrait) || readSpeed(mine) === 10).toBe(true);
    room.step(24);
    expect(await sent).toEqual({ ok: false, reason: "not enough mana" });
    expect([mine.has(CastingTrait), mine.get(ManaTrait)!.current, readSpeed(mine)]).toEqual([false, 5, 5]);
    expect(mine.get(CooldownsTrait)!.list).toEqual([]);
    expect(mine.get(A.CastRefusalsTrait)!.list.map(({ code }) => code)).toEqual(["cost"]);
  });

  test("another player sees her cast, and feels her slow", async () => {
    const { room, rival, her, him, cast } = await duel();
    void cast("nova");
    room.step(30);
    expect([readSpeed(him), readSpeed(rival.character)]).toEqual([2.5, 2.5]);
    dummy(room.world, 0, -5);
    room.step(60);
    void cast("bolt");
    room.step(25);
    expect(rival.world.entity(her.id)!.get(CastingTrait)?.ability).toBe("bolt");
    expect(readSpeed(rival.character)).toBe(5);
  });
});

test.each([20, 100])(
  "undisturbed play at %d ms each way needs no replay, and agrees on every tick",
  async (ms) => {
    const { room, page, her, him, seen, fire, cast } = await duel(ms, ms / 10);
    const traits = [
      ManaTrait,
      CooldownsTrait,
      SpeedModifiersTrait,
      CastingTrait,
      A.ApproachingTrait,
      A.CastTargetTrait,
    ];
    const record = (world: World, one: Entity) => {
      const states = new Map<number, string>();
      const byId = (key: string, value: Entity | undefined) => (key === "target" ? value?.id : value);
      const state = () =>
        JSON.stringify([positionOf(one), traits.map((trait) => one.get(trait as never))], byId);
      world.onStep(() => states.set(world.tick, state()));
      return states;
    };
    const [predicted, judged] = [record(page.world, page.character), record(room.world, her)];
    const events = [A.CastStartedEvent, A.CastReleasedEvent, A.CastCancelledEvent, A.CastRefusedEvent];
    const [own, rooms] = [page.world, room.world].map((world) =>
      events.map((event) => heard(world, event as never)),
    );

    void cast("sprint");
    room.step(10);
    void cast("nova"); // Refused for the global cooldown.
    room.step(70);
    void cast("bolt", { target: seen(him) }); // She approaches first.
    room.step(240);
    void cast("bolt");
    room.step(10);
    sendInput(page.character, { move: [1, 0] });
    await fire({});
    sendInput(page.character, { move: [0, 0] });
    room.step(60);

    const shared = [...judged.keys()].filter((tick) => predicted.has(tick));
    expect(shared.length).toBeGreaterThan(370);
    expect(shared.map((tick) => predicted.get(tick))).toEqual(shared.map((tick) => judged.get(tick)));
    expect([own, rooms].map((lists) => lists.map(({ length }) => length))).toEqual([
      [3, 2, 1, 1],
      [3, 2, 1, 1],
    ]);
    expect([page.stats.replays, lost(him) >= 5]).toEqual([0, true]);
  },
);
