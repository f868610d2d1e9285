"use client";
import { useCallback, useEffect, useEffectEvent } from "react";
import type { Vec3 } from "../../define/values.ts";
import { castRay } from "../../space/casts.ts";
import type { Entity } from "../../world/entity.ts";
import { firstCharacter } from "../../world/input.ts";
import { useSession } from "../context.ts";
import { pointerRay } from "./aim.ts";
import { checkedKeys } from "./steering.ts";

/** Hears the first of some keys or buttons go down, and the last come up, by the rules of her own keys. */
export function useKeys(keys: readonly string[], listener: (down: boolean) => void): void {
  const { controls } = useSession();
  const hear = useEffectEvent(listener);
  const names = checkedKeys("useKeys", keys).join();
  useEffect(() => controls.bind(names.split(","), (down) => hear(down)), [controls, names]);
}

export interface Aim {
  /** On the camera's near plane. */
  readonly origin: Vec3;
  readonly direction: Vec3;
  /** Where the ray meets a collider or another character, or else where its range ends. */
  readonly point: Vec3;
  readonly entity: Entity | undefined;
}

/**
 * Gives a function that reads what the pointer is on, or the middle of the view when it is locked or she plays
 * by touch or gamepad. That gives `undefined` until a canvas draws the game.
 */
export function useAim(range = 200): () => Aim | undefined {
  const session = useSession();
  return useCallback(() => {
    const { world } = session;
    const ray = world.destroyed ? undefined : pointerRay(session);
    if (!ray) return undefined;
    const { origin, direction } = ray;
    const hit = castRay(world, { ...ray, range, exclude: firstCharacter(world) });
    const along = (axis: keyof Vec3) => origin[axis] + direction[axis] * range;
    return {
      ...ray,
      point: hit?.point ?? { x: along("x"), y: along("y"), z: along("z") },
      entity: hit?.entity,
    };
  }, [session, range]);
}
