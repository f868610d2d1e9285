// `stepwell/abilities`: spells with a cast time, a cost and a cooldown.
import { pluginFactory, type ViewsOption } from "../define/engine-plugin.ts";
import type { GivenFields } from "../define/values.ts";
import type * as Rust from "../generated/bindings.ts";
import { abilitiesHandles } from "../generated/handles.ts";
import { defaultViews } from "../views/defaults.tsx";
import { CastBar } from "../views/combat/cast-bar.tsx";
import { DamageNumbers } from "../views/combat/damage-numbers.tsx";
import { SpellLook } from "../views/combat/spell-look.tsx";
import { TargetFrame, Targeting } from "../views/combat/targeting.tsx";

export type { AbilityDefinition } from "../generated/bindings.ts";
export { GLOBAL_COOLDOWN } from "../generated/constants.ts";
export {
  AbilitiesTrait,
  ApproachingTrait,
  CastCancelledEvent,
  CastingTrait,
  CastRefusalsTrait,
  CastRefusedEvent,
  CastReleasedEvent,
  CastStartedEvent,
  CastTargetTrait,
} from "../generated/handles.ts";
export type { GrantOptions, RevokeOptions, Verdict } from "../world/grants.ts";
export * from "../rules/abilities.ts";
export { AbilityBar, type AbilityBarProps } from "../views/combat/ability-bar.tsx";
export * from "../views/combat/casting.ts";
export type { SpellLookProps } from "../views/combat/spell-look.tsx";
export type { TargetingProps } from "../views/combat/targeting.tsx";
export { useCooldown } from "../views/cooldowns.ts";
export { CastBar, DamageNumbers, SpellLook, TargetFrame, Targeting };

declare module "../define/plugin.ts" {
  interface EngineSpawnProps {
    /** Registered abilities that she starts with. */
    readonly abilities?: readonly string[];
  }
}

export type AbilityKind = Rust.AbilityKind;
export const AbilityKind = {
  Projectile: "projectile",
  Area: "area",
  Chain: "chain",
  Buff: "buff",
} as const satisfies Record<Capitalize<AbilityKind>, AbilityKind>;

const views = defaultViews("abilities", {
  targeting: Targeting,
  spellLooks: SpellLook,
  castBar: CastBar,
  targetFrame: TargetFrame,
  damageNumbers: DamageNumbers,
});

export type AbilitiesOptions = GivenFields<Rust.AbilitiesOptions> & ViewsOption<typeof views>;

export const abilities = pluginFactory<AbilitiesOptions, typeof abilitiesHandles>(
  "abilities",
  abilitiesHandles,
  views,
);
