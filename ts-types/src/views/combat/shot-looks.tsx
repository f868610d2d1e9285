"use client";
import { type ReactNode, useState } from "react";
import type { WeaponDefinition } from "../../generated/bindings.ts";
import { FiredEvent, ShotHitEvent } from "../../generated/handles.ts";
import { useWorld } from "../../react/context.ts";
import { useEvent } from "../../react/messages.ts";
import { InCanvas } from "../../react/stage/in-canvas.tsx";
import { readWeapon } from "../../rules/weapons.ts";
import { along, sight } from "./aim.ts";
import { Flashes } from "./flashes.tsx";
import { lookUp, Projectiles } from "./projectiles.tsx";

export interface ShotLooksProps {
  /** Every weapon, unless given. */
  readonly weapon?: string;
  readonly color?: string;
  /** Drawn at each projectile, facing -z, in place of a glowing ball. */
  readonly children?: ReactNode;
}

/** Tracers, projectiles and sparks. It may be mounted in the canvas or outside it. */
export function ShotLooks(props: ShotLooksProps): ReactNode {
  return (
    <InCanvas>
      <Shots {...props} />
    </InCanvas>
  );
}

/** A shot starts at her eye, and a tracer from there would cover the view. */
const MUZZLE = { ahead: 0.5, below: 0.3 };

function Shots({ weapon, color = "#ffd27a", children }: ShotLooksProps): ReactNode {
  const world = useWorld();
  const [flashes] = useState(() => new Flashes());
  const [known] = useState(() => new Map<string, WeaponDefinition | undefined>());
  const armOf = (name: string) =>
    (weapon ?? name) === name
      ? known.getOrInsertComputed(name, () => lookUp(readWeapon, world, name))
      : undefined;

  // Her own tracer cannot wait for the room to say what it hit.
  useEvent(FiredEvent, ({ entity, value }) => {
    const arm = armOf(value.weapon);
    if (!arm) return;
    const muzzle = along(value, MUZZLE.ahead);
    const from = { ...muzzle, y: muzzle.y - MUZZLE.below };
    flashes.mote(color, from, 0.12, 0.08);
    if (arm.kind === "instant")
      flashes.beam(color, from, sight(world, entity, value, { range: arm.range }).point, 0.05, 0.15);
  });
  useEvent(ShotHitEvent, ({ value }) => armOf(value.weapon) && flashes.sparks(color, value.point, 6, 0.5));
  return (
    <Projectiles flashes={flashes} colorFor={(name) => armOf(name) && color} radius={0.13}>
      {children}
    </Projectiles>
  );
}
