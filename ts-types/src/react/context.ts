"use client";
import { createContext, use, useState } from "react";
import { StepwellError } from "../errors.ts";
import type { Entity } from "../world/entity.ts";
import type { World } from "../world/world.ts";
import type { Session } from "./session.ts";

export const SessionContext = createContext<Session | undefined>(undefined);
export const EntityContext = createContext<Entity | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (session) return session;
  throw new StepwellError("outside-game", "this hook or component needs a world: render it inside <Game>");
}

/**
 * Whether three.js elements may be rendered here. React keeps a context's value for a second renderer, such as
 * React Three Fiber, in a field of its own, and has no public way to ask which one is rendering.
 */
export function useIsInCanvas(): boolean {
  const session = useSession();
  const [isInCanvas] = useState(() => {
    const { _currentValue2: provided } = SessionContext as { _currentValue2?: Session };
    return provided === session || !("_currentValue2" in SessionContext);
  });
  return isInCanvas;
}

export const useWorld = (): World => useSession().world;

/** True where a scene is mounted with nothing to draw on: in a room, or in a test's game. */
export const useHeadless = (): boolean => useSession().headless;

/** The entity of the nearest `<Entity>`, `<EntityView>` or `<CharacterSpawn>` around this component. */
export function useEntity(): Entity {
  const entity = use(EntityContext);
  if (entity) return entity;
  throw new StepwellError(
    "outside-entity",
    "this hook or behaviour needs an entity: render it inside <Entity>",
  );
}
