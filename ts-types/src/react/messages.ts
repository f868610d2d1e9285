// The hooks that hear events and send commands.
import { useCallback, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { CommandHandle } from "../define/command.ts";
import type { GameEvent } from "../define/event.ts";
import { type CommandResult, type SendArguments, sendCommand } from "../world/commands.ts";
import { type EventRecord, onEvent } from "../world/events.ts";
import { useWorld } from "./context.ts";

/** Calls `listener` once for each record, however many ticks share a frame. It renders nothing. */
export function useEvent<Value>(
  event: GameEvent<Value>,
  listener: (record: EventRecord<Value>) => void,
): void {
  const world = useWorld();
  const hear = useEffectEvent(listener);
  useLayoutEffect(
    () => (world.destroyed ? undefined : onEvent(world, event, (record) => hear(record))),
    [world, event],
  );
}

export interface CommandState<Payload> {
  readonly send: (...payload: SendArguments<Payload>) => Promise<CommandResult>;
  /** Whether the last one sent is still unanswered. */
  readonly pending: boolean;
  /** Why the last one sent was refused. */
  readonly refusal: string | undefined;
}

export function useCommand<Payload>(command: CommandHandle<Payload>): CommandState<Payload> {
  const world = useWorld();
  const [outcome, setOutcome] = useState<CommandResult | "pending">({ ok: true });
  const latest = useRef<Promise<CommandResult>>(undefined);
  const send = useCallback(
    async (...payload: SendArguments<Payload>) => {
      const answer = (latest.current = sendCommand(world, command, ...payload));
      setOutcome("pending");
      const result = await answer;
      if (latest.current === answer) setOutcome(result);
      return result;
    },
    [world, command],
  );
  const pending = outcome === "pending";
  return { send, pending, refusal: pending || outcome.ok ? undefined : outcome.reason };
}
