"use client";
import type { ReactNode } from "react";
import type { CharacterOptions } from "../../define/plugin.ts";
import { DialogTrait, RoutinesTrait } from "../../generated/handles.ts";
import { type EntityProps, SceneEntity } from "../../react/entity.tsx";
import { HeldTrait } from "../../react/held-trait.ts";
import { spawnCharacter } from "../characters.ts";

export interface NpcProps extends Omit<EntityProps, "collider">, CharacterOptions {
  /** What `dialog(…).start()` gave. */
  readonly dialog?: string;
  /** What `routines(…).start()` gave. */
  readonly routines?: string;
}

/** A character that no player drives. Its position is at its feet. */
export function Npc(props: NpcProps): ReactNode {
  const { name, position, rotation, traits, ref, children, dialog, routines, ...settings } = props;
  return (
    <SceneEntity
      {...{ name, position, rotation, traits, ref, settings }}
      spawn={(world, placement) => spawnCharacter(world, { ...settings, ...placement })}
      walks
    >
      {dialog !== undefined && <HeldTrait plugin="npcs" trait={DialogTrait} fields={{ name: dialog }} />}
      {routines !== undefined && (
        <HeldTrait plugin="npcs" trait={RoutinesTrait} fields={{ name: routines }} />
      )}
      {children}
    </SceneEntity>
  );
}
