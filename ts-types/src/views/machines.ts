"use client";
import type { Machine } from "../define/machine.ts";
import { readMachine } from "../rules/machines.ts";
import { type Subject, useReading } from "./reading.ts";

export interface MachineState<Context, Path extends string> {
  /** The path of its innermost state. */
  readonly state: Path;
  readonly context: Readonly<Context>;
  /** Whether it is in a state, or in one within it. */
  readonly matches: (path: Path) => boolean;
}

/** `undefined` if the entity does not run the machine. */
export function useMachine<Context, Path extends string>(
  machine: Machine<Context, Path>,
  ...of: Subject
): MachineState<Context, Path> | undefined {
  const now = useReading(of, (entity) => {
    const state = readMachine(entity, machine)?.state;
    return state === undefined ? state : { state, context: entity.get(machine.trait) as Context };
  });
  return now && { ...now, matches: (path) => now.state === path || now.state.startsWith(`${path}.`) };
}
