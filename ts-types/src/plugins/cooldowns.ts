// `stepwell/cooldowns`: named timers on any entity.
import { pluginFactory } from "../define/engine-plugin.ts";
import { cooldownsHandles } from "../generated/handles.ts";

export type { CooldownReading } from "../generated/bindings.ts";
export { CooldownsTrait } from "../generated/handles.ts";
export * from "../rules/cooldowns.ts";
export * from "../views/cooldowns.ts";

export const cooldowns = pluginFactory<Record<string, never>, typeof cooldownsHandles>(
  "cooldowns",
  cooldownsHandles,
);
