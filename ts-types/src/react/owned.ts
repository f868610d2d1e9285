import { useEffect, useEffectEvent, useInsertionEffect, useLayoutEffect, useState } from "react";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import { useSession } from "./context.ts";
import { useWatched } from "./watch.ts";

/** An entity from the mount that spawns it to the unmount that destroys it. */
class Ownership {
  #entity: Entity | undefined;
  #resets: number | undefined;
  #leaving = false;

  hold(resets: number, spawn: () => Entity | undefined): Entity | undefined {
    if (this.#resets !== resets) this.#entity = spawn();
    this.#resets = resets;
    return this.#entity;
  }

  setLeaving(leaving: boolean): void {
    this.#leaving = leaving;
  }

  readonly releaseIfLeaving = (): void => {
    if (!this.#leaving) return;
    this.#entity?.destroy();
    this.#entity = this.#resets = undefined;
  };
}

/** Spawns an entity as its component mounts, and again after a reset, and destroys it as it unmounts. */
export function useOwned(spawn: (world: World) => Entity | undefined): Entity | undefined {
  const session = useSession();
  const resets = useWatched(() => session.resets);
  const [ownership] = useState(() => new Ownership());
  const [entity, setEntity] = useState<Entity>();
  const make = useEffectEvent(() => (session.world.destroyed ? undefined : spawn(session.world)));

  // StrictMode and Suspense clean up every other kind of effect while the component lives on.
  useInsertionEffect(() => {
    ownership.setLeaving(false);
    return () => ownership.setLeaving(true);
  }, [ownership]);
  useLayoutEffect(() => {
    setEntity(ownership.hold(resets, () => make()));
    return ownership.releaseIfLeaving;
  }, [ownership, resets]);
  // A component that Suspense has hidden has no layout effect left to clean up.
  useEffect(() => ownership.releaseIfLeaving, [ownership]);
  return entity;
}
