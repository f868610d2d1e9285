"use client";
import { useWorld } from "../react/context.ts";
import { useWatched } from "../react/watch.ts";
import type { Entity } from "../world/entity.ts";
import { firstCharacter } from "../world/input.ts";

/** A hook's last argument. Left out, it is this page's character; `undefined` is nobody. */
export type Subject = [of?: Entity | null | undefined];

/** What `read` makes of a hook's subject, or `undefined` while that is not alive. */
export function useReading<Value>(of: Subject, read: (entity: Entity) => Value): Value | undefined {
  const world = useWorld();
  return useWatched(() => {
    const entity = of.length > 0 ? of[0] : firstCharacter(world);
    return entity?.isAlive() ? read(entity) : undefined;
  });
}

export const NONE: readonly never[] = Object.freeze([]);

export const shareOf = (part: number, whole: number): number =>
  whole > 0 ? Math.min(1, Math.max(0, part / whole)) : 0;

/** A name as a player reads it: "frost-nova" and "frostNova" are "Frost nova". */
export function titleOf(name: string): string {
  const words = name
    .replaceAll(/[-_]+/g, " ")
    .replaceAll(/(?<=\p{Ll})\p{Lu}/gu, (letter) => ` ${letter.toLowerCase()}`);
  return words.replace(/^./u, (letter) => letter.toUpperCase());
}

/** Stands for a title where there is no icon. */
export const initialsOf = (title: string): string =>
  (title.match(/^\S|(?<=\s)\S(?=\S*$)/gu) ?? []).join("").toUpperCase();

/** A hue of a name's own, the same on every page. */
export function colorOf(name: string): string {
  const hue = Array.from(name).reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)!) % 360, 7);
  return `hsl(${hue}, 90%, 62%)`;
}
