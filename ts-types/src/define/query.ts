// Queries: which entities a system is about.
import { wrongArgument } from "../errors.ts";
import type { ColumnsOfTrait, Trait, TraitDefinition, ValueOf } from "./trait.ts";

declare const termTypes: unique symbol;

/** What `Not` and `Or` give, as a term of a query. */
export class Modifier {
  readonly rule: "not" | "or";
  readonly traits: readonly TraitDefinition[];

  constructor(rule: "not" | "or", traits: readonly Trait[]) {
    this.rule = rule;
    this.traits = traits.map((trait) => definitionOf(rule === "not" ? "Not" : "Or", trait));
  }
}

/** Matches an entity that holds none of these. */
export const Not = (...traits: readonly Trait[]): Modifier => new Modifier("not", traits);
/** Matches an entity that holds at least one of these. */
export const Or = (...traits: readonly Trait[]): Modifier => new Modifier("or", traits);

export type Term = Trait | Modifier;

/** The terms that give a loop a row: the traits that have fields, in the order written. */
type RowTraits<Terms extends readonly Term[]> = Terms extends readonly [
  infer First,
  ...infer Rest extends readonly Term[],
]
  ? First extends Trait
    ? [keyof ValueOf<First>] extends [never]
      ? RowTraits<Rest>
      : [First, ...RowTraits<Rest>]
    : RowTraits<Rest>
  : [];

type Each<Traits, What extends "row" | "read" | "columns"> = {
  [Index in keyof Traits]: Traits[Index] extends Trait
    ? {
        row: ValueOf<Traits[Index]>;
        read: Readonly<ValueOf<Traits[Index]>>;
        columns: ColumnsOfTrait<Traits[Index]>;
      }[What]
    : never;
};

export type Rows<Terms extends readonly Term[]> = Each<RowTraits<Terms>, "row">;
export type ReadRows<Terms extends readonly Term[]> = Each<RowTraits<Terms>, "read">;
export type Stores<Terms extends readonly Term[]> = Each<RowTraits<Terms>, "columns">;

const interned = new Map<string, Query>();

export class Query<Terms extends readonly Term[] = readonly Term[]> {
  declare readonly [termTypes]: Terms;
  /** Counts the queries of this process. */
  readonly key = interned.size;
  readonly all: TraitDefinition[] = [];
  readonly none: TraitDefinition[] = [];
  readonly any: (readonly TraitDefinition[])[] = [];

  constructor(terms: readonly Term[]) {
    for (const term of terms) {
      if (!(term instanceof Modifier)) this.all.push(term.definition);
      else if (term.rule === "not") this.none.push(...term.traits);
      else this.any.push(term.traits);
    }
  }
}

export function definitionOf(call: string, trait: Pick<Trait, "definition">): TraitDefinition {
  const definition = trait?.definition;
  if (definition === undefined) throw wrongArgument(call, "a trait", trait);
  return definition;
}

function signature(term: Term): string | number {
  if (term instanceof Modifier) return term.rule + term.traits.map(({ key }) => key).join("+");
  return definitionOf("A query", term).key;
}

/** Makes a query, for any world. The same terms give the same query. */
export function createQuery<const Terms extends readonly Term[]>(...terms: Terms): Query<Terms> {
  return interned.getOrInsertComputed(terms.map(signature).join(), () => new Query(terms)) as Query<Terms>;
}

/** What `world.query` and its kin take: a query, or its terms. */
export type QueryArguments = readonly Term[] | readonly [Query];

export function queryOf(given: QueryArguments): Query {
  return given.length === 1 && given[0] instanceof Query
    ? given[0]
    : createQuery(...(given as readonly Term[]));
}
