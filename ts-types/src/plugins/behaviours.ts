// `stepwell/behaviours`: small rules that an entity takes on by holding a trait.
import { pluginFactory, type ViewsOption } from "../define/engine-plugin.ts";
import type { BehaviourOptions } from "../generated/bindings.ts";
import { behavioursHandles } from "../generated/handles.ts";
import { defaultViews } from "../views/defaults.tsx";
import { InteractPrompt } from "../views/interact.tsx";

export type { BehaviourOptions, ChaseState } from "../generated/bindings.ts";
export { ChaseReachEvent, ChaseStuckEvent, ChaseTrait, ChasingTrait } from "../generated/handles.ts";
export type { BehaviourConfig } from "../define/behaviour.ts";
export * from "./scene/behaviours.tsx";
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
export * from "../rules/damage.ts";
export * from "../rules/wallet.ts";
export {
  HealthBar,
  type HealthBarProps,
  type HealthReading,
  useHealth,
  useWallet,
} from "../views/health.tsx";
export * from "../views/interact.tsx";

const views = defaultViews("behaviours", { interactPrompt: InteractPrompt });

export const behaviours = pluginFactory<
  Readonly<BehaviourOptions> & ViewsOption<typeof views>,
  typeof behavioursHandles
>("behaviours", behavioursHandles, views);
