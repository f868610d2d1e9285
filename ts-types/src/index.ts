// `stepwell`: plugins, traits, worlds and space. It imports no React, three.js or Node module.
export { StepwellError } from "./errors.ts";

export { defineCommand } from "./define/command.ts";
export type { ActionHandle, CommandDeclaration, CommandHandle, CommandOptions } from "./define/command.ts";
export { defineEvent, type GameEvent } from "./define/event.ts";
export {
  boolean,
  entity,
  float32,
  integer,
  json,
  list,
  number,
  oneOf,
  record,
  text,
  uint32,
  vector,
} from "./define/fields.ts";
export type { Field, FieldValues, NarrowField } from "./define/fields.ts";
export { definePlugin } from "./define/plugin.ts";
export type { CharacterSpawnProps, Disposer, Plugin, PluginConfig, PluginList } from "./define/plugin.ts";
export { createQuery, type Modifier, Not, Or, type Query } from "./define/query.ts";
export type { Migration, PluginSave, SavedEntity } from "./define/save.ts";
export { anchorIfPresent, Phase, RunContext } from "./define/system.ts";
export type { PluginSystem, Step, System, SystemHandle } from "./define/system.ts";
export { defineTrait, trait } from "./define/trait.ts";
export type {
  InputOf,
  StoredTrait,
  Tag,
  Trait,
  TraitOptions,
  TraitWithValue,
  ValueOf,
} from "./define/trait.ts";
export type { JsonValue, Quat, RotationLike, Vec3, VectorLike } from "./define/values.ts";

export { TICKS_PER_SECOND } from "./generated/constants.ts";
export {
  ControlledTrait,
  coreHandles as core,
  DayClockTrait,
  InputTrait,
  LifetimeTrait,
  PluginsTrait,
  SystemsTrait,
  TransformTrait,
  VelocityTrait,
} from "./generated/handles.ts";

export { type EngineSource, loadEngine } from "./wasm/load.ts";
export { math } from "./wasm/math.ts";

export { type CommandRecord, type CommandResult, readCommands, sendCommand } from "./world/commands.ts";
export { buildScene, createGameWorld, type WorldOptions } from "./world/create.ts";
export { drawMatrices, drawPose, type Posable, rememberPoses } from "./world/drawing.ts";
export type { Entity, EntityWith } from "./world/entity.ts";
export { emitEvent, type EventRecord, onEvent, readEvents } from "./world/events.ts";
export { actionsOf, firstCharacter, isHeld, type PlayerInput, sendInput, wasPressed } from "./world/input.ts";
export { describeEntity, dumpWorld, hashWorld } from "./world/inspect.ts";
export type { EntityDescription, PluginDescription, WorldDump } from "./world/inspect.ts";
export type { QueryResult } from "./world/matches.ts";
export { type Profiler, profileWorld, type SystemProfile, type WorldProfile } from "./world/profile.ts";
export { forkRandom, random, randomInt, type RandomStream } from "./world/random.ts";
export { requestSave, type SaveResult } from "./world/saving.ts";
export type { World } from "./world/world.ts";

export type { BodyKind, ShapeDescription, ShapePart } from "./generated/bindings.ts";
export { AttachmentTrait, ColliderTrait, PhysicsTrait, RestingTrait } from "./generated/handles.ts";
export {
  ContactEndEvent,
  ContactStartEvent,
  TriggerEnterEvent,
  TriggerExitEvent,
} from "./generated/handles.ts";
export { type Cast, castRay, castShape, findOverlaps, type Hit, type Ray } from "./space/casts.ts";
export { applyImpulse, attach, detach, spawnCollider } from "./space/colliders.ts";
export type { ColliderOptions, PlacedShape, Placement } from "./space/colliders.ts";
export type { ColliderFilter, EntityFilter } from "./space/filters.ts";
export { bakeNavigation, findPath, findWalkablePoint, moveAlongNavmesh } from "./space/navigation.ts";
export {
  type Agent,
  type NavigationArea,
  navmeshTriangles,
  type Path,
  readNavigation,
} from "./space/navigation.ts";
export type { NavigationStats, PathStatus } from "./generated/bindings.ts";
export { findNearest, findWithin, type Region } from "./space/nearby.ts";
export { colliderFromObject, type ObjectColliderOptions, type SceneObject } from "./space/objects.ts";

export type { Misprediction, PageStats, PageStatus } from "./generated/bindings.ts";
export { HiddenTrait, NameTrait, PlayerTrait, ViewTickTrait } from "./generated/handles.ts";
export { type JoinOptions, joinRoom, type Page, type PageOptions } from "./page/page.ts";
export type { Connect, Route, Transport, TransportListener } from "./transport/transport.ts";
export type { Latency } from "./transport/weather.ts";
