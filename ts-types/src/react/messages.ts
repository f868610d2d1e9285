"use client";
// The hooks that hear events and send commands.
import { useCallback, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { CommandHandle } from "../define/command.ts";
import type { GameEvent } from "../define/event.ts";
import type { Disposer } from "../define/plugin.ts";
import { type CommandResult, type SendArguments, sendCommand } from "../world/commands.ts";
import type { Entity } from "../world/entity.ts";
import { type EventRecord, onEvent } from "../world/events.ts";
import type { World } from "../world/world.ts";
import { useWorld } from "./context.ts";

type Listener = (record: EventRecord<never>) => void;

/** The listeners to one event in one world, which share one reading of its records. */
class Audience {
  readonly #listeners = new Map<Entity | undefined, Set<Listener>>();
  #stop: Disposer | undefined;

  join(world: World, event: GameEvent, entity: Entity | undefined, listener: Listener): Disposer {
    this.#stop ??= onEvent(world, event, (record) => {
      for (const whose of [undefined, record.entity]) {
        for (const hear of Array.from(this.#listeners.get(whose) ?? [])) hear(record as EventRecord<never>);
      }
    });
    const listeners = this.#listeners.getOrInsert(entity, new Set()).add(listener);
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) this.#listeners.delete(entity);
      if (this.#listeners.size > 0) return;
      this.#stop?.();
      this.#stop = undefined;
    };
  }
}

const audiences = new WeakMap<World, Map<GameEvent, Audience>>();

/** Calls `listener` once for each record, or each of `entity`'s, however many ticks share a frame. */
export function useEvent<Value>(
  event: GameEvent<Value>,
  listener: (record: EventRecord<Value>) => void,
  entity?: Entity,
): void {
  const world = useWorld();
  const hear = useEffectEvent(listener);
  useLayoutEffect(() => {
    if (world.destroyed) return;
    const audience = audiences.getOrInsert(world, new Map()).getOrInsert(event, new Audience());
    return audience.join(world, event, entity, (record) => hear(record));
  }, [world, event, entity]);
}

export interface CommandState<Payload> {
  readonly send: (...payload: SendArguments<Payload>) => Promise<CommandResult>;
  /** Whether the last one sent is still unanswered. */
  readonly pending: boolean;
  /** Why the last one sent was refused. */
  readonly refusal: string | undefined;
}

/** Sends a command, and follows the outcome of the last one sent. */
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
