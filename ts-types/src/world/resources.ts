// A world learns of a resource by taking its trait in.
import { definedResources, type Resource, resourceNamed } from "../define/resource.ts";
import { wrongArgument } from "../errors.ts";
import { HealthTrait } from "../generated/handles.ts";
import type { Store } from "./store.ts";

/** A resource's trait, `HealthTrait` among them, or its name. */
export type ResourceLike = Resource | typeof HealthTrait | string;

/** The name that Rust knows a resource by. Rust refuses one that was never defined. */
export function resourceName(call: string, store: Store, given: ResourceLike): string {
  if (given === HealthTrait) return "health";
  const resource = typeof given === "string" ? resourceNamed(given) : (given as Resource);
  if (resource?.resource !== undefined) store.tableOf(resource);
  const name = typeof given === "string" ? given : resource?.resource;
  if (name === undefined) throw wrongArgument(call, "a resource made by defineResource", given);
  return name;
}

/** For a call whose argument may name any resource. */
export function takeResources(store: Store): void {
  for (const resource of definedResources()) store.tableOf(resource);
}
