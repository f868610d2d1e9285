"use client";
import { Activity, type ReactNode, Suspense, useState } from "react";
import type { Group } from "three";
import type { Query } from "../define/query.ts";
import { TransformTrait } from "../generated/handles.ts";
import { drawPose } from "../world/drawing.ts";
import type { Entity } from "../world/entity.ts";
import { EntityContext, useHeadless, useIsInCanvas } from "./context.ts";
import { useDraw } from "./fiber.ts";
import { anchors } from "./placement.ts";
import { useHas, useQuery } from "./state.ts";

export interface EntityViewProps {
  readonly entity: Entity;
  /** The name of its three.js group. */
  readonly name?: string;
  readonly children?: ReactNode;
}

/** Draws its children at an entity that something else spawned, such as one from `useQuery`. */
export function EntityView({ entity, name, children }: EntityViewProps): ReactNode {
  return (
    <Anchor group={useGroup()} entity={entity} name={name}>
      {children}
    </Anchor>
  );
}

/** A `ref` is set only after the children's layout effects, and they need the group. */
class GroupRef {
  current: Group | null = null;
  readonly enrol = (group: Group) => void anchors.add((this.current = group));
}

export const useGroup = (): GroupRef => useState(() => new GroupRef())[0];

interface AnchorProps extends Omit<EntityViewProps, "entity"> {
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

export interface EntitiesProps {
  readonly query: Query;
  /** How each looks. `useEntity` tells them whose they are. */
  readonly children?: ReactNode | ((entity: Entity) => ReactNode);
}

/** Draws its children at each entity of a query, whoever spawned it: a system, or the room. */
export function Entities(props: EntitiesProps): ReactNode {
  return !useHeadless() && <EachEntity {...props} />;
}

function EachEntity({ query, children }: EntitiesProps): ReactNode {
  // Each loads by itself, so that a newcomer's model does not hide the scene.
  return useQuery(query).map((entity) => (
    <Suspense key={keyOf(entity)}>
      <EntityView entity={entity}>{typeof children === "function" ? children(entity) : children}</EntityView>
    </Suspense>
  ));
}

const keys = new WeakMap<Entity, number>();
let issued = 0;

/** An id would not do, as a page's entity takes another when it is paired with the room's. */
export const keyOf = (entity: Entity): number => keys.getOrInsertComputed(entity, () => ++issued);

const NOT_SOLID = { collider: false };

/** What is only seen. A room never mounts it, it loads without holding up the scene, and no collider covers it. */
export function Look({ children, fallback }: { children?: ReactNode; fallback?: ReactNode }): ReactNode {
  const [headless, isInCanvas] = [useHeadless(), useIsInCanvas()];
  const look = <Suspense fallback={fallback}>{children}</Suspense>;
  return !headless && (isInCanvas ? <group userData={NOT_SOLID}>{look}</group> : look);
}
