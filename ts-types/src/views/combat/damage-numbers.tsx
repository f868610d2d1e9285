"use client";
import { type CSSProperties, type ReactNode, useRef, useState } from "react";
import type { Vec3 } from "../../define/values.ts";
import { TICKS_PER_SECOND } from "../../generated/constants.ts";
import { DamagedEvent, DiedEvent } from "../../generated/handles.ts";
import { useWorld } from "../../react/context.ts";
import { useEvent } from "../../react/messages.ts";
import { drawnAt, figureOf } from "../../react/stage/figure.ts";
import { Hud } from "../../react/stage/hud.tsx";
import { Pin } from "../../react/stage/label.tsx";
import { useSheet } from "../../react/stage/sheet.ts";
import { useStage } from "../../react/stage/stage.ts";
import { useWatched } from "../../react/watch.ts";
import type { Entity } from "../../world/entity.ts";
import { firstCharacter } from "../../world/input.ts";

const RULES = /* css */ `
.stepwell-pin:has(> .stepwell-damage) { z-index: 1; }
.stepwell-damage {
  color: var(--stepwell-damage, #fff); font-size: 22px; font-weight: 800; paint-order: stroke;
  -webkit-text-stroke: 4px rgb(0 0 0 / 0.75); animation: stepwell-damage 1s ease-out forwards;
}
.stepwell-damage[data-kind="critical"] { color: var(--_accent); font-size: 32px; }
.stepwell-damage[data-kind="taken"] { color: var(--_danger); }
@keyframes stepwell-damage {
  from { scale: 1.5; translate: calc(var(--_drift) * 0.5) 0; } 15% { scale: 1; } 65% { opacity: 1; }
  to { translate: var(--_drift) -56px; opacity: 0; }
}
@media (prefers-reduced-motion) { .stepwell-damage { animation: none; translate: var(--_drift) 0; } }
`;
const MOST = 48;
/** Pixels aside, in turn, so that quick blows can each be read. */
const DRIFTS = [0, 44, -44, 22, -22];

interface Blow {
  readonly serial: number;
  readonly tick: number;
  readonly point: Vec3;
  readonly text: string;
  readonly kind: "dealt" | "critical" | "taken";
}

/** A number that rises from each blow that she deals or takes, or with `all` from everyone's. */
export function DamageNumbers({ all = false }: { readonly all?: boolean }): ReactNode {
  const [world, stage] = [useWorld(), useStage()];
  const [fallen] = useState(() => new WeakMap<Entity, Vec3>());
  const blows = useRef<Blow[]>([]);
  const serial = useRef(0);
  useSheet(RULES);
  // The entity that a killing blow names may be gone, so its death is heard first.
  useEvent(DiedEvent, ({ entity, value: { position } }) =>
    fallen.set(entity, { ...position, y: position.y + 1 }),
  );
  useEvent(DamagedEvent, ({ entity, value: { amount, source, critical } }) => {
    const her = firstCharacter(world);
    if (!stage.canvas || !(all || (her && (entity === her || source === her)))) return;
    const point = drawnAt(entity, 1, figureOf(entity).top) ?? fallen.get(entity);
    const kind = entity === her ? "taken" : critical ? "critical" : "dealt";
    const text = `${amount < 1 ? Number(amount.toPrecision(1)) : Math.round(amount)}${critical ? "!" : ""}`;
    if (point)
      blows.current = [
        ...blows.current.slice(1 - MOST),
        { serial: serial.current++, tick: world.tick, point, text, kind },
      ];
  });
  const shown = useWatched(() =>
    blows.current.filter(({ tick }) => tick <= world.tick && world.tick < tick + TICKS_PER_SECOND),
  );
  return (
    shown.length > 0 && (
      <Hud area="over">
        {shown.map((blow) => (
          <Pin key={blow.serial} at={() => blow.point}>
            <div
              className="stepwell-damage"
              data-kind={blow.kind}
              style={{ "--_drift": `${DRIFTS[blow.serial % DRIFTS.length]}px` } as CSSProperties}
            >
              {blow.text}
            </div>
          </Pin>
        ))}
      </Hud>
    )
  );
}
