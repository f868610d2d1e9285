// The props of a scene's elements. A plugin's entry point shows these types, so none names three.js.
import type { ReactNode, Ref } from "react";
import type { RotationLike, VectorLike } from "../define/values.ts";
import type { Entity } from "../world/entity.ts";

export interface PlacementProps {
  /** Within the groups and the entity around it. */
  readonly position?: VectorLike;
  /** Euler angles `[x, y, z]`, as three.js takes them, or a quaternion. */
  readonly rotation?: RotationLike;
}

export interface SceneEntityProps extends PlacementProps {
  /** Pairs it with the room's entity of the same name. One with no name is paired by its first values. */
  readonly name?: string;
  readonly ref?: Ref<Entity | undefined>;
  /** Its behaviours and its meshes. They mount once it has spawned, and `useEntity` gives it to them. */
  readonly children?: ReactNode;
}
