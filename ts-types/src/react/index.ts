// `stepwell/react`: a game as components. It imports React alone, and draws through React Three Fiber's elements.
export { CharacterSpawn, type CharacterSpawnElementProps } from "./character-spawn.tsx";
export { useEntity, useHeadless, useWorld } from "./context.ts";
export { Entity, type EntityProps } from "./entity.tsx";
export { EntityView, type EntityViewProps } from "./entity-view.tsx";
export { FollowCamera, type FollowCameraProps } from "./follow-camera.tsx";
export { Game, type GameProps } from "./game.tsx";
export { Instances, type InstancesProps } from "./instances.tsx";
export type { KeyboardOptions } from "./keyboard.ts";
export { type CommandState, useCommand, useEvent } from "./messages.ts";
export { useCharacter, useHas, useQuery, useQueryFirst, useRoom, useTrait } from "./state.ts";
export { Hud, type HudProps } from "./stage/hud.tsx";
export { CanvasViews, InCanvas } from "./stage/in-canvas.tsx";
export { Label, type LabelProps } from "./stage/label.tsx";
export type { HudArea } from "./stage/stage.ts";
