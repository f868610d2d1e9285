// Steps a scene with no renderer and no clock: alone, or with latency as a room and a page for each bot.
import { setImmediate as nextTurn } from "node:timers/promises";
import { flattenPlugins } from "../../define/plugin.ts";
import { StepwellError } from "../../errors.ts";
import type { PageStats } from "../../generated/bindings.ts";
import { NameTrait } from "../../generated/handles.ts";
import { admitCharacter } from "../../rules/characters.ts";
import { createHeadlessGame } from "../../testing/headless.ts";
import { createTestRoom } from "../../testing/room.ts";
import type { Entity } from "../../world/entity.ts";
import { describeEntity, dumpWorld, hashWorld, type PluginDescription } from "../../world/inspect.ts";
import { profileWorld } from "../../world/profile.ts";
import type { World } from "../../world/world.ts";
import { loadBot, type Play } from "./bots.ts";
import { type Load, loadSceneFile, type Scene } from "./load.ts";
import { fromGame } from "./paths.ts";
import { beat, progress } from "./pulse.ts";
import { recordInto } from "./recording-file.ts";

export interface SimulateRequest {
  readonly scene: string;
  readonly ticks: number;
  readonly seed: number;
  readonly bots?: number;
  readonly bot?: string;
  readonly latencyMs?: number;
  readonly jitterMs?: number;
  readonly entity?: number | string;
  /** The path of a new file. */
  readonly record?: string;
}

export interface BotReport extends Partial<PageStats> {
  /** Her character's id, or null if she has none. */
  readonly id: number | null;
}

interface Run {
  readonly world: World;
  step(): void;
  bots(): BotReport[];
}

async function runAlone(game: Scene & { seed: number }, bots: number, play: Play): Promise<Run> {
  const headless = await createHeadlessGame(game);
  const { world } = headless;
  const characters = Array.from({ length: bots }, () => admitCharacter(world));
  const ids = characters.map(({ id }) => id);
  return {
    world,
    step() {
      characters.forEach((character, index) => play(world, character, index));
      headless.step();
    },
    bots: () => ids.map((id) => ({ id })),
  };
}

async function runInRoom(
  game: Scene & { seed: number },
  bots: number,
  play: Play,
  request: SimulateRequest,
): Promise<Run> {
  const { latencyMs, jitterMs } = request;
  const seats = Math.max(bots, 1);
  const room = await createTestRoom({ ...game, maxPlayers: seats, maxWaiting: seats });
  const pages = Array.from({ length: bots }, (_, index) => {
    const beforeTick = (): void => page.character && play(page.world, page.character, index);
    const page = room.join({ latencyMs, jitterMs, beforeTick });
    beat();
    return page;
  });
  return {
    world: room.world,
    step() {
      room.step();
      for (const { error } of pages) if (error) throw error;
    },
    bots: () => pages.map((page) => ({ id: page.character?.id ?? null, ...page.stats })),
  };
}

function findEntity(world: World, wanted: number | string): Entity {
  const named = [...world.query(NameTrait)];
  const nameOf = (entity: Entity) => entity.get(NameTrait)!.name;
  const found = named.find((entity) => nameOf(entity) === wanted) ?? world.entity(Number(wanted));
  if (found) return found;
  const names = named.slice(0, 30).map(nameOf).join(", ");
  const fix = `give an id from the dump${names && `, or one of the names ${names}`}`;
  throw new StepwellError("no-entity", `there is no entity ${wanted} at tick ${world.tick}: ${fix}`);
}

function withShortSources<Described extends { plugins: PluginDescription[] }>(
  described: Described,
): Described {
  for (const plugin of described.plugins) plugin.source &&= fromGame(plugin.source);
  return described;
}

export default async function simulate(load: Load, request: SimulateRequest) {
  const { scene, ticks, seed, latencyMs, jitterMs, entity } = request;
  const loaded = await loadSceneFile(load, scene);
  const bots =
    request.bots ?? Number(flattenPlugins(loaded.plugins).some(({ name }) => name === "characters"));
  const play = await loadBot(load, request.bot);
  const record = request.record === undefined ? undefined : recordInto(request.record);
  const game = { ...loaded, seed, record };
  const isAlone = latencyMs === undefined && jitterMs === undefined;
  const run = await (isAlone ? runAlone : runInRoom)(game, bots, play, request);

  const { world } = run;
  using profiler = profileWorld(world);
  const began = performance.now();
  try {
    for (let tick = 1; tick <= ticks; tick++) {
      progress(`Tick ${tick} of ${ticks}`);
      run.step();
      // As in a room, promises and React get their turn between any two ticks.
      await nextTurn();
    }
  } finally {
    record?.stop();
  }
  const seconds = (performance.now() - began) / 1000;
  return {
    scene,
    ticks,
    seed,
    hash: hashWorld(world),
    ticksPerSecond: Math.round(ticks / seconds),
    bots: run.bots(),
    profile: profiler.read(),
    dump: withShortSources(dumpWorld(world)),
    entity: entity === undefined ? undefined : withShortSources(describeEntity(findEntity(world, entity))),
  };
}
