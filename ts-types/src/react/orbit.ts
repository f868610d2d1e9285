// Where a follow camera stands about the point that it looks at.
import type { Camera } from "three";
import { createQuery, Not } from "../define/query.ts";
import type { Vec3 } from "../define/values.ts";
import { CharacterTrait } from "../generated/handles.ts";
import { castShape } from "../space/casts.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";

const STEEPEST = 1.45;
const NEAREST = 1;
/** How many times its given distance a player can zoom it out. */
const FARTHEST = 4;
/** Keeps the near plane out of walls. */
const PROBE = { kind: "sphere", radius: 0.25 } as const;
/** Once a wall is past, it goes most of the way back to its distance in this time. */
const RECOVERY_SECONDS = 0.2;
const walls = createQuery(Not(CharacterTrait));

const clamp = (value: number, least: number, most: number) => Math.min(most, Math.max(least, value));

export class Orbit {
  yaw = 0;
  pitch = 0;
  #given = 0;
  #distance = 0;
  /** How far out the walls let it be. */
  #reach = Infinity;

  setDistance(distance: number): void {
    this.#given = this.#distance = distance;
  }

  turn(across: number, down: number): void {
    this.yaw = (this.yaw - across) % (2 * Math.PI);
    this.pitch = clamp(this.pitch - down, -STEEPEST, STEEPEST);
  }

  zoom(factor: number): void {
    this.#distance = clamp(this.#distance * factor, Math.min(NEAREST, this.#given), this.#given * FARTHEST);
  }

  /** Moves a camera from the point that it looks at out to its place. */
  place(world: World, camera: Camera, exclude: Entity, shoulder: number, seconds: number): void {
    const { position } = camera;
    const free = (direction: Vec3, range: number) =>
      range &&
      (castShape(world, { shape: PROBE, position, direction, range, filter: walls, exclude })?.distance ??
        range);
    const go = ({ x, y, z }: Vec3, metres: number) =>
      position.set(position.x + x * metres, position.y + y * metres, position.z + z * metres);

    const [sin, cos, level] = [Math.sin(this.yaw), Math.cos(this.yaw), Math.cos(this.pitch)];
    const aside = { x: cos * Math.sign(shoulder), y: 0, z: -sin * Math.sign(shoulder) };
    go(aside, free(aside, Math.abs(shoulder)));
    const back = { x: sin * level, y: -Math.sin(this.pitch), z: cos * level };
    const room = free(back, this.#distance);
    this.#reach = room - Math.max(0, room - this.#reach) * Math.exp(-seconds / RECOVERY_SECONDS);
    go(back, this.#reach);
    camera.rotation.set(this.pitch, this.yaw, 0, "YXZ");
  }
}
