// A Stepwell room, played once with real pages and then again from what they sent.
import {
  ControlledTrait,
  hashWorld,
  joinRoom,
  loadEngine,
  onEvent,
  RestingTrait,
  sendCommand,
  sendInput,
  TransformTrait,
} from "stepwell";
import { abilities, CastReleasedEvent, checkCast, findTargets } from "stepwell/abilities";
import { ChaseTrait, DamagedEvent, DiedEvent, HealthTrait } from "stepwell/behaviours";
import { RoutinesTrait } from "stepwell/npcs";
import { hostRoom } from "stepwell/room";
import { memoryOf, showLatest } from "stepwell/testing";
import { FiredEvent, ProjectileTrait, secondsUntilReady, weapons } from "stepwell/weapons";
import { isTimed, TICKS } from "../harness/measure.mjs";
import { CHARACTER, HZ } from "../scenes.mjs";
import { createSiege, SPELLS } from "./stepwell-siege.mjs";

/** Each way. */
const LATENCY_TICKS = 2;
const SAMPLE_TICKS = 10;

await loadEngine();

function openRoom(scene, send) {
  const { plugins, build, populate } = createSiege(scene);
  const fail = (error) => {
    throw error ?? new Error("the room closed a connection");
  };
  const room = hostRoom({ plugins, build, seed: 1, maxPlayers: scene.spawns.length }, fail);
  const bodies = populate(room.world);
  const guests = scene.spawns.map((_, i) => room.accept({ send: (frame) => send(i, frame), close: fail }));
  return { room, guests, bodies, plugins, build };
}

export function play({ character: her, send }, { x, z, jump }, turn) {
  sendInput(her, { move: [x / CHARACTER.speed, z / CHARACTER.speed], jump, yaw: Math.atan2(-x, -z) });
  if (secondsUntilReady(her) === 0) {
    const at = findTargets(her, 12)[0]?.get(TransformTrait).position;
    void send(weapons.commands.fire, at ? { point: [at.x, at.y + 1, at.z] } : {});
  }
  const ability = SPELLS[Math.floor(turn / HZ) % SPELLS.length];
  if (turn % 6 === 0 && checkCast(her, ability).ok) void send(abilities.commands.cast, { ability });
}

/** Plays the game, sampling the timed ticks. Gives what reached the room before each tick, and its last hash. */
export function rehearse(scene, sample) {
  const byTick = () => Array.from({ length: TICKS + LATENCY_TICKS + 2 }, () => []);
  const [up, down] = [byTick(), byTick()];
  const tally = { shots: 0, casts: 0, blows: 0, kills: 0, bytes: 0 };
  let tick = 0;
  const { room, guests, bodies, plugins, build } = openRoom(scene, (i, frame) => {
    tally.bytes += frame.length;
    down[tick + LATENCY_TICKS].push([i, frame.slice()]);
  });
  const { world } = room;
  onEvent(world, FiredEvent, ({ entity }) => (tally.shots += Number(entity.has(ControlledTrait))));
  onEvent(world, CastReleasedEvent, () => tally.casts++);
  onEvent(world, DamagedEvent, () => tally.blows++);
  onEvent(world, DiedEvent, () => tally.kills++);
  const places = (Trait) =>
    new Map(Array.from(world.query(Trait), (it) => [it.id, it.get(TransformTrait).position]));

  const listeners = [];
  const pages = guests.map((_, i) => {
    const transport = { send: (frame) => up[tick + LATENCY_TICKS].push([i, frame.slice()]), close() {} };
    return joinRoom({ plugins, build, connect: (listener) => ((listeners[i] = listener), transport) });
  });
  for (const listener of listeners) listener.open();

  const input = {};
  for (; tick < TICKS; tick++) {
    for (const [i, frame] of up[tick]) guests[i].receive(frame);
    room.step();
    for (const [i, frame] of down[tick].splice(0)) listeners[i].frame(frame);
    pages.forEach((page, i) => {
      scene.input(i, tick, input);
      const { character } = page;
      if (character)
        play({ character, send: (...command) => sendCommand(page.world, ...command) }, input, tick + i * 11);
      page.advance((tick * 1000) / HZ);
    });
    if (!isTimed(tick) || tick % SAMPLE_TICKS) continue;
    const [players, chasers, npcs] = [ControlledTrait, ChaseTrait, RoutinesTrait].map(places);
    const awakeBodies = bodies.filter((body) => body.isAlive() && !body.has(RestingTrait)).length;
    sample({
      tick,
      ...tally,
      players,
      chasers,
      npcs,
      awakeBodies,
      projectiles: world.query(ProjectileTrait).length,
    });
  }

  const hash = hashWorld(world);
  room.send();
  for (const [i, frame] of down.flat()) listeners[i].frame(frame);
  for (const page of pages) compare(world, page);
  return { up, hash };
}

function compare(world, page) {
  showLatest(page);
  for (const entity of world.query(TransformTrait)) {
    const copy = page.world.entity(entity.id);
    if (copy === page.character) continue;
    const [at, seen] = [entity, copy].map((it) => it?.get(TransformTrait)?.position ?? {});
    const isAlike =
      Math.hypot(at.x - seen.x, at.y - seen.y, at.z - seen.z) < 0.01 &&
      entity.get(HealthTrait)?.current === copy.get(HealthTrait)?.current;
    if (!isAlike) throw new Error(`a page does not hold entity ${entity.id} as its room does`);
  }
  page.close();
}

/** A room with no pages, which hears what those of the rehearsal sent. */
export function restage(scene, { up, hash }) {
  const outboxes = scene.spawns.map(() => new Uint8Array(1 << 22));
  const { room, guests } = openRoom(scene, (i, frame) => outboxes[i].set(frame));
  return {
    step(tick) {
      for (const [i, frame] of up[tick]) guests[i].receive(frame);
      room.step();
    },
    finish() {
      if (hashWorld(room.world) !== hash)
        throw new Error("the timed room did not play the game that was checked");
      return { memoryMB: memoryOf(room.world) / 1e6 };
    },
  };
}
