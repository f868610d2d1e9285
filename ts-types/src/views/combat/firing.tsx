"use client";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { DownedTrait, weaponsHandles } from "../../generated/handles.ts";
import { useSession } from "../../react/context.ts";
import { useKeys } from "../../react/input/hooks.ts";
import { Hud } from "../../react/stage/hud.tsx";
import { useSheet } from "../../react/stage/sheet.ts";
import { useStage } from "../../react/stage/stage.ts";
import { listWeapons, readWeapon, secondsUntilReady, type Shot } from "../../rules/weapons.ts";
import { type CommandResult, sendCommand } from "../../world/commands.ts";
import type { Entity } from "../../world/entity.ts";
import { firstCharacter } from "../../world/input.ts";
import { NONE, useReading } from "../reading.ts";
import { aimPoint, nearestFoe } from "./aim.ts";
import { useSelection } from "./selection.ts";

export interface AimOptions {
  /**
   * What she fires at: what the middle of the canvas shows, which is the default; what is under the pointer; or
   * her selected target, or else the nearest foe in sight. With no canvas she fires where she looks.
   */
  readonly aim?: "camera" | "pointer" | "target";
}

export interface WeaponState {
  /** The one asked for, or else her first. It is `undefined` while she does not hold it. */
  readonly name: string | undefined;
  /** All that she holds. */
  readonly names: readonly string[];
  /** Whether she is standing, and its rate lets it fire. */
  readonly ready: boolean;
  /** Fires once: at what she aims at, unless `shot` says where. */
  readonly fire: (shot?: Shot) => Promise<CommandResult>;
  /** While it is down, she fires as fast as the weapon allows. */
  readonly hold: (down: boolean) => void;
}

function isReady(her: Entity | undefined, weapon: string | undefined): boolean {
  if (!her || her.has(DownedTrait)) return false;
  const held = listWeapons(her);
  return held.includes(weapon ?? held[0]) && secondsUntilReady(her, weapon) === 0;
}

/** A weapon in the hands of this page's character. */
export function useWeapon(weapon?: string, { aim = "camera" }: AimOptions = {}): WeaponState {
  const [{ world, controls }, stage, selection] = [useSession(), useStage(), useSelection()];
  const names = useReading([], listWeapons) ?? NONE;
  const ready = useReading([], (her) => isReady(her, weapon)) ?? false;
  const trigger = useRef({ down: false, firedAt: -1 });

  function aimed(): Shot {
    const her = firstCharacter(world);
    const held = her && (weapon ?? listWeapons(her)[0]);
    if (!her || !held) return {};
    const target =
      aim === "target" && (selection.target ?? nearestFoe(world, her, readWeapon(her, held).range));
    if (target) return { target };
    const ray = stage.rayThrough(aim === "pointer" ? controls.pointer : undefined);
    return ray ? { point: aimPoint(world, her, ray) } : {};
  }
  const fire = (shot: Shot = {}) =>
    sendCommand(world, weaponsHandles.commands.fire, {
      weapon,
      ...shot,
      ...(!(shot.direction ?? shot.point ?? shot.target) && aimed()),
    });
  function pull(): void {
    const { down, firedAt } = trigger.current;
    if (!down || firedAt === world.tick || !isReady(firstCharacter(world), weapon)) return;
    trigger.current.firedAt = world.tick;
    void fire();
  }
  function hold(down: boolean): void {
    trigger.current.down = down;
    pull();
  }
  const onStep = useEffectEvent(pull);
  useEffect(() => (world.destroyed ? undefined : world.onStep(() => onStep())), [world]);
  return { name: names.find((name) => name === (weapon ?? name)), names, ready, fire, hold };
}

const RULES = /* css */ `
.stepwell-crosshair {
  position: absolute; left: 50%; top: 50%; width: 18px; height: 18px; translate: -50% -50%; border: 2px solid; border-radius: 50%;
  background: radial-gradient(currentColor 1.5px, transparent 2px); opacity: 0.85; filter: drop-shadow(0 0 1px #000);
}
.stepwell-button.stepwell-fire { display: none; width: 60px; height: 60px; padding: 0; border-radius: 50%; font-weight: 650; touch-action: none; }
@media (pointer: coarse) { .stepwell-button.stepwell-fire { display: inline-flex; } }
`;

export interface FireControlProps extends AimOptions {
  /** Her first, unless given. */
  readonly weapon?: string;
  /** F and the right trigger unless given. */
  readonly keys?: readonly string[];
  /** Whether the mouse's main button on the canvas fires, which is the default. */
  readonly mouse?: boolean;
}

/** A crosshair, and a trigger to hold: a key, the mouse, or a button on a touch screen. */
export function FireControl({
  weapon,
  aim = "camera",
  keys = ["KeyF", "GamepadRT"],
  mouse = true,
}: FireControlProps): ReactNode {
  const { name, hold } = useWeapon(weapon, { aim });
  useSheet(RULES);
  useKeys(mouse ? [...keys, "MouseLeft"] : keys, hold);
  if (name === undefined) return null;
  return (
    <>
      <Hud area="over">{aim === "camera" && <div className="stepwell-crosshair" />}</Hud>
      <Hud area="bottom-right">
        <button
          type="button"
          className="stepwell-button stepwell-fire"
          onPointerDown={(event) => (event.currentTarget.setPointerCapture(event.pointerId), hold(true))}
          onLostPointerCapture={() => hold(false)}
          onContextMenu={(event) => event.preventDefault()}
        >
          Fire
        </button>
      </Hud>
    </>
  );
}
