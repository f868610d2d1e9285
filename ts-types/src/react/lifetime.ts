"use client";
// What a component does to the world, from its mount to its unmount.
import { useEffectEvent, useInsertionEffect, useLayoutEffect, useRef, useState } from "react";
import type { Disposer } from "../define/plugin.ts";
import { buildScene } from "../world/create.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { useSession } from "./context.ts";
import { same, useWatched } from "./watch.ts";

const NOTHING = Symbol();

class Lifetime {
  #subject: unknown = NOTHING;
  #undo: Disposer | void = undefined;
  #leaving = false;

  begin(subject: unknown, begin: () => Disposer | void): void {
    if (same(this.#subject, subject)) return;
    this.#end();
    this.#undo = begin();
    this.#subject = subject;
  }

  /** StrictMode, Suspense and Activity clean up every effect but an insertion's while the component lives on. */
  insert(): Disposer {
    this.#leaving = false;
    return () => {
      this.#leaving = true;
      // One that is hidden has no layout effect left to clean up.
      queueMicrotask(this.endIfLeaving);
    };
  }

  readonly endIfLeaving = (): void => {
    if (this.#leaving) this.#end();
  };

  #end(): void {
    const undo = this.#undo;
    [this.#subject, this.#undo] = [NOTHING, undefined];
    undo?.();
  }
}

/** A layout effect that runs once for each value of `subject`, and is not undone while it is merely hidden. */
export function useLifetime(subject: unknown, begin: () => Disposer | void): void {
  const { world } = useSession();
  const [lifetime] = useState(() => new Lifetime());
  useInsertionEffect(() => lifetime.insert(), [lifetime]);
  const beginLatest = useEffectEvent(begin);
  useLayoutEffect(() => {
    if (!world.destroyed) lifetime.begin(subject, () => beginLatest());
    return lifetime.endIfLeaving;
  });
}

/** Spawns an entity as its component mounts, anew after a reset or for another `recipe`, and destroys it at the end. */
export function useOwned(recipe: unknown, spawn: (world: World) => Entity | undefined): Entity | undefined {
  const session = useSession();
  const resets = useWatched(() => session.resets);
  const [entity, setEntity] = useState<Entity>();
  useLifetime([resets, recipe], () => {
    const spawned = spawn(session.world);
    setEntity(spawned);
    // As the scene's own doing, so that a save takes it for unmounted and not for gone.
    return () => {
      if (spawned?.isAlive()) buildScene(session.world, () => spawned.destroy());
    };
  });
  return entity;
}

/** Calls `change` with the old value when a prop takes another, however often it is written as a new object. */
export function useChange<Value>(value: Value, change: (before: Value) => void): void {
  const last = useRef(value);
  useLayoutEffect(() => {
    const before = last.current;
    last.current = value;
    if (!same(before, value)) change(before);
  });
}
