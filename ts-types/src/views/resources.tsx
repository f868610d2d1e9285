"use client";
import type { ReactNode } from "react";
import type { Resource } from "../define/resource.ts";
import { useHeadless } from "../react/context.ts";
import { readAvailable } from "../rules/resources.ts";
import { Bar } from "./bar.tsx";
import { type HealthBarProps, useBarSubject } from "./health.tsx";
import { shareOf, type Subject, titleOf, useReading } from "./reading.ts";

export interface ResourceReading {
  readonly current: number;
  readonly maximum: number;
  /** What is not reserved. */
  readonly available: number;
  /** From 0 to 1. */
  readonly fraction: number;
}

export function useResource(resource: Resource, ...of: Subject): ResourceReading | undefined {
  return useReading(of, (entity) => {
    const held = entity.get(resource);
    if (!held) return undefined;
    const { current, maximum } = held;
    return {
      current,
      maximum,
      available: readAvailable(entity, resource),
      fraction: shareOf(current, maximum),
    };
  });
}

export interface ResourceBarProps extends HealthBarProps {
  readonly resource: Resource;
}

/** Draws in place, so put it in a `<Hud>` or a `<Label>`. */
export function ResourceBar(props: ResourceBarProps): ReactNode {
  const { resource, label = titleOf(resource.resource), color } = props;
  // Whole amounts, so that one which fills on every tick does not render on every tick.
  const held = useReading(useBarSubject(props), (entity) => {
    const value = entity.get(resource);
    return value && [Math.floor(value.current), Math.floor(value.maximum)];
  });
  if (useHeadless() || !held) return null;
  const [fraction, reading] = [shareOf(held[0], held[1]), held.join(" / ")];
  return <Bar className="stepwell-resource" {...{ label, color, reading, fraction }} />;
}
