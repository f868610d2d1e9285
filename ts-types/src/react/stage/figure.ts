import { CharacterTrait, ChaseTrait, ChasingTrait } from "../../generated/handles.ts";
import { drawPose } from "../../world/drawing.ts";
import type { Vec3 } from "../../define/values.ts";
import type { Entity } from "../../world/entity.ts";

/** An upright capsule, from its entity's position. */
export interface Figure {
  readonly bottom: number;
  readonly top: number;
  readonly radius: number;
}

const BALL: Figure = { bottom: -0.5, top: 0.5, radius: 0.5 };
/** A page is not told a streamed chaser's size. */
const WALKER: Figure = { bottom: 0, top: 1.8, radius: 0.4 };

/** About the room that an entity takes up, for placing a view by it. */
export function figureOf(entity: Entity): Figure {
  const body = entity.get(CharacterTrait) ?? entity.get(ChaseTrait);
  if (body) return { bottom: 0, top: body.height, radius: body.radius };
  return entity.has(ChasingTrait) ? WALKER : BALL;
}

const unturned = { set() {} };

/** The point `height` above where an entity is drawn, if it is anywhere. */
export function drawnAt(entity: Entity, alpha: number, height = 0): Vec3 | undefined {
  let point: Vec3 | undefined;
  const position = { set: (x: number, y: number, z: number) => (point = { x, y: y + height, z }) };
  if (entity.isAlive()) drawPose(entity, alpha, { position, quaternion: unturned });
  return point;
}
