// The functions of `stepwell/weapons`.
import type { Disposer } from "../define/plugin.ts";
import type { GivenFields } from "../define/values.ts";
import type * as Rust from "../generated/bindings.ts";
import { textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import {
  grant,
  granted,
  type GrantOptions,
  revoke,
  type RevokeOptions,
  type Verdict,
  verdictOf,
} from "../world/grants.ts";
import { toJson } from "../world/json.ts";
import { disposerOf } from "../world/registrations.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";

export type Shot = GivenFields<Rust.Fire>;

export type WeaponConfig = GivenFields<Rust.WeaponDefinition>;

/** Adds a weapon to this world. Call it in a plugin's `setup`, so that room and page both have it. */
export function registerWeapon(world: World, name: string, weapon: WeaponConfig): Disposer {
  const store = storeOf("registerWeapon", world);
  return disposerOf(
    store,
    store.call.registerWeapon(textOf("registerWeapon", "name", name), toJson(store, weapon)),
  );
}

/** Grants all of `names`, or if one is unknown, none. */
export const grantWeapons = (entity: Entity, names: readonly string[], options: GrantOptions = {}): void =>
  grant("Weapons", entity, names, options);

/** A weapon stays while another source grants it. */
export const revokeWeapons = (entity: Entity, which: RevokeOptions): void => revoke("Weapons", entity, which);

/** The weapons that an entity holds, oldest first. */
export const listWeapons = (entity: Entity): string[] => granted("Weapons", entity);

/** A weapon's numbers in an entity's hands, with its stats applied. */
export function readWeapon(entity: Entity, name: string): Rust.WeaponDefinition {
  const { call } = storeOf("readWeapon", entity);
  const json = call.readWeapon(slotOf("readWeapon", entity), textOf("readWeapon", "name", name));
  return JSON.parse(json) as Rust.WeaponDefinition;
}

/** Fires at once, from a system or the host. A player's screen sends `weapons.commands.fire` instead. */
export function fireWeapon(shooter: Entity, shot: Shot = {}): Verdict {
  const store = storeOf("fireWeapon", shooter);
  return verdictOf(store.call.fireWeapon(slotOf("fireWeapon", shooter), toJson(store, shot)));
}

/** 0 when its rate lets a weapon fire now. With no name, of her first weapon. */
export function secondsUntilReady(shooter: Entity, weapon?: string): number {
  const { call } = storeOf("secondsUntilReady", shooter);
  const name = weapon === undefined ? undefined : textOf("secondsUntilReady", "name", weapon);
  return call.secondsUntilReady(slotOf("secondsUntilReady", shooter), name);
}
