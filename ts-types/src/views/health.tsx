"use client";
import { type ReactNode, use } from "react";
import { DownedTrait, HealthTrait } from "../generated/handles.ts";
import { EntityContext, useHeadless } from "../react/context.ts";
import { readWallet } from "../rules/wallet.ts";
import type { Entity } from "../world/entity.ts";
import { Bar } from "./bar.tsx";
import { shareOf, type Subject, useReading } from "./reading.ts";

export interface HealthReading {
  readonly current: number;
  readonly maximum: number;
  /** From 0 to 1. */
  readonly fraction: number;
  readonly downed: boolean;
}

export function useHealth(...of: Subject): HealthReading | undefined {
  return useReading(of, (entity) => {
    const health = entity.get(HealthTrait);
    if (!health) return undefined;
    const { current, maximum } = health;
    return { current, maximum, fraction: shareOf(current, maximum), downed: entity.has(DownedTrait) };
  });
}

/** How much of a currency she has. It is "coins" unless one is named. */
export const useWallet = (currency?: string, ...of: Subject): number =>
  useReading(of, (entity) => readWallet(entity, currency)) ?? 0;

export interface HealthBarProps {
  /** Unless given, the entity around it, or else this page's character. */
  readonly of?: Entity | undefined;
  readonly label?: string;
  readonly color?: string;
}

export function useBarSubject(props: HealthBarProps): Subject {
  const around = use(EntityContext);
  return "of" in props ? [props.of] : around ? [around] : [];
}

/** Draws in place, so put it in a `<Hud>` or a `<Label>`. */
export function HealthBar(props: HealthBarProps): ReactNode {
  const health = useHealth(...useBarSubject(props));
  if (useHeadless() || !health) return null;
  const { label = "Health", color } = props;
  const reading = `${Math.ceil(health.current)} / ${Math.ceil(health.maximum)}`;
  return <Bar className="stepwell-health" {...{ label, color, reading }} fraction={health.fraction} />;
}
