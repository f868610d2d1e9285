"use client";
import type { ReactNode } from "react";
import type { Trait } from "../define/trait.ts";
import { HiddenTrait } from "../generated/handles.ts";
import { storeOf } from "../world/world.ts";
import { useEntity, useSession } from "./context.ts";
import { useChange, useLifetime } from "./lifetime.ts";
import { same } from "./watch.ts";

interface HeldTraitProps {
  readonly trait: Trait;
  readonly fields: object;
  /** Fields that it starts with, unless `fields` gives them. */
  readonly defaults?: object;
  /** The engine's plugin that makes the trait act. */
  readonly plugin?: string;
}

/** Gives the entity around it a trait while it is mounted, and writes each field whose prop changes. */
export function HeldTrait({ trait, fields, defaults, plugin }: HeldTraitProps): ReactNode {
  const [{ world, page }, entity] = [useSession(), useEntity()];
  const { definition } = trait;
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  // Once it is paired, the room's own scene writes it.
  const isWritable = () =>
    entity.isAlive() && !(page && !definition.scratch && (entity.id > 0 || entity.has(HiddenTrait)));

  useLifetime([entity, trait], () => {
    if (plugin) storeOf("A behaviour", world).call.requirePlugin(plugin);
    if (!isWritable()) return;
    const had = entity.has(trait);
    const value = { ...(had ? {} : defaults), ...Object.fromEntries(given) };
    entity.add({ definition, value: definition.isTag && given.length === 0 ? undefined : value });
    return () => {
      if (!had && isWritable()) entity.remove(trait);
    };
  });
  useChange(fields, (before) => {
    const changed = given.filter(([key, value]) => !same(value, Reflect.get(before, key)));
    if (isWritable() && entity.has(trait)) entity.add({ definition, value: Object.fromEntries(changed) });
  });
  return null;
}
