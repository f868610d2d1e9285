// The process's items, machines, dialogs and routines. A world asks for each by name when it first meets it.
import { StepwellError, wrongArgument } from "../errors.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { Registry } from "./registry.ts";
import type { Trait } from "./trait.ts";

/** What Rust takes from an author's function: nothing, whether it holds, or a value. */
type Gives = "nothing" | "verdict" | "value";
type Run = (world: World, entity: Entity, other: Entity | undefined) => unknown;

/** An author's function in a definition. Rust knows it by a number that each world gives it. */
export class Closure {
  /** Where it was written, in the author's names. */
  readonly place: string;
  readonly gives: Gives;
  run: Run;

  constructor(place: string, gives: Gives, run: Run) {
    this.place = place;
    this.gives = gives;
    this.run = run;
  }
}

export interface Filed {
  /** JSON, with a `Closure` for each function. */
  readonly data: unknown;
  readonly text: string;
  readonly closures: readonly Closure[];
  /** What a world must have taken in before it reads the definition. */
  readonly traits: readonly Trait[];
}

export type DefinitionKind = "item" | "machine" | "dialog" | "routine set";

export const library = new Map<DefinitionKind, Registry<Filed>>();

export function file(
  callee: (...parameters: never) => unknown,
  [kind, name]: readonly [DefinitionKind, string],
  data: unknown,
  traits: readonly Trait[] = [],
): void {
  const closures: Closure[] = [];
  const text = JSON.stringify(data, (_, value: unknown) =>
    value instanceof Closure ? closures.push(value) : value,
  );
  const registry = library.getOrInsertComputed(kind, () => new Registry(kind));
  // With no function in it, the same text is the same definition.
  if (closures.length === 0 && registry.get(name)?.text === text) return;
  const fields = [{ name: kind, kind: { type: "json" as const }, default: text }];
  const filed = registry.define(callee, { name, fields, audience: "local" }, () => ({
    data,
    text,
    closures,
    traits,
  }));
  // A hot reload that changed only functions swaps them under the running worlds.
  filed.closures.forEach((closure, index) => (closure.run = closures[index].run));
}

/** Makes the closures of one definition, whose functions all take what `scope` makes. */
export function closuresOf<Scope>(scope: (...parameters: Parameters<Run>) => Scope) {
  function closure(place: string, gives: Gives, given: unknown): Closure | undefined {
    if (given === undefined) return undefined;
    if (typeof given !== "function") throw wrongArgument(place, "a function", given);
    const author = given as (scope: Scope) => unknown;
    return new Closure(place, gives, (world, entity, other) => author(scope(world, entity, other)));
  }

  /** A value, or a function that gives one. `check` judges both. */
  function supplied(place: string, given: unknown, check: (place: string, value: unknown) => unknown) {
    if (typeof given !== "function") return { fixed: check(place, given) };
    const author = given as (scope: Scope) => unknown;
    return { computed: closure(place, "value", (made: Scope) => check(place, author(made))) };
  }

  return { closure, supplied };
}

export function checkAmount(place: string, given: unknown): number {
  if (typeof given === "number" && given >= 0 && given <= 1e15) return given;
  throw wrongArgument(place, "a number from 0 to 1e15", given);
}

export function checkText(place: string, given: unknown): string {
  if (typeof given === "string") return given.toWellFormed();
  throw wrongArgument(place, "text", given);
}

export function checkFlag(place: string, given: unknown): boolean {
  if (typeof given === "boolean") return given;
  throw wrongArgument(place, "true or false", given);
}

export function checkList<Item>(place: string, given: readonly Item[]): readonly Item[] {
  if (Array.isArray(given)) return given as readonly Item[];
  throw wrongArgument(place, "a list", given);
}

export function leadsNowhere(place: string, target: unknown, known: Iterable<string>): StepwellError {
  const names = Array.from(known).join(", ") || "none, so add it";
  return new StepwellError(
    "leads-nowhere",
    `${place} names "${String(target)}", which leads nowhere: choose from ${names}`,
  );
}
