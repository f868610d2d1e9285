// The functions of `stepwell/machines`.
import type { Machine } from "../define/machine.ts";
import type { GivenFields } from "../define/values.ts";
import { wrongArgument } from "../errors.ts";
import { textOf } from "../define/arguments.ts";
import type { Entity } from "../world/entity.ts";
import { slotOf, storeOf } from "../world/world.ts";

type AnyMachine = Pick<Machine, "name" | "states">;

export interface MachineReading<Path extends string = string> {
  /** The path of its innermost state. */
  readonly state: Path;
  /** How long it has been there. */
  readonly seconds: number;
  /** Until the first of its waits ends. `Infinity` with none. */
  readonly secondsLeft: number;
  readonly held: boolean;
}

function nameOf(call: string, machine: AnyMachine): string {
  if (typeof machine?.name === "string" && machine.states) return machine.name;
  throw wrongArgument(call, "a machine made by defineMachine", machine);
}

/** Puts an entity in a machine's initial state, unless it runs that machine already. */
export function startMachine<Context>(
  entity: Entity,
  machine: Machine<Context, never> | Machine<Context>,
  context?: NoInfer<GivenFields<Context>>,
): void {
  const { call } = storeOf("startMachine", entity);
  if (call.readMachine(slotOf("startMachine", entity), nameOf("startMachine", machine))) return;
  entity.add(machine.trait(context));
  call.startMachine(slotOf("startMachine", entity), machine.name);
}

/** Leaves every state, and removes the context. */
export function stopMachine(entity: Entity, machine: AnyMachine): void {
  storeOf("stopMachine", entity).call.stopMachine(
    slotOf("stopMachine", entity),
    nameOf("stopMachine", machine),
  );
}

/** Hands an event to the innermost state that takes it, at once, and says whether the machine moved. */
export function send(entity: Entity, machine: AnyMachine, event: string): boolean {
  const { call } = storeOf("send", entity);
  return call.sendToMachine(slotOf("send", entity), nameOf("send", machine), textOf("send", "event", event));
}

/** `undefined` if the entity does not run the machine. */
export function readMachine<Path extends string>(
  entity: Entity,
  machine: { readonly name: string; readonly states: readonly Path[] },
): MachineReading<Path> | undefined {
  const { call, memory } = storeOf("readMachine", entity);
  if (!call.readMachine(slotOf("readMachine", entity), nameOf("readMachine", machine))) return undefined;
  const { answer } = memory;
  // Rust counts the machine as a whole as its first state.
  return {
    state: machine.states[answer[0] - 1],
    seconds: answer[1],
    secondsLeft: answer[2],
    held: answer[3] === 1,
  };
}

/** Stops a machine's waits where they stand. Events and conditions still move it. */
export function holdWaits(entity: Entity, machine: AnyMachine): void {
  storeOf("holdWaits", entity).call.holdWaits(
    slotOf("holdWaits", entity),
    nameOf("holdWaits", machine),
    true,
  );
}

/** Lets its waits run on from where they stood. */
export function releaseWaits(entity: Entity, machine: AnyMachine): void {
  const { call } = storeOf("releaseWaits", entity);
  call.holdWaits(slotOf("releaseWaits", entity), nameOf("releaseWaits", machine), false);
}
