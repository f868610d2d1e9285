import { type ReactNode, useRef } from "react";
import type { Group } from "three";
import { drawPose } from "../world/drawing.ts";
import type { Entity } from "../world/entity.ts";
import { EntityContext } from "./context.ts";
import { useDraw } from "./fiber.ts";

export interface EntityViewProps {
  readonly entity: Entity;
  /** The name of its three.js group. */
  readonly name?: string;
  readonly children?: ReactNode;
}

/** Draws its children at an entity that something else spawned, such as one from `useQuery`. */
export function EntityView({ entity, name = "", children }: EntityViewProps): ReactNode {
  const group = useRef<Group>(null);
  useDraw(group, (object, alpha) => (object.visible = drawPose(entity, alpha, object)), entity);
  return (
    <EntityContext value={entity}>
      <group ref={group} name={name}>
        {children}
      </group>
    </EntityContext>
  );
}
