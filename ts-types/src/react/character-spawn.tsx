import type { ReactNode } from "react";
import type { CharacterSpawnProps } from "../define/plugin.ts";
import { ControlledTrait } from "../generated/handles.ts";
import { addSpawnPoint, placeCharacter } from "../plugins/characters.ts";
import { buildScene } from "../world/create.ts";
import { firstCharacter } from "../world/input.ts";
import { useSession } from "./context.ts";
import { EntityView } from "./entity-view.tsx";
import { useOwned } from "./owned.ts";
import { useQuery } from "./state.ts";

export interface CharacterSpawnElementProps extends CharacterSpawnProps {
  /** How every player's character looks, in a canvas. `useEntity` tells them whose they are. */
  readonly children?: ReactNode;
}

/** Where players' characters appear, and with what props. With no room it places the one that this page plays. */
export function CharacterSpawn({ children, ...props }: CharacterSpawnElementProps): ReactNode {
  const { page, headless } = useSession();
  useOwned((world) => buildScene(world, () => addSpawnPoint(world, props)));
  useOwned((world) => (page || headless || firstCharacter(world) ? undefined : placeCharacter(world, props)));
  return children != null && !headless && <Characters>{children}</Characters>;
}

function Characters({ children }: { children: ReactNode }): ReactNode {
  return useQuery(ControlledTrait).map((character) => (
    <EntityView key={character.id} entity={character}>
      {children}
    </EntityView>
  ));
}
