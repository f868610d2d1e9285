"use client";
import { hasStat, readStat } from "../rules/stats.ts";
import { type Subject, useReading } from "./reading.ts";

/** A stat with its modifiers applied, or `undefined` if she has none by that name. */
export const useStat = (name: string, ...of: Subject): number | undefined =>
  useReading(of, (entity) => (hasStat(entity, name) ? readStat(entity, name) : undefined));
