// `stepwell/behaviours`: small rules that an entity takes on by holding a trait.
import { pluginFactory } from "../define/engine-plugin.ts";
import type { BehaviourOptions } from "../generated/bindings.ts";
import { behavioursHandles } from "../generated/handles.ts";

export type { BehaviourOptions, ChaseState } from "../generated/bindings.ts";
export { ChaseReachEvent, ChaseStuckEvent, ChaseTrait, ChasingTrait } from "../generated/handles.ts";
export { type Behaviour, type BehaviourConfig, defineBehaviour } from "../define/behaviour.ts";
export {
  BobTrait,
  DamagedEvent,
  DiedEvent,
  DownedTrait,
  HealthTrait,
  InReachTrait,
  InteractedEvent,
  InteractTrait,
  InvulnerableTrait,
  OccupiedTrait,
  PickedUpEvent,
  PickupTrait,
  RespawnedEvent,
  RespawnTrait,
  SpinTrait,
  TriggerEnterEvent,
  TriggerExitEvent,
  TriggerTrait,
  WalletTrait,
} from "../generated/handles.ts";
export * from "./damage.ts";
export * from "./wallet.ts";

export const behaviours = pluginFactory<Readonly<BehaviourOptions>, typeof behavioursHandles>(
  "behaviours",
  behavioursHandles,
);
