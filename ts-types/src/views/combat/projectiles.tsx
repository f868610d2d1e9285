"use client";
import { type ReactNode, useRef } from "react";
import { createQuery } from "../../define/query.ts";
import { StepwellError } from "../../errors.ts";
import { ProjectileTrait } from "../../generated/handles.ts";
import { useWorld } from "../../react/context.ts";
import { EntityView } from "../../react/entity-view.tsx";
import { drawnAt } from "../../react/stage/figure.ts";
import { useWatched } from "../../react/watch.ts";
import type { Entity } from "../../world/entity.ts";
import { storeOf, type World } from "../../world/world.ts";
import { NONE } from "../reading.ts";
import { type Flashes, FlashMeshes } from "./flashes.tsx";

const flying = createQuery(ProjectileTrait);
const nameOf = (projectile: Entity) => projectile.get(ProjectileTrait)!.weapon;

/** Weapons and abilities share projectiles and hits, and only the catalogue can say whose a name is. */
export function lookUp<Definition>(
  read: (entity: Entity, name: string) => Definition,
  world: World,
  name: string,
): Definition | undefined {
  try {
    // The world has no stats, so it reads a definition as it was registered.
    return read(storeOf("lookUp", world).entityAt(0), name);
  } catch (error) {
    if (error instanceof StepwellError && error.code === "not-registered") return undefined;
    throw error;
  }
}

interface ProjectilesProps {
  readonly flashes: Flashes;
  /** The colour for a name, or `undefined` if it is another look's. */
  readonly colorFor: (name: string) => string | undefined;
  readonly radius: number;
  readonly beforeFrame?: (alpha: number) => void;
  /** Drawn at each, in place of a glowing ball. */
  readonly children?: ReactNode;
}

/** Draws projectiles with their trails, and whatever else is in `flashes`. */
export function Projectiles({
  flashes,
  colorFor,
  radius,
  beforeFrame,
  children,
}: ProjectilesProps): ReactNode {
  const world = useWorld();
  const trailed = useRef(-1);
  const dressed = useWatched(() =>
    children == null ? NONE : [...world.query(flying)].filter((each) => colorFor(nameOf(each))),
  );
  function glow(alpha: number): void {
    beforeFrame?.(alpha);
    for (const projectile of world.query(flying)) {
      const color = colorFor(nameOf(projectile));
      const point = color && drawnAt(projectile, alpha);
      if (!point) continue;
      if (trailed.current !== world.tick) flashes.mote(color, point, radius * 0.8, 0.22);
      if (children != null) continue;
      flashes.mote(color, point, radius, 0);
      flashes.mote("white", point, radius * 0.6, 0);
    }
    trailed.current = world.tick;
  }
  return (
    <>
      <FlashMeshes flashes={flashes} beforeFrame={glow} />
      {dressed.map((projectile) => (
        <EntityView key={projectile.id} entity={projectile}>
          {children}
        </EntityView>
      ))}
    </>
  );
}
