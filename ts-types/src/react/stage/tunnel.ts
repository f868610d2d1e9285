"use client";
// Carries values from wherever they are rendered to one outlet, across React renderers.
import { useLayoutEffect, useState, useSyncExternalStore } from "react";
import type { Disposer } from "../../define/plugin.ts";

let serial = 0;

export class Tunnel<Item> {
  readonly #items = new Map<number, Item>();
  readonly #listeners = new Set<() => void>();
  #entries: readonly (readonly [number, Item])[] | undefined;

  /** In the order that they came. The array changes only when they do. */
  readonly read = (): readonly (readonly [number, Item])[] => (this.#entries ??= [...this.#items]);

  readonly subscribe = (listener: () => void): Disposer => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  put(key: number, item: Item | undefined): void {
    if (this.#items.get(key) === item) return;
    if (item === undefined) this.#items.delete(key);
    else this.#items.set(key, item);
    this.#entries = undefined;
    for (const listener of this.#listeners) listener();
  }
}

/** Keeps an item in a tunnel while its component is mounted, and gives its key. */
export function useEntrance<Item>(tunnel: Tunnel<Item>, item: Item | undefined): number {
  const [key] = useState(() => ++serial);
  useLayoutEffect(() => tunnel.put(key, item), [tunnel, key, item]);
  useLayoutEffect(() => () => tunnel.put(key, undefined), [tunnel, key]);
  return key;
}

export const useExit = <Item>({ subscribe, read }: Tunnel<Item>) =>
  useSyncExternalStore(subscribe, read, read);
