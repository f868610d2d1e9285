// Runs every tick more than once, and names the first system that does not do the same again.
import { checkKeys, StepwellError } from "../errors.ts";
import { admitCharacter } from "../rules/characters.ts";
import { withSceneExports } from "../react/scene.ts";
import { actionsOf, firstCharacter, sendInput } from "../world/input.ts";
import { dumpWorld, hashWorld } from "../world/inspect.ts";
import { storeOf, type World } from "../world/world.ts";
import { checkTicks, createHeadlessGame, type HeadlessGameOptions } from "./headless.ts";
import { inAnotherTime } from "./other-time.ts";
import { createTestRoom, forceReplay } from "./room.ts";

export interface DeterminismOptions extends Pick<
  HeadlessGameOptions,
  "plugins" | "build" | "scene" | "seed"
> {
  /** 300 unless given. */
  readonly ticks?: number;
  /**
   * Sends each run the inputs and commands of a tick, counted from 1, to `firstCharacter(world)`. Unless it is
   * given, she wanders, jumps and presses every action.
   */
  readonly beforeTick?: (world: World, tick: number) => void;
}

/** What `checkDeterminism` rejects with: the first system that did not repeat itself. */
export class DeterminismError extends StepwellError {
  /** `plugin.system`, or what else was running, such as `"onCharacterSpawn"`. */
  readonly system: string;
  readonly tick: number;

  constructor(system: string, tick: number, finding: string) {
    const fix =
      "draw from random(character) or random(world) in place of Math.random, count step.tick in place of " +
      "a clock, and keep in a trait whatever lasts from one tick to the next";
    super("not-deterministic", `${system} is not deterministic. On tick ${tick}, ${finding}: ${fix}`);
    this.system = system;
    this.tick = tick;
  }
}

/** The hash after a system that ran an author's code. */
type Mark = [tick: number, system: string, hash: string];

const takeTrail = (world: World) => JSON.parse(storeOf("checkDeterminism", world).call.takeTrail()) as Mark[];

/**
 * Runs the game twice, tick by tick, at two times of day. Then it rewinds a page's character on every tick,
 * and reruns her. It rejects with a `DeterminismError` at the first system that does otherwise.
 */
export async function checkDeterminism(
  options: DeterminismOptions = {},
): Promise<{ ticks: number; hash: string }> {
  checkKeys("checkDeterminism", options, ["plugins", "build", "scene", "seed", "ticks", "beforeTick"]);
  const { ticks = 300, beforeTick = wander, seed = 1, ...game } = withSceneExports(options);
  checkTicks(ticks);
  const hash = await runTwice({ ...game, seed }, ticks, beforeTick);
  await rewindHer({ ...game, seed }, ticks, beforeTick);
  return { ticks, hash };
}

type Drive = NonNullable<DeterminismOptions["beforeTick"]>;

function wander(world: World, tick: number): void {
  const her = firstCharacter(world);
  if (!her) return;
  const angle = Math.floor(tick / 40) * 2.4;
  const actions = actionsOf(world).filter((_, bit) => tick % 20 === (10 + bit) % 20);
  const press = actions.map(({ name }) => name);
  sendInput(her, { move: [Math.cos(angle), Math.sin(angle)], yaw: angle, jump: tick % 50 === 25, press });
}

async function runTwice(game: HeadlessGameOptions, ticks: number, drive: Drive): Promise<string> {
  using first = await createHeadlessGame(game);
  const { build } = game;
  using second = await createHeadlessGame({
    ...game,
    build: build && ((world) => inAnotherTime(0, () => build(world))),
  });
  const worlds = [first.world, second.world] as const;

  function both(part: string, work: (world: World) => void): void {
    const run = (world: World) => {
      takeTrail(world);
      work(world);
      return takeTrail(world);
    };
    const system = firstToDiffer(
      run(first.world),
      inAnotherTime(first.world.tick, () => run(second.world)),
    );
    if (system === undefined && hashWorld(first.world) === hashWorld(second.world)) return;
    const [one, other] = worlds.map(dumpWorld);
    throw new DeterminismError(system ?? part, first.world.tick, `two runs gave ${describe(one, other)}`);
  }

  both("a setup, the build or the scene", () => {});
  if (first.world.plugins.some(({ name }) => name === "characters"))
    both("onCharacterSpawn", (world) => firstCharacter(world) ?? admitCharacter(world));
  for (let tick = 1; tick <= ticks; tick++) {
    both("beforeTick", (world) => drive(world, tick));
    both("an onStep or onEvent listener", (world) => world.step());
  }
  return hashWorld(first.world);
}

/** State that is kept for each world or entity, outside traits, is alike in two runs. A rewind shows it. */
async function rewindHer(game: HeadlessGameOptions, ticks: number, drive: Drive): Promise<void> {
  using room = await createTestRoom(game);
  let tick = 0;
  const page = room.join({ latencyMs: 50, beforeTick: () => page.character && drive(page.world, ++tick) });
  // Joining takes under a second.
  for (let left = ticks + 60; left > 0 && tick < ticks; left--) {
    room.step();
    if (page.error) throw page.error;
    if (!page.character) continue;
    // This settles the room's latest frame, which may call for a replay of its own.
    forceReplay(page, 0);
    // From two depths, so that a value which is only ever overwritten shows too.
    const [one, other] = [2, 1].map((depth) => {
      takeTrail(page.world);
      forceReplay(page, depth);
      return takeTrail(page.world).filter(([marked]) => marked === page.world.tick);
    });
    const system = firstToDiffer(one, other);
    if (system)
      throw new DeterminismError(system, tick, "her page rewound her, and it did otherwise than before");
  }
}

function firstToDiffer(one: readonly Mark[], other: readonly Mark[]): string | undefined {
  for (let index = 0; index < Math.max(one.length, other.length); index++) {
    if (String(one[index]) !== String(other[index])) return (one[index] ?? other[index])[1];
  }
  return undefined;
}

type Dump = ReturnType<typeof dumpWorld>;

/** The first field in which two worlds differ. */
function describe(one: Dump, other: Dump): string {
  const fieldsOf = ({ traits, entities }: Dump) => {
    const holders = [
      { name: "the world", traits },
      ...entities.map(({ id, traits }) => ({ name: `entity ${id}`, traits })),
    ];
    const fields = holders.flatMap(({ name, traits }) =>
      Object.entries(traits).flatMap(([trait, row]): [string, string][] => [
        [`${trait} of ${name}`, "present"],
        ...Object.entries(row).map(([field, value]): [string, string] => [
          `${trait}.${field} of ${name}`,
          JSON.stringify(value),
        ]),
      ]),
    );
    return new Map(fields);
  };
  const [these, those] = [fieldsOf(one), fieldsOf(other)];
  const place = [...these.keys(), ...those.keys()].find((key) => these.get(key) !== those.get(key));
  if (place === undefined) return "other events or random numbers";
  return `${these.get(place) ?? "nothing"} and ${those.get(place) ?? "nothing"} for ${place}`;
}
