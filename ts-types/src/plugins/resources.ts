// `stepwell/resources`: amounts such as mana, which fill or drain at a rate, and are spent and reserved.
import { pluginFactory } from "../define/engine-plugin.ts";
import { resourcesHandles } from "../generated/handles.ts";

export { defineReservation, defineResource } from "../define/resource.ts";
export type { Reservation, Resource, ResourceOptions, ResourceValue } from "../define/resource.ts";
export { HealthRateTrait, ReservationsTrait } from "../generated/handles.ts";
export type { ResourceLike } from "../world/resources.ts";
export * from "../rules/resources.ts";
export * from "../views/resources.tsx";

export const resources = pluginFactory<Record<string, never>, typeof resourcesHandles>(
  "resources",
  resourcesHandles,
);
