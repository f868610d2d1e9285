// Which entities a spatial query may find.
import type { Query, Term } from "../define/query.ts";
import { wrongArgument } from "../errors.ts";
import type { Entity } from "../world/entity.ts";
import type { Store } from "../world/store.ts";
import { slotOf } from "../world/world.ts";

export interface EntityFilter {
  /** Only entities that match this query or trait, or that this function accepts. It may use the world freely. */
  readonly filter?: Query | Term | ((entity: Entity) => boolean);
  readonly exclude?: Entity | readonly Entity[];
}

export interface ColliderFilter extends EntityFilter {
  /** A bit for each layer to look in; all of them unless given. */
  readonly layers?: number;
  /** Finds triggers too. */
  readonly triggers?: boolean;
}

const NO_SLOTS = new Uint32Array(0);

/** A trait is a function too. */
export const predicateOf = ({ filter }: EntityFilter) =>
  typeof filter === "function" && !("definition" in filter) ? filter : undefined;

export function queryIdOf(store: Store, options: EntityFilter): number | undefined {
  if (options.filter === undefined || predicateOf(options)) return undefined;
  return store.world.liveQuery([options.filter as Term]).id;
}

export function excludedSlots(call: string, store: Store, { exclude }: EntityFilter): Uint32Array {
  if (exclude === undefined) return NO_SLOTS;
  const place = `${call}'s exclude`;
  if (!Array.isArray(exclude)) return Uint32Array.of(slotOf(place, exclude as Entity, store));
  return new Uint32Array(exclude.map((entity: Entity) => slotOf(place, entity, store)));
}

export function layersOf(call: string, { layers = -1 }: ColliderFilter): number {
  if (Number.isInteger(layers)) return layers;
  throw wrongArgument(`${call}'s layers`, "a whole number, with a bit for each layer", layers);
}

export function triggersOf(call: string, { triggers = false }: ColliderFilter): boolean {
  if (typeof triggers === "boolean") return triggers;
  throw wrongArgument(`${call}'s triggers`, "true or false", triggers);
}

export function accepted(store: Store, slots: Uint32Array, options: EntityFilter): Entity[] {
  const entities: Entity[] = [];
  for (let index = 0; index < slots.length; index++) entities.push(store.entityAt(slots[index]));
  const accepts = predicateOf(options);
  if (!accepts) return entities;
  return entities
    .filter((entity) => entity.isAlive() && accepts(entity))
    .filter((entity) => entity.isAlive());
}
