"use client";
import { Activity, type ReactNode, useState } from "react";
import type { Group } from "three";
import { TransformTrait } from "../generated/handles.ts";
import { drawPose } from "../world/drawing.ts";
import type { Entity } from "../world/entity.ts";
import { EntityContext, useIsInCanvas } from "./context.ts";
import { useDraw } from "./fiber.ts";
import { anchors } from "./placement.ts";
import { useHas } from "./state.ts";

/** A `ref` is set only after the children's layout effects, and they need the group. */
class GroupRef {
  current: Group | null = null;
  readonly enrol = (group: Group) => void anchors.add((this.current = group));
}

export const useGroup = (): GroupRef => useState(() => new GroupRef())[0];

interface AnchorProps {
  readonly name?: string;
  readonly children?: ReactNode;
  readonly group: GroupRef;
  readonly entity: Entity | undefined;
  /** Follows the children. */
  readonly last?: ReactNode;
}

/** A group that stands where its entity is drawn, whatever groups are around it. */
export function Anchor({ group, entity, name = "", children, last }: AnchorProps): ReactNode {
  const shown = entity && (children != null || last) && (
    <Shown group={group} entity={entity}>
      {children}
      {last}
    </Shown>
  );
  if (!useIsInCanvas()) return shown;
  return (
    <group name={name} matrixAutoUpdate={false} matrixWorldAutoUpdate={false} onUpdate={group.enrol}>
      {shown}
    </group>
  );
}

function Shown({ group, entity, children }: AnchorProps & { entity: Entity }): ReactNode {
  const draw = (object: Group, alpha: number) => {
    const { matrixWorld, position, quaternion, scale } = object;
    // The pointer's ray meets invisible meshes too, but none of no size.
    if (drawPose(entity, alpha, object)) matrixWorld.compose(position, quaternion, scale);
    else matrixWorld.makeScale(0, 0, 0);
    object.matrixWorldNeedsUpdate = true;
  };
  useDraw(group, draw, entity);
  return (
    <EntityContext value={entity}>
      <Activity mode={useHas(entity, TransformTrait) ? "visible" : "hidden"}>{children}</Activity>
    </EntityContext>
  );
}
