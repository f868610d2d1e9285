// The functions of `stepwell/rounds`.
import { checkList } from "../define/library.ts";
import { checkName } from "../define/registry.ts";
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type { Level, RoundState } from "../generated/bindings.ts";
import { RoundTrait } from "../generated/handles.ts";
import { numberOf, textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

/** Defines a game's levels, in the order that wins unlock them, for `rounds({ levels })`. */
export function defineLevels<const Levels extends readonly Readonly<Level>[]>(levels: Levels): Levels {
  const names = new Set<string>();
  for (const level of checkList("defineLevels", levels)) {
    checkName("A level", level?.name);
    const place = `The level "${level.name}"`;
    checkKeys(place, level, ["name", "target", "seconds", "timeUp", "data"]);
    if (names.has(level.name))
      throw new StepwellError("defined-twice", `${place} is listed twice: rename one`);
    names.add(level.name);
    for (const goal of ["target", "seconds"] as const) {
      const given = level[goal] ?? 1;
      if (!(Number.isFinite(given) && given > 0)) throw wrongArgument(place, `${goal} above 0`, given);
    }
    if (![undefined, "win", "lose"].includes(level.timeUp)) {
      throw wrongArgument(place, 'a timeUp of "win" or "lose"', level.timeUp);
    }
  }
  return Object.freeze([...levels]) as Levels;
}

export interface RoundReading {
  readonly state: RoundState;
  /** Why it ended: "target", "time", "downed", or the game's own word. Empty until then. */
  readonly reason: string;
  /** Empty in a game with no levels. */
  readonly level: string;
  /** How many rounds have started. */
  readonly number: number;
  readonly score: number;
  readonly target: number | undefined;
  readonly elapsedSeconds: number;
  /** `undefined` with no clock. */
  readonly secondsLeft: number | undefined;
}

export function readRound(world: World): RoundReading {
  const { call, memory } = storeOf("readRound", world);
  call.readRoundClock();
  const [elapsedSeconds, left] = [memory.answer[0], memory.answer[1]];
  const { state, reason, level, number, score, target } = world.get(RoundTrait)!;
  const secondsLeft = left === Infinity ? undefined : left;
  return { state, reason, level, number, score, target: target || undefined, elapsedSeconds, secondsLeft };
}

const levelOf = (call: string, level?: string) =>
  level === undefined ? level : textOf(call, "level", level);

/** Starts a round afresh: on `level`, locked or not, or else on the present one. */
export function startRound(world: World, level?: string): void {
  storeOf("startRound", world).call.startRound(levelOf("startRound", level));
}

/** Goes back to "ready", on `level` or else on the present one. */
export function readyRound(world: World, level?: string): void {
  storeOf("readyRound", world).call.readyRound(levelOf("readyRound", level));
}

/** Adds to the score of a round in play. Reaching the target wins it at once. */
export function addScore(world: World, points = 1): void {
  storeOf("addScore", world).call.addScore(numberOf("addScore", "points", points));
}

/** Says whether a round was in play. */
export const winRound = (world: World, reason = "won"): boolean =>
  storeOf("winRound", world).call.endRound(true, textOf("winRound", "reason", reason));

/** Says whether a round was in play. */
export const loseRound = (world: World, reason = "lost"): boolean =>
  storeOf("loseRound", world).call.endRound(false, textOf("loseRound", "reason", reason));

/** Whether a player may choose a level: the first, one that she has unlocked, or one that this world has. */
export function isLevelUnlocked(character: Entity, level: string): boolean {
  const call = "isLevelUnlocked";
  return storeOf(call, character).call.isLevelUnlocked(slotOf(call, character), textOf(call, "level", level));
}
