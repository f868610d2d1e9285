"use client";
// The hooks that read the world.
import type { QueryArguments } from "../define/query.ts";
import type { Trait, ValueOf } from "../define/trait.ts";
import type { Page } from "../page/page.ts";
import type { Entity } from "../world/entity.ts";
import { firstCharacter } from "../world/input.ts";
import type { World } from "../world/world.ts";
import { useSession, useWorld } from "./context.ts";
import { useWatched } from "./watch.ts";

type Holder = Entity | World | null | undefined;

/** A trait of an entity or of the world, or what `select` makes of it. It is `undefined` while not held. */
export function useTrait<T extends Trait, Selected = Readonly<ValueOf<T>>>(
  holder: Holder,
  trait: T,
  select?: (value: Readonly<ValueOf<T>>) => Selected,
): Selected | undefined {
  return useWatched(
    () => (holder as Entity | undefined)?.get(trait),
    select && ((value) => value && select(value)),
  );
}

export function useHas(holder: Holder, trait: Trait): boolean {
  return useWatched(() => holder?.has(trait) ?? false);
}

const listed = (entities: Iterable<Entity>) => [...entities];

/** The entities that match a query, or its terms. The array changes only when they do. */
export function useQuery(...query: QueryArguments): readonly Entity[] {
  const world = useWorld();
  return useWatched(() => world.query(...(query as Trait[])), listed);
}

export function useQueryFirst(...query: QueryArguments): Entity | undefined {
  const world = useWorld();
  return useWatched(() => world.queryFirst(...query));
}

/** The character that this page plays, once she has appeared. */
export function useCharacter(): Entity | undefined {
  const world = useWorld();
  return useWatched(() => firstCharacter(world));
}

/** This page's link to its room, which renders again as its `status` changes. It is `undefined` with no room. */
export function useRoom(): Page | undefined;
/** What `select` reads from the link, such as `page.stats.roundTripMs`. */
export function useRoom<Selected>(select: (page: Page) => Selected): Selected | undefined;
export function useRoom(select?: (page: Page) => unknown): unknown {
  const { page } = useSession();
  const selected = useWatched(
    () => page && { status: page.status, character: page.character, stats: select && { ...page.stats } },
    (read) => page && (select ? select(page) : read),
  );
  return select ? selected : page;
}
