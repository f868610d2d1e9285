"use client";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Group } from "three";
import { TransformTrait } from "../generated/handles.ts";
import { drawPose } from "../world/drawing.ts";
import type { Entity } from "../world/entity.ts";
import { firstCharacter, sendInput } from "../world/input.ts";
import { useSession } from "./context.ts";
import { canvasOf, useDraw } from "./fiber.ts";
import { pointerRay } from "./input/aim.ts";
import type { Viewpoint } from "./input/controls.ts";
import { Orbit } from "./orbit.ts";
import type { Session } from "./session.ts";
import { CanvasViews } from "./stage/in-canvas.tsx";

export interface FollowCameraProps {
  /** The character that this page plays, unless given. */
  readonly target?: Entity;
  /** Metres above the target's position that it looks at; 1.5 unless given. */
  readonly height?: number;
  /** Metres to the right of that point. */
  readonly shoulder?: number;
  /** Metres from that point; 7 unless given. At 0 it looks through her eyes. */
  readonly distance?: number;
  /** Where it looks, in radians about y. At 0 it looks along -z. */
  readonly yaw?: number;
  /** Where it looks, in radians above level; -0.35 unless given. */
  readonly pitch?: number;
  /** Whether the player can turn and zoom it, which is the default. */
  readonly controls?: boolean;
  /** Whether a click locks the pointer, which then turns it until Escape. */
  readonly pointerLock?: boolean;
  /** Whether she looks where it does, which is the default, or toward the pointer or the right stick. */
  readonly aim?: "camera" | "pointer";
}

const STICK_RADIANS_A_SECOND = 3;

/** Joins an orbit to a player's devices and to where her character looks. */
class Rig implements Viewpoint {
  readonly orbit = new Orbit();
  #props: FollowCameraProps = {};
  /** Where the right stick last pointed, when it aims. */
  #stickYaw: number | undefined;
  #told: { character?: Entity; yaw?: number; pitch?: number } = {};

  get yaw(): number {
    return this.orbit.yaw;
  }

  get locksPointer(): boolean {
    return this.#props.pointerLock ?? false;
  }

  /** What the player has changed stays until its prop changes. */
  take({ yaw = 0, pitch = -0.35, distance = 7, ...rest }: FollowCameraProps): void {
    if (yaw !== this.#props.yaw) this.orbit.yaw = yaw;
    if (pitch !== this.#props.pitch) this.orbit.pitch = pitch;
    if (distance !== this.#props.distance) this.orbit.setDistance(distance);
    this.#props = { ...rest, yaw, pitch, distance };
  }

  turn(across: number, down: number): void {
    if (this.#props.controls !== false) this.orbit.turn(across, down);
  }

  tilt(across: number, down: number, seconds: number): void {
    if (this.#props.aim === "pointer") this.#stickYaw = this.yaw + Math.atan2(-across, -down);
    else this.turn(across * STICK_RADIANS_A_SECOND * seconds, down * STICK_RADIANS_A_SECOND * seconds);
  }

  zoom(factor: number): void {
    if (this.#props.controls !== false) this.orbit.zoom(factor);
  }

  /** Only a change is sent, so a game's own `sendInput` stands until the player looks elsewhere. */
  tell(session: Session, character: Entity, height: number): void {
    const isPointed = this.#props.aim === "pointer";
    const yaw = isPointed
      ? (yawToPointer(session, character, height) ?? this.#stickYaw ?? this.yaw)
      : this.yaw;
    const [pitch, told] = [isPointed ? 0 : this.orbit.pitch, this.#told];
    if (character === told.character && yaw === told.yaw && pitch === told.pitch) return;
    sendInput(character, { yaw, pitch });
    this.#told = { character, yaw, pitch };
  }
}

/** Toward where the pointer's ray comes down to the height that the camera looks at. */
function yawToPointer(session: Session, character: Entity, height: number): number | undefined {
  const ray = session.controls.pointer && pointerRay(session);
  const feet = ray && character.get(TransformTrait)?.position;
  if (!ray || !feet) return undefined;
  const { origin, direction } = ray;
  const along = (feet.y + height - origin.y) / direction.y;
  if (!(along > 0 && along < Infinity)) return Math.atan2(-direction.x, -direction.z);
  return Math.atan2(feet.x - origin.x - direction.x * along, feet.z - origin.z - direction.z * along);
}

/** Keeps its canvas's camera behind an entity and in front of walls. It does not trail, so drawn speed is steady. */
export function FollowCamera(props: FollowCameraProps): ReactNode {
  const { target, height = 1.5, shoulder = 0, pointerLock } = props;
  const session = useSession();
  const anchor = useRef<Group>(null);
  const [rig] = useState(() => new Rig());
  useLayoutEffect(() => rig.take(props));
  useLayoutEffect(() => session.controls.look(rig), [session, rig]);

  const follow = (object: Group, alpha: number) => {
    const { camera } = canvasOf(object)!;
    const character = firstCharacter(session.world);
    const followed = target ?? character;
    if (followed && drawPose(followed, alpha, camera)) {
      camera.position.y += height;
      rig.orbit.place(session.world, camera, followed, shoulder, session.frameSeconds);
    }
    if (character) rig.tell(session, character, height);
  };
  useDraw(anchor, follow, undefined);

  useEffect(() => {
    const canvas = canvasOf(anchor.current)?.gl.domElement;
    if (!canvas?.style) return;
    canvas.style.touchAction = "none";
    return () => {
      if (pointerLock && document.pointerLockElement === canvas) document.exitPointerLock();
    };
  }, [pointerLock]);
  return (
    <group ref={anchor}>
      <CanvasViews />
    </group>
  );
}
