import { createContext, use } from "react";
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

export const useWorld = (): World => useSession().world;

/** True where a scene is mounted with nothing to draw on: in a room, or in a test's game. */
export const useHeadless = (): boolean => useSession().headless;

/** The entity of the nearest `<Entity>`, `<EntityView>` or `<CharacterSpawn>` around this component. */
export function useEntity(): Entity {
  const entity = use(EntityContext);
  if (entity) return entity;
  throw new StepwellError(
    "outside-entity",
    "useEntity needs an entity: render its component inside <Entity>",
  );
}
