import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Camera, Group } from "three";
import { createQuery, Not } from "../define/query.ts";
import { CharacterTrait } from "../generated/handles.ts";
import { castShape } from "../space/casts.ts";
import { drawPose } from "../world/drawing.ts";
import type { Entity } from "../world/entity.ts";
import { firstCharacter, sendInput } from "../world/input.ts";
import type { World } from "../world/world.ts";
import { useSession } from "./context.ts";
import { canvasOf, useDraw } from "./fiber.ts";
import { CanvasViews } from "./stage/in-canvas.tsx";

export interface FollowCameraProps {
  /** The character that this page plays, unless given. */
  readonly target?: Entity;
  /** Metres above the target's position that it looks at; 1.5 unless given. */
  readonly height?: number;
  /** Metres from that point at first; 7 unless given. */
  readonly distance?: number;
  /** Where it looks at first, in radians about y. At 0 it looks along -z. */
  readonly yaw?: number;
  /** Where it looks at first, in radians above level; -0.35 unless given. */
  readonly pitch?: number;
  /** Whether dragging turns it and the wheel zooms it, which is the default. */
  readonly controls?: boolean;
}

const RADIANS_A_PIXEL = 0.005;
const STEEPEST = 1.45;
const NEAREST = 1;
/** How many times its first distance the wheel can take it. */
const FARTHEST = 4;
/** Keeps the near plane out of walls. */
const PROBE = { kind: "sphere", radius: 0.25 } as const;
/** The share of the way back to its distance that it goes on each frame, once a wall is past. */
const RECOVERY = 0.08;
const walls = createQuery(Not(CharacterTrait));

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

class Orbit {
  #yaw: number;
  #pitch: number;
  #distance: number;
  readonly #farthest: number;
  /** How far out the walls let it be. */
  #reach = Infinity;
  /** The character who knows where it looks. */
  #told: Entity | undefined;

  constructor({ yaw = 0, pitch = -0.35, distance = 7 }: FollowCameraProps) {
    [this.#yaw, this.#pitch, this.#distance, this.#farthest] = [yaw, pitch, distance, distance * FARTHEST];
  }

  listen(canvas: HTMLElement): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    const turn = ({ pointerId, movementX, movementY }: PointerEvent) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      this.#yaw = (this.#yaw - movementX * RADIANS_A_PIXEL) % (2 * Math.PI);
      this.#pitch = clamp(this.#pitch - movementY * RADIANS_A_PIXEL, -STEEPEST, STEEPEST);
      this.#told = undefined;
    };
    const zoom = (event: WheelEvent) => {
      event.preventDefault();
      this.#distance = clamp(this.#distance * 1.1 ** Math.sign(event.deltaY), NEAREST, this.#farthest);
    };
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId), { signal });
    canvas.addEventListener("pointermove", turn, { signal });
    canvas.addEventListener("wheel", zoom, { signal, passive: false });
    canvas.style.touchAction = "none";
    return () => listening.abort();
  }

  /** Her keys steer by where she looks. */
  tell(character: Entity | undefined): void {
    if (character && character !== this.#told) sendInput(character, { yaw: this.#yaw, pitch: this.#pitch });
    this.#told = character;
  }

  /** Moves a camera from the point that it looks at out to its place. */
  place(world: World, camera: Camera, exclude: Entity): void {
    const [level, rise] = [Math.cos(this.#pitch), -Math.sin(this.#pitch)];
    const direction = { x: Math.sin(this.#yaw) * level, y: rise, z: Math.cos(this.#yaw) * level };
    const { position } = camera;
    const wall = castShape(world, {
      shape: PROBE,
      position,
      direction,
      range: this.#distance,
      filter: walls,
      exclude,
    });
    const free = wall?.distance ?? this.#distance;
    this.#reach = this.#reach < free ? this.#reach + (free - this.#reach) * RECOVERY : free;
    position.x += direction.x * this.#reach;
    position.y += direction.y * this.#reach;
    position.z += direction.z * this.#reach;
    camera.rotation.set(this.#pitch, this.#yaw, 0, "YXZ");
  }
}

/** Keeps its canvas's camera behind an entity and in front of walls. It does not trail, so drawn speed is steady. */
export function FollowCamera(props: FollowCameraProps): ReactNode {
  const { target, height = 1.5, controls = true } = props;
  const { world } = useSession();
  const anchor = useRef<Group>(null);
  const [orbit] = useState(() => new Orbit(props));

  const follow = (object: Group, alpha: number) => {
    const { camera } = canvasOf(object)!;
    const character = firstCharacter(world);
    const followed = target ?? character;
    orbit.tell(character);
    if (!followed || !drawPose(followed, alpha, camera)) return;
    camera.position.y += height;
    orbit.place(world, camera, followed);
  };
  useDraw(anchor, follow, undefined);

  useEffect(() => {
    const canvas = canvasOf(anchor.current)?.gl.domElement;
    return controls && canvas?.style ? orbit.listen(canvas) : undefined;
  }, [controls, orbit]);
  return (
    <group ref={anchor}>
      <CanvasViews />
    </group>
  );
}
