// An NPC's routines, built one at a time.
import { checkKeys, isPlainObject, StepwellError, wrongArgument } from "../errors.ts";
import { MAX_COORDINATE } from "../generated/constants.ts";
import { vectorOf } from "./arguments.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { checkAmount, checkList, checkText, closuresOf, file, leadsNowhere } from "./library.ts";
import { checkName } from "./registry.ts";
import type { VectorLike } from "./values.ts";

/** What a routine's functions are handed. */
export interface RoutineScope {
  readonly world: World;
  readonly npc: Entity;
  /** Who set this routine off, if a player did. */
  readonly player: Entity | undefined;
}

type Supplied<Value> = Value | ((scope: RoutineScope) => Value);

export type RoutineStep =
  | { readonly walk: Supplied<VectorLike>; readonly within?: number }
  | { readonly wait: Supplied<number> }
  /** It stands for as long as it speaks: 3 seconds unless given. */
  | { readonly say: Supplied<string>; readonly seconds?: number }
  | { readonly face: Supplied<VectorLike> | "player" }
  | { readonly do: (scope: RoutineScope) => void };

export interface RoutinesBuilder<Names extends string = never> {
  /** After its last step comes `next`. Without that it goes round again, or an interruption ends. */
  routine<const Name extends string>(
    name: Name,
    steps: readonly RoutineStep[],
    options?: { readonly next?: string },
  ): RoutinesBuilder<Names | Name>;
  /** Interrupts the NPC with a routine when a player comes within `radius`: 3 m unless given. */
  on(event: "approach", routine: Names, options?: { readonly radius?: number }): RoutinesBuilder<Names>;
  /** Interrupts it when a conversation starts, or on an event that `interruptRoutine` sends. */
  on(event: "conversation" | (string & {}), routine: Names): RoutinesBuilder<Names>;
  /** Checks and declares the routines, and gives their name. An NPC starts on `first`, or else on the first. */
  start(first?: Names): string;
}

const { closure, supplied } = closuresOf((world, npc, player): RoutineScope => ({ world, npc, player }));

function checkPoint(place: string, given: unknown): number[] {
  const { x, y, z } = vectorOf(place, "point", given as VectorLike);
  if ([x, y, z].every((part) => Math.abs(part) <= MAX_COORDINATE)) return [x, y, z];
  throw wrongArgument(place, "a point of finite numbers within ±1e9", given);
}

function stepOf(place: string, step: RoutineStep): object {
  const is = <Key extends string>(
    given: object,
    key: Key,
    ...more: string[]
  ): given is Record<Key, unknown> => {
    if (!isPlainObject(given) || !(key in given)) return false;
    checkKeys(place, given, [key, ...more]);
    return true;
  };
  const { within = 0, seconds = 3 } = { ...step } as { within?: number; seconds?: number };
  if (is(step, "walk", "within"))
    return { walk: [supplied(place, step.walk, checkPoint), checkAmount(place, within)] };
  if (is(step, "wait")) return { wait: supplied(place, step.wait, checkAmount) };
  if (is(step, "say", "seconds"))
    return { say: [supplied(place, step.say, checkText), checkAmount(place, seconds)] };
  if (is(step, "face"))
    return { face: step.face === "player" ? null : supplied(place, step.face, checkPoint) };
  if (is(step, "do")) return { run: closure(place, "nothing", step.do ?? null) };
  throw wrongArgument(place, "one of { walk }, { wait }, { say }, { face } and { do }", step);
}

/** Begins a set of routines for every world. Write it once, at module scope, and end it with `.start()`. */
export function routines(name: string): RoutinesBuilder {
  checkName("routines", name);
  const owner = `The routines "${name}"`;
  const all = new Map<string, { name: string; steps: object[]; next: string | undefined }>();
  const answers = new Map<string, string>();
  let approachRadius = 3;
  const twice = (what: string) => new StepwellError("defined-twice", `${owner} have ${what} twice: keep one`);

  function start(first = all.keys().next().value ?? ""): string {
    const check = (place: string, routine: string | undefined) => {
      if (routine !== undefined && !all.has(routine))
        throw leadsNowhere(`${owner}, ${place}`, routine, all.keys());
    };
    check("start", first);
    for (const [key, { next }] of all) check(`routine "${key}", next`, next);
    for (const [event, routine] of answers) check(`on ${event}`, routine ?? "");
    const timetable = { name, start: first, routines: [...all.values()], on: [...answers], approachRadius };
    file(start, ["routine set", name], timetable);
    return name;
  }

  const builder: RoutinesBuilder<string> = {
    start,
    routine(key, steps, options = {}) {
      checkName(`${owner}, routine`, key);
      const place = `${owner}, routine "${key}"`;
      checkKeys(place, options, ["next"]);
      if (all.has(key)) throw twice(`the routine "${key}"`);
      if (checkList(place, steps).length === 0) throw wrongArgument(place, "at least one step", steps);
      const checked = steps.map((step, index) => stepOf(`${place}, step ${index}`, step));
      all.set(key, { name: key, steps: checked, next: options.next });
      return builder;
    },
    on(event: string, routine: string, options: { readonly radius?: number } = {}) {
      checkName(`${owner}, on`, event);
      checkKeys(`${owner}, on ${event}`, options, event === "approach" ? ["radius"] : []);
      if (answers.has(event)) throw twice(`on("${event}")`);
      answers.set(event, routine);
      approachRadius = checkAmount(`${owner}, on ${event}, radius`, options.radius ?? approachRadius);
      return builder;
    },
  };
  return builder;
}
