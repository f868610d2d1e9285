"use client";
import { type ReactNode, useState } from "react";
import { createQuery } from "../../define/query.ts";
import type { AbilityDefinition } from "../../generated/bindings.ts";
import { CastingTrait, CastReleasedEvent, ShotHitEvent } from "../../generated/handles.ts";
import { useWorld } from "../../react/context.ts";
import { useEvent } from "../../react/messages.ts";
import { drawnAt, figureOf } from "../../react/stage/figure.ts";
import { InCanvas } from "../../react/stage/in-canvas.tsx";
import { Tunnel, useEntrance } from "../../react/stage/tunnel.ts";
import { readAbility } from "../../rules/abilities.ts";
import type { World } from "../../world/world.ts";
import { colorOf } from "../reading.ts";
import { Flashes } from "./flashes.tsx";
import { lookUp, Projectiles } from "./projectiles.tsx";

export interface SpellLookProps {
  /** With none, it is the look of every ability that has no other. */
  readonly ability?: string;
  /** Unless given, each ability has a hue that follows from its name. */
  readonly color?: string;
  /** Drawn at each of its projectiles, facing -z, in place of a glowing ball. */
  readonly children?: ReactNode;
}

/** The abilities that have a look of their own. */
const claims = new WeakMap<World, Tunnel<string>>();
const casting = createQuery(CastingTrait);

/** How a spell looks as it is cast, flies and lands. It may be mounted in the canvas or outside it. */
export function SpellLook(props: SpellLookProps): ReactNode {
  const claimed = claims.getOrInsertComputed(useWorld(), () => new Tunnel());
  useEntrance(claimed, props.ability);
  return (
    <InCanvas>
      <Spells {...props} claimed={claimed} />
    </InCanvas>
  );
}

function Spells({
  ability,
  color,
  claimed,
  children,
}: SpellLookProps & { claimed: Tunnel<string> }): ReactNode {
  const world = useWorld();
  const [flashes] = useState(() => new Flashes());
  const [known] = useState(() => new Map<string, AbilityDefinition | undefined>());
  const spellOf = (name: string) => known.getOrInsertComputed(name, () => lookUp(readAbility, world, name));
  function colorFor(name: string): string | undefined {
    const mine =
      ability === undefined ? claimed.read().every(([, other]) => other !== name) : ability === name;
    return mine && spellOf(name) ? (color ?? colorOf(name)) : undefined;
  }

  useEvent(CastReleasedEvent, ({ entity, value }) => {
    const [tint, spell] = [colorFor(value.ability), spellOf(value.ability)];
    if (!tint || !spell) return;
    if (spell.kind === "area") {
      const { radius } = entity.isAlive() ? readAbility(entity, value.ability) : spell;
      flashes.ring(tint, value.point, radius);
      flashes.ring("white", value.point, radius * 0.6);
      around(36, 0, (x, z) =>
        flashes.mote(tint, value.point, 0.22, 0.6, { x: x * radius, y: 0.8, z: z * radius }),
      );
    }
    const feet = spell.kind === "buff" && drawnAt(entity, 1);
    if (!feet) return;
    flashes.ring(tint, feet, 1.2);
    around(12, 0, (x, z) =>
      flashes.mote(tint, { ...feet, x: feet.x + x * 0.7, z: feet.z + z * 0.7 }, 0.14, 0.8, {
        x: 0,
        y: 2.2,
        z: 0,
      }),
    );
  });
  useEvent(ShotHitEvent, ({ value: { weapon, from, point } }) => {
    const [tint, spell] = [colorFor(weapon), spellOf(weapon)];
    if (!tint || !spell) return;
    if (spell.kind === "chain") flashes.lightning(tint, from, point);
    flashes.mote("white", point, 0.35, 0.12);
    flashes.sparks(tint, point, 14, 1);
  });

  function gather(alpha: number): void {
    for (const caster of world.query(casting)) {
      const tint = colorFor(caster.get(CastingTrait)!.ability);
      const hands = tint && drawnAt(caster, alpha, figureOf(caster).top * 0.6);
      if (!hands) continue;
      around(3, (world.tick + alpha) * 0.12, (x, z) =>
        flashes.mote(tint, { ...hands, x: hands.x + x * 0.7, z: hands.z + z * 0.7 }, 0.08, 0.2),
      );
    }
  }
  return (
    <Projectiles {...{ flashes, colorFor }} radius={0.24} beforeFrame={gather}>
      {children}
    </Projectiles>
  );
}

function around(count: number, turned: number, visit: (x: number, z: number) => void): void {
  for (let index = 0; index < count; index++) {
    const angle = turned + (index * 2 * Math.PI) / count;
    visit(Math.cos(angle), Math.sin(angle));
  }
}
