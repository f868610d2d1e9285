// `stepwell/weapons`: instant shots and projectiles, judged against what their shooter saw.
import { pluginFactory } from "../define/engine-plugin.ts";
import type { GivenFields } from "../define/values.ts";
import type * as Rust from "../generated/bindings.ts";
import { weaponsHandles } from "../generated/handles.ts";

export type { HitZone, WeaponDefinition } from "../generated/bindings.ts";
export {
  FiredEvent,
  HitZonesTrait,
  ProjectileTrait,
  ShotHitEvent,
  TeamTrait,
  WeaponsTrait,
} from "../generated/handles.ts";
export type { GrantOptions, RevokeOptions, Verdict } from "../world/grants.ts";
export * from "../rules/weapons.ts";
export * from "../views/combat/firing.tsx";
export * from "../views/combat/shot-looks.tsx";

declare module "../define/plugin.ts" {
  interface EngineSpawnProps {
    /** Registered weapons that she starts with. The first is the one that she fires unless she names another. */
    readonly weapons?: readonly string[];
    /** Her shots and spells pass by those of the same team. */
    readonly team?: string;
  }
}

export type WeaponKind = Rust.WeaponKind;
export const WeaponKind = { Instant: "instant", Projectile: "projectile" } as const satisfies Record<
  Capitalize<WeaponKind>,
  WeaponKind
>;

export type WeaponsOptions = GivenFields<Rust.WeaponsOptions>;

export const weapons = pluginFactory<WeaponsOptions, typeof weaponsHandles>("weapons", weaponsHandles);
