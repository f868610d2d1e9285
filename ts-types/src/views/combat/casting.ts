"use client";
// The hooks of `stepwell/abilities`.
import { useCallback } from "react";
import type { CooldownReading } from "../../generated/bindings.ts";
import { GLOBAL_COOLDOWN, TICKS_PER_SECOND } from "../../generated/constants.ts";
import { abilitiesHandles, CastingTrait, ViewTickTrait } from "../../generated/handles.ts";
import { useWorld } from "../../react/context.ts";
import { useWatched } from "../../react/watch.ts";
import { type CastAim, checkCast, findTargets, listAbilities, readAbility } from "../../rules/abilities.ts";
import { readCooldown } from "../../rules/cooldowns.ts";
import { type CommandResult, sendCommand } from "../../world/commands.ts";
import type { Entity } from "../../world/entity.ts";
import { firstCharacter } from "../../world/input.ts";
import { NONE, shareOf, type Subject, useReading } from "../reading.ts";
import { useSelection } from "./selection.ts";

export interface CastReading {
  readonly ability: string;
  readonly target: Entity | undefined;
  readonly seconds: number;
  readonly secondsLeft: number;
  /** From 0 to 1. */
  readonly progress: number;
}

/** The cast in progress, if any. It renders on each frame meanwhile. */
export function useCast(...of: Subject): CastReading | undefined {
  const world = useWorld();
  return useReading(of, (caster) => {
    const casting = caster.get(CastingTrait);
    if (!casting) return undefined;
    const { ability, target, since, until } = casting;
    const seen = caster === firstCharacter(world) ? undefined : world.get(ViewTickTrait)?.tick;
    const [seconds, progress] = [
      (until - since) / TICKS_PER_SECOND,
      shareOf((seen ?? world.tick) - since, until - since),
    ];
    return { ability, target, seconds, secondsLeft: seconds * (1 - progress), progress };
  });
}

export interface TargetState {
  /** The foe that she selected, or else cast at, until it falls. */
  readonly target: Entity | undefined;
  readonly setTarget: (target: Entity | undefined) => void;
  /** Selects the next foe in sight within `range`, 40 m unless given, nearest first. */
  readonly cycle: (range?: number) => void;
}

/** The foe that she selected, or else cast at, until it falls. It is her page's alone. */
export function useTarget(): TargetState {
  const [world, selection] = [useWorld(), useSelection()];
  function cycle(range = 40): void {
    const her = firstCharacter(world);
    const foes = her ? findTargets(her, range) : NONE;
    selection.select(foes[(foes.findIndex((foe) => foe === selection.target) + 1) % foes.length]);
  }
  return { target: useWatched(() => selection.target), setTarget: selection.select, cycle };
}

/** The names of the abilities that she has, oldest first. */
export const useAbilities = (...of: Subject): readonly string[] => useReading(of, listAbilities) ?? NONE;

export interface AbilityState {
  /** Casts at her selected target, unless `aim` is given. */
  readonly cast: (aim?: CastAim) => Promise<CommandResult>;
  /** Whether a cast would start now. */
  readonly ready: boolean;
  /** If not, why: in words, and as `CastRefusedEvent`'s code. */
  readonly reason: string | undefined;
  readonly code: string | undefined;
  /** Its own cooldown or the global one, whichever ends later. */
  readonly cooldown: CooldownReading | undefined;
}

/** A verdict looks for foes and cover, so it is asked for less often than frames come. */
const TICKS_A_VERDICT = 12;

function cooldownOf(her: Entity, name: string): CooldownReading | undefined {
  const [own, global] = [readCooldown(her, name), readCooldown(her, GLOBAL_COOLDOWN)];
  const waits =
    global && global.secondsLeft > (own?.secondsLeft ?? 0) && readAbility(her, name).globalCooldown;
  return waits ? global : own;
}

/** What a button for one of her abilities needs. */
export function useAbility(name: string): AbilityState {
  const [world, selection] = [useWorld(), useSelection()];
  const cooldown = useReading([], (her) => cooldownOf(her, name));
  const judge = useCallback(
    ({ her, target }: { her?: Entity; target?: Entity }) => her && checkCast(her, name, { target }),
    [name],
  );
  const verdict = useWatched(() => {
    const her = firstCharacter(world);
    const cooling = her && [name, GLOBAL_COOLDOWN].map((each) => !readCooldown(her, each));
    return {
      her,
      target: selection.target,
      cooling,
      busy: her?.has(CastingTrait),
      moment: Math.floor(world.tick / TICKS_A_VERDICT),
    };
  }, judge);
  const refusal = verdict?.ok === false ? verdict : undefined;
  return {
    cast: (aim = { target: selection.target }) =>
      sendCommand(world, abilitiesHandles.commands.cast, { ability: name, ...aim }),
    ready: verdict?.ok ?? false,
    reason: refusal?.reason,
    code: refusal?.code,
    cooldown,
  };
}
