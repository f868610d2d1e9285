// `stepwell/react`: a game as components. It imports React alone, and draws through React Three Fiber's elements.
export { Lifetime, type TraitComponent, traitComponent, Velocity } from "./behaviour.tsx";
export { CharacterSpawn, type CharacterSpawnElementProps } from "./character-spawn.tsx";
export { useEntity, useHeadless, useWorld } from "./context.ts";
export { Entity, type EntityCollider, type EntityProps, type MeshShape } from "./entity.tsx";
export { Entities, type EntitiesProps, EntityView, type EntityViewProps, Look } from "./entity-view.tsx";
export { FollowCamera, type FollowCameraProps } from "./follow-camera.tsx";
export { Game, type GameProps } from "./game.tsx";
export { type Aim, useAim, useKeys } from "./input/hooks.ts";
export type { InputOptions } from "./input/steering.ts";
export { type TouchButton, TouchControls, type TouchControlsProps } from "./input/touch-controls.tsx";
export { Instances, type InstancesProps } from "./instances.tsx";
export { type CommandState, useCommand, useEvent } from "./messages.ts";
export { useRandom } from "./random.ts";
export { useCharacter, useHas, useQuery, useQueryFirst, useRoom, useTrait } from "./state.ts";
export { Hud, type HudProps } from "./stage/hud.tsx";
export { CanvasViews, InCanvas } from "./stage/in-canvas.tsx";
export { Label, type LabelProps } from "./stage/label.tsx";
export type { HudArea } from "./stage/areas.ts";
