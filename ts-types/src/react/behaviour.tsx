// With no "use client", as a plugin's file calls this wherever it is imported.
import type { ReactNode } from "react";
import { definitionOf } from "../define/query.ts";
import type { InputOf, Trait } from "../define/trait.ts";
import { LifetimeTrait, VelocityTrait } from "../generated/handles.ts";
import { HeldTrait } from "./held-trait.ts";

/** A child of `<Entity>` that gives it a trait. Its props are the trait's fields. */
export type TraitComponent<T extends Trait> = (
  props: [InputOf<T>] extends [undefined] ? Record<string, never> : InputOf<T>,
) => ReactNode;

/** As `traitComponent`, for a trait that does nothing without one of the engine's plugins. */
export function behaviourOf<T extends Trait>(plugin: string | undefined, trait: T): TraitComponent<T> {
  const Behaviour = (fields: unknown) => (
    <HeldTrait trait={trait} fields={fields as object} plugin={plugin} />
  );
  return Object.assign(Behaviour, { displayName: definitionOf("traitComponent", trait).name || "Trait" });
}

/** Makes the child of `<Entity>` that gives it a trait: `const Lamp = traitComponent(LampTrait)`. */
export const traitComponent = <T extends Trait>(trait: T): TraitComponent<T> => behaviourOf(undefined, trait);

export const Velocity = /* @__PURE__ */ traitComponent(VelocityTrait);
export const Lifetime = /* @__PURE__ */ traitComponent(LifetimeTrait);
