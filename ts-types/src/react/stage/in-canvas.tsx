"use client";
import { type ReactNode, Suspense, use, useLayoutEffect, useRef } from "react";
import type { Group } from "three";
import { EntityContext, useHeadless } from "../context.ts";
import { useDraw } from "../fiber.ts";
import { useStage } from "./stage.ts";
import { useEntrance, useExit } from "./tunnel.ts";

/** Draws React Three Fiber elements in the game's canvas, in world space, from anywhere in `<Game>`. */
export function InCanvas({ children }: { readonly children?: ReactNode }): ReactNode {
  const node = <EntityContext value={use(EntityContext)}>{children}</EntityContext>;
  useEntrance(useStage().scene, useHeadless() ? undefined : node);
  return null;
}

/**
 * Lets plugins draw in this canvas and follow its camera. `<CharacterSpawn>` and `<FollowCamera>` each have
 * one, and more than one does no harm.
 */
export function CanvasViews(): ReactNode {
  const { outlets } = useStage();
  const key = useEntrance(outlets, useHeadless() ? undefined : true);
  return useExit(outlets)[0]?.[0] === key && <Outlet />;
}

function Outlet(): ReactNode {
  const stage = useStage();
  const root = useRef<Group>(null);
  useDraw(root, (_, alpha) => Object.assign(stage, { alpha }), stage);
  useLayoutEffect(() => stage.enter(root.current!), [stage]);
  // Its world matrix stays the identity, whatever group it is mounted in.
  return (
    <group ref={root} name="stepwell-views" matrixWorldAutoUpdate={false}>
      {useExit(stage.scene).map(([key, node]) => (
        <Suspense key={key}>{node}</Suspense>
      ))}
    </group>
  );
}
