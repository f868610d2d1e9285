// `stepwell/stats`: named numbers that modifiers raise and lower.
import { pluginFactory } from "../define/engine-plugin.ts";
import { statsHandles } from "../generated/handles.ts";

export { ModifiersTrait, StatsTrait } from "../generated/handles.ts";
export * from "../rules/stats.ts";
export * from "../views/stats.ts";

export const stats = pluginFactory<Record<string, never>, typeof statsHandles>("stats", statsHandles);
