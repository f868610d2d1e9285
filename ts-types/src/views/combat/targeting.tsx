"use client";
import { type ReactNode, useRef } from "react";
import type { Group } from "three";
import { NameTrait } from "../../generated/handles.ts";
import { useWorld } from "../../react/context.ts";
import { useDraw } from "../../react/fiber.ts";
import { drawnAt, figureOf } from "../../react/stage/figure.ts";
import { Hud } from "../../react/stage/hud.tsx";
import { InCanvas } from "../../react/stage/in-canvas.tsx";
import { useSheet } from "../../react/stage/sheet.ts";
import { useStage } from "../../react/stage/stage.ts";
import type { Entity } from "../../world/entity.ts";
import { firstCharacter } from "../../world/input.ts";
import { HealthBar } from "../health.tsx";
import { titleOf, useReading } from "../reading.ts";
import { useClaimedKeys, useShortcut } from "../shortcuts.ts";
import { sight } from "./aim.ts";
import { CastProgress } from "./cast-bar.tsx";
import { useTarget } from "./casting.ts";
import { useCanvasPointer } from "./pointer.ts";

export interface TargetingProps {
  /** What selects the next foe: T unless given. Tab is left to move the focus. */
  readonly keys?: readonly string[];
  /** How far those keys look; 40 m unless given. */
  readonly range?: number;
  /** Of the ring under her target. */
  readonly color?: string;
}

/** A pointer that moves further than this was turning the camera. */
const TAP_PIXELS = 8;
const SLACK = { mouse: 0.02, finger: 0.06 };

/** Selects a foe by a click, a tap or a key, and rings it. Escape lets it go. */
export function Targeting({ keys = ["KeyT"], range, color = "#ff5d52" }: TargetingProps): ReactNode {
  const [world, stage] = [useWorld(), useStage()];
  const { target, setTarget, cycle } = useTarget();
  const pressed = useRef<PointerEvent>(undefined);
  useShortcut(keys, () => cycle(range));
  useClaimedKeys(target ? ["Escape"] : [], () => setTarget(undefined));
  useCanvasPointer("pointerdown", (event) => (pressed.current = event));
  useCanvasPointer("pointerup", (event) => {
    const [from, her, ray] = [pressed.current, firstCharacter(world), stage.rayThrough(event)];
    if (
      !from ||
      !her ||
      !ray ||
      Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > TAP_PIXELS
    )
      return;
    const { foe } = sight(world, her, ray, {
      slack: event.pointerType === "mouse" ? SLACK.mouse : SLACK.finger,
    });
    if (foe) setTarget(foe);
  });
  return (
    <InCanvas>
      <Ring target={target} color={color} />
    </InCanvas>
  );
}

/** It stays mounted with no target, so its shader is compiled once. */
function Ring({ target, color }: { target: Entity | undefined; color: string }): ReactNode {
  const ring = useRef<Group>(null);
  function place(object: Group, alpha: number): void {
    const figure = target && figureOf(target);
    const feet = figure && drawnAt(target, alpha, figure.bottom + 0.04);
    object.visible = feet !== undefined;
    if (!feet) return;
    object.position.copy(feet);
    object.scale.setScalar(figure.radius + 0.45);
  }
  useDraw(ring, place, target);
  return (
    <group ref={ring} name="stepwell-target" rotation-x={-Math.PI / 2}>
      <mesh>
        <ringGeometry args={[0.86, 1, 48]} />
        <meshBasicMaterial color={color} toneMapped={false} />
      </mesh>
      <mesh>
        <circleGeometry args={[0.86, 48]} />
        <meshBasicMaterial color={color} transparent opacity={0.2} depthWrite={false} toneMapped={false} />
      </mesh>
    </group>
  );
}

const RULES = /* css */ `
.stepwell-target-frame { display: grid; gap: 6px; width: 240px; padding: 8px 12px 10px; }
.stepwell-target-frame h2 { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.stepwell-target-frame header { min-width: 0; }
.stepwell-target-frame .stepwell-bar { order: 0; width: auto; height: 18px; }
.stepwell-target-frame .stepwell-health .stepwell-bar-fill { background-color: var(--stepwell-foe, #c8403a); }
@container stepwell-hud (width < 640px) or (height < 480px) {
  .stepwell-target-frame { gap: 2px; width: 150px; padding: 3px 8px 6px; font-size: 13px; }
  .stepwell-target-frame .stepwell-close { min-height: 40px; margin: -10px -12px -10px 0; }
  .stepwell-target-frame .stepwell-bar { height: 14px; padding: 0 4px; font-size: 10px; }
}
`;

const plainName = (entity: Entity) => titleOf(entity.get(NameTrait)?.name ?? "") || "Foe";

/** Her target's name, health and cast. Unless `nameOf` is given, the name is its `NameTrait`'s. */
export function TargetFrame({
  nameOf = plainName,
}: {
  readonly nameOf?: (target: Entity) => string;
}): ReactNode {
  const { target, setTarget } = useTarget();
  const name = useReading([target], nameOf);
  useSheet(RULES);
  return (
    target && (
      <Hud area="top">
        <section className="stepwell-panel stepwell-target-frame" aria-label="Target">
          <header>
            <h2>{name}</h2>
            <button
              type="button"
              className="stepwell-button stepwell-close"
              aria-label="Clear target"
              onClick={() => setTarget(undefined)}
            >
              ×
            </button>
          </header>
          <HealthBar of={target} />
          <CastProgress caster={target} />
        </section>
      </Hud>
    )
  );
}
