"use client";
import { useState, useSyncExternalStore } from "react";
import { isPlainObject } from "../errors.ts";
import { MAX_DEPTH } from "../generated/constants.ts";
import { useSession } from "./context.ts";

const isList = (value: unknown): value is readonly unknown[] =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** Lists and plain objects compare by content. Scratch values may hold cycles, so depth ends the search. */
export function same(one: unknown, other: unknown, depth = 0): boolean {
  if (Object.is(one, other)) return true;
  if (depth > MAX_DEPTH + 1) return false;
  if (isList(one) && isList(other)) {
    return one.length === other.length && one.every((item, index) => same(item, other[index], depth + 1));
  }
  if (!isPlainObject(one) || !isPlainObject(other)) return false;
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length && keys.every((key) => same(one[key], other[key], depth + 1))
  );
}

/** Keeps the last value until one differs, as `useSyncExternalStore` requires. */
class Snapshot<Read, Selected> {
  #last: { read: Read; select: (read: Read) => Selected; selected: Selected } | undefined;

  take(read: () => Read, select: (read: Read) => Selected, ended: boolean): Selected {
    const last = this.#last;
    // A canvas unmounts later than the game around it.
    if (last && ended) return last.selected;
    const now = read();
    if (last?.select === select && same(last.read, now)) return last.selected;
    const fresh = select(now);
    const selected = last && same(last.selected, fresh) ? last.selected : fresh;
    this.#last = { read: now, select, selected };
    return selected;
  }
}

const whole = (value: unknown) => value;

/** Reads the world after each frame, and renders again only when the selected value differs. */
export function useWatched<Read, Selected = Read>(
  read: () => Read,
  select = whole as (read: Read) => Selected,
): Selected {
  const { watch, world } = useSession();
  const [snapshot] = useState(() => new Snapshot<Read, Selected>());
  const take = () => snapshot.take(read, select, world.destroyed);
  return useSyncExternalStore(watch, take, take);
}
