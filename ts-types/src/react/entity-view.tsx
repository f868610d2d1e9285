"use client";
import { type ReactNode, Suspense } from "react";
import type { Query } from "../define/query.ts";
import type { Entity } from "../world/entity.ts";
import { Anchor, useGroup } from "./anchor.tsx";
import { useHeadless, useIsInCanvas } from "./context.ts";
import { useQuery } from "./state.ts";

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
