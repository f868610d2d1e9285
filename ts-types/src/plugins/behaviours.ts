// `stepwell/behaviours`: small rules that an entity takes on by holding a trait.
import { pluginFactory } from "../define/engine-plugin.ts";
import { behavioursHandles } from "../generated/handles.ts";

export type { ChaseState } from "../generated/bindings.ts";
export { ChaseReachEvent, ChaseStuckEvent, ChaseTrait, ChasingTrait } from "../generated/handles.ts";

export const behaviours = pluginFactory<Record<string, never>, typeof behavioursHandles>(
  "behaviours",
  behavioursHandles,
);
