"use client";
import { type ReactNode, Suspense, useRef, useState } from "react";
import type { Group } from "three";
import type { CharacterSpawnProps } from "../define/plugin.ts";
import { ControlledTrait } from "../generated/handles.ts";
import { addSpawnPoint, placeCharacter } from "../rules/characters.ts";
import { buildScene } from "../world/create.ts";
import type { Entity } from "../world/entity.ts";
import { firstCharacter } from "../world/input.ts";
import { Boundary } from "./boundary.ts";
import { useIsInCanvas, useSession } from "./context.ts";
import { EntityView, keyOf } from "./entity-view.tsx";
import { useLifetime, useOwned } from "./lifetime.ts";
import { placementOf } from "./placement.ts";
import { CanvasViews } from "./stage/in-canvas.tsx";
import { useQuery } from "./state.ts";
import { useWatched } from "./watch.ts";

export interface CharacterSpawnElementProps extends CharacterSpawnProps {
  /** Mounted for every player's character. `useEntity` tells them whose they are. */
  readonly children?: ReactNode;
}

/** Where players' characters appear, and with what props. With no room it places the one that this page plays. */
export function CharacterSpawn({ children, ...props }: CharacterSpawnElementProps): ReactNode {
  const { page, headless } = useSession();
  const group = useRef<Group>(null);
  const placed = () => ({ ...props, ...placementOf(group.current, props) });
  useOwned(props, (world) => buildScene(world, () => addSpawnPoint(world, placed())));
  useOwned(null, (world) =>
    page || headless || firstCharacter(world) ? undefined : placeCharacter(world, placed()),
  );
  return (
    <>
      {useIsInCanvas() && (
        <group ref={group}>
          <CanvasViews />
        </group>
      )}
      {children != null && <Characters>{children}</Characters>}
    </>
  );
}

/** Several spawn points may have the same children, and only the first shows them. */
function Characters({ children }: { children: ReactNode }): ReactNode {
  const session = useSession();
  const [claim] = useState(() => ({}));
  const [isClaimed, setClaimed] = useState(false);
  useLifetime(null, () => {
    session.looks.add(claim);
    setClaimed(true);
    return () => session.looks.delete(claim);
  });
  const isFirst = useWatched(() => session.looks.values().next().value === claim);
  const characters = useQuery(ControlledTrait);
  if (!isClaimed || !isFirst) return null;
  return characters.map((character) => (
    <Character key={keyOf(character)} entity={character}>
      {children}
    </Character>
  ));
}

/** One player's children neither hide the scene as they load, nor end a room as they fail. */
function Character({ entity, children }: { entity: Entity; children: ReactNode }): ReactNode {
  const { headless, faults } = useSession();
  const view = (
    <Suspense>
      <EntityView entity={entity}>{children}</EntityView>
    </Suspense>
  );
  return headless ? <Boundary onError={(error) => faults.push(error)}>{view}</Boundary> : view;
}
