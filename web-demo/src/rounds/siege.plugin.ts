// A night's waves: they come through the gates, and the round is lost if they put out the lamp.
import {
  definePlugin,
  defineTrait,
  list,
  math,
  random,
  readEvents,
  type Step,
  TICKS_PER_SECOND,
  type World,
} from "stepwell";
import { creditWallet, DownedTrait, heal, HealthTrait, revive } from "stepwell/behaviours";
import { countItem, EquipmentTrait, spawnLoot } from "stepwell/inventory";
import { addScore, loseRound, readRound, RoundEndedEvent, RoundStartedEvent } from "stepwell/rounds";
import { TeamTrait } from "stepwell/weapons";
import { KeeperTrait, TEAM } from "../classes/keeper.plugin.ts";
import { GATES, LAMP } from "../maps/layout.ts";
import { everyShade, type Kind, kindField, LampTrait, spawnShade } from "../monsters/shades.plugin.ts";
import { type NightName, NIGHTS } from "./nights.ts";

/** The coins that each keeper earns for a wave. */
const WAGE = 10;
const REST_TICKS = 7 * TICKS_PER_SECOND;
/** However large a wave is, it takes about this long to come through the gates. */
const ENTRY_TICKS = 12 * TICKS_PER_SECOND;

export const lampTraits = [LampTrait, TeamTrait({ name: TEAM })];

/** The wave, counted from 0; the tick on which it comes; and how many of its shades are left. */
export const SiegeTrait = defineTrait("siege", { wave: 0, comesAt: 0, left: 0 });
const QueueTrait = defineTrait(
  "queue",
  { kinds: list(kindField), size: 0, entered: 0 },
  { serverOnly: true },
);

const wavesOf = (world: World) => NIGHTS[readRound(world).level as NightName].waves;

function prepareWave({ world, tick }: Step, wave: number): void {
  const share = (1 + world.query(KeeperTrait).length) / 2;
  const kinds = Object.entries(wavesOf(world)[wave].shades)
    .flatMap(([kind, many]) => Array<Kind>(Math.ceil(many * share)).fill(kind as Kind))
    .map((kind) => ({ kind, turn: random(world) }))
    .toSorted((one, other) => one.turn - other.turn)
    .map(({ kind }) => kind);
  world.set(QueueTrait, { kinds, size: kinds.length, entered: 0 });
  world.set(SiegeTrait, { wave, comesAt: tick + REST_TICKS, left: kinds.length });
}

/** One for each keeper who has none, in a ring round the lamp. */
function leaveGifts(world: World, item: string): void {
  for (const keeper of world.query(KeeperTrait)) {
    if (countItem(keeper, item) > 0 || keeper.get(EquipmentTrait)?.worn.some((worn) => worn.item === item))
      continue;
    const angle = (keeper.get(KeeperTrait)!.seat * Math.PI) / 2;
    spawnLoot(world, {
      item,
      radius: 1.4,
      position: [2.2 * math.sin(angle), LAMP[1], 2.2 * math.cos(angle)],
    });
  }
}

function setStage(step: Step): void {
  const { world } = step;
  const [ended, started] = [[...readEvents(step, RoundEndedEvent)], [...readEvents(step, RoundStartedEvent)]];
  if (ended.length + started.length > 0) for (const shade of world.query(everyShade)) shade.destroy();
  if (started.length === 0) return;
  for (const fallen of [...world.query(LampTrait), ...world.query(KeeperTrait)]) {
    if (!revive(fallen)) heal(fallen, fallen.get(HealthTrait)!.maximum);
  }
  prepareWave(step, 0);
}

function openGates({ world, tick }: Step): void {
  if (readRound(world).state !== "playing") return;
  const queue = world.edit(QueueTrait);
  const due = ((tick - world.get(SiegeTrait)!.comesAt) / ENTRY_TICKS) * queue.size;
  for (; queue.entered < Math.min(due, queue.size); queue.entered++) {
    const [x, y, z] = GATES[queue.entered % GATES.length];
    spawnShade(world, queue.kinds[queue.entered], [x, y, z + 3 * random(world) - 1.5]);
  }
}

function judge(step: Step): void {
  const { world } = step;
  if (readRound(world).state !== "playing") return;
  if (world.queryFirst(LampTrait, DownedTrait)) return void loseRound(world, "lamp");

  const [siege, queue] = [world.edit(SiegeTrait), world.edit(QueueTrait)];
  siege.left = queue.size - queue.entered + world.query(everyShade).length;
  if (siege.left > 0) return;
  const waves = wavesOf(world);
  const { gift } = waves[siege.wave];
  for (const keeper of world.query(KeeperTrait)) creditWallet(keeper, WAGE);
  if (gift) leaveGifts(world, gift);
  addScore(world, 1);
  if (siege.wave + 1 < waves.length) prepareWave(step, siege.wave + 1);
}

export const siege = definePlugin({
  name: "siege",
  description: "Sends each night's waves at the lamp, and judges the round.",
  requires: ["rounds", "shades"],
  traits: [SiegeTrait, QueueTrait],
  setup: (world) => world.add(SiegeTrait, QueueTrait),
  systems: { rules: { setStage, openGates, judge } },
});
