"use client";
import type { CooldownReading } from "../generated/bindings.ts";
import { readCooldown } from "../rules/cooldowns.ts";
import { type Subject, useReading } from "./reading.ts";

/** A running cooldown, or `undefined` once it is over. It renders on each frame while one runs. */
export const useCooldown = (name: string, ...of: Subject): CooldownReading | undefined =>
  useReading(of, (entity) => readCooldown(entity, name));
