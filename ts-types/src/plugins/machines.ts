// `stepwell/machines`: nested states on any entity, moved by events, waits and conditions.
import { pluginFactory } from "../define/engine-plugin.ts";
import { machinesHandles } from "../generated/handles.ts";

export { defineMachine } from "../define/machine.ts";
export type { Machine, MachineScope, StateConfig, Transition } from "../define/machine.ts";
export { MachinesTrait, StateChangedEvent } from "../generated/handles.ts";
export * from "../rules/machines.ts";
export * from "../views/machines.ts";

export const machines = pluginFactory<Record<string, never>, typeof machinesHandles>(
  "machines",
  machinesHandles,
);
