// `stepwell/characters`: capsules that walk, jump, climb steps, ride what moves and push what is loose.
import { pluginFactory } from "../define/engine-plugin.ts";
import type { CharacterOptions } from "../define/plugin.ts";
import { charactersHandles } from "../generated/handles.ts";

export type { CharacterOptions, CharacterSpawnProps } from "../define/plugin.ts";
export type { Facing, Moved } from "../generated/bindings.ts";
export * from "../rules/characters.ts";
export * from "../rules/walking.ts";
export {
  CharacterPoseTrait,
  CharacterTrait,
  RidingTrait,
  SpawnPointTrait,
  SpawnPropsTrait,
  SpeedModifiersTrait,
} from "../generated/handles.ts";

/** Its options are the settings of every character whose props do not give her own. */
export const characters = pluginFactory<CharacterOptions, typeof charactersHandles>(
  "characters",
  charactersHandles,
);
