import type { CommandHandle, PayloadOfCommand } from "../define/command.ts";
import type { Step } from "../define/system.ts";
import type { Given } from "../define/values.ts";
import { checkKeys, wrongArgument } from "../errors.ts";
import type { CrossingCommand, CrossingOutcome, MessageShape } from "../generated/bindings.ts";
import type { Entity } from "./entity.ts";
import { reviveFields, toJson } from "./json.ts";
import type { Store } from "./store.ts";
import { slotOf, storeOf, type World } from "./world.ts";

export type CommandResult = { readonly ok: true } | { readonly ok: false; readonly reason: string };

/** One command, as the system that answers it reads it. With several handles, `key` tells them apart. */
export type CommandRecord<Command extends CommandHandle> = Command extends unknown
  ? {
      readonly command: Command;
      readonly key: Command["key"];
      /** Who sent it. */
      readonly character: Entity;
      readonly payload: Readonly<PayloadOfCommand<Command>>;
      /** Turns it down; its sender gets the reason. */
      readonly refuse: (reason: string) => void;
    }
  : never;

export interface SendOptions {
  /** With no room, the character that sends it. It is the first character unless given. */
  readonly from?: Entity;
}

export type SendArguments<Payload> = [keyof Payload] extends [never]
  ? [payload?: Readonly<Record<string, never>>, options?: SendOptions]
  : [payload: { readonly [Key in keyof Payload]: Given<Payload[Key]> }, options?: SendOptions];

/** One world's commands as JavaScript knows them, and the promises that wait for their outcomes. */
class Exchange {
  readonly #store: Store;
  readonly #shapes = new Map<string, MessageShape>();
  readonly #waiting = new Map<number, (result: CommandResult) => void>();
  #serial = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  shapeOf(call: string, command: CommandHandle): MessageShape {
    if (command?.kind !== "command")
      throw wrongArgument(call, "a command's handle, such as siege.commands.pick", command);
    const { plugin, name } = command;
    return (
      this.#shapes.get(name) ?? this.#shapes.getOrInsert(name, this.#store.call.findCommand(plugin, name))
    );
  }

  send(command: CommandHandle, payload: unknown, from: number | undefined): Promise<CommandResult> {
    const { id } = this.shapeOf("sendCommand", command);
    this.#store.call.sendCommand(id, from, toJson(this.#store, payload), ++this.#serial);
    return new Promise((resolve) => this.#waiting.set(this.#serial, resolve));
  }

  settle(): void {
    if (this.#waiting.size === 0) return;
    for (const { serial, refusal } of JSON.parse(this.#store.call.takeOutcomes()) as CrossingOutcome[]) {
      this.#waiting.get(serial)?.(refusal === null ? { ok: true } : { ok: false, reason: refusal });
      this.#waiting.delete(serial);
    }
  }

  abandon(reason: string): void {
    for (const resolve of this.#waiting.values()) resolve({ ok: false, reason });
    this.#waiting.clear();
  }
}

const exchanges = new WeakMap<Store, Exchange>();

function openExchange(store: Store): Exchange {
  const exchange = new Exchange(store);
  store.world.always("step", () => exchange.settle());
  store.world.always("reset", () => exchange.abandon("the world was reset before the command was answered"));
  store.world.always("destroy", () =>
    exchange.abandon("the world was destroyed before the command was answered"),
  );
  return exchange;
}

export const exchangeOf = (store: Store): Exchange => exchanges.getOrInsertComputed(store, openExchange);

/** Sends a command to the world, or to its room. It runs on the next tick. The promise never rejects. */
export function sendCommand<Payload>(
  world: World,
  command: CommandHandle<Payload>,
  ...[payload, options = {}]: SendArguments<NoInfer<Payload>>
): Promise<CommandResult> {
  const store = storeOf("sendCommand", world);
  try {
    checkKeys("The options of sendCommand", options, ["from"]);
    return exchangeOf(store).send(command, payload, options.from && slotOf("from", options.from, store));
  } catch (error) {
    return Promise.resolve({ ok: false, reason: error instanceof Error ? error.message : String(error) });
  }
}

const NONE = Object.freeze([]);

/** Takes this tick's commands of the given kinds, in the order that they arrived. */
export function readCommands<const Commands extends readonly CommandHandle[]>(
  step: Step,
  ...commands: Commands
): readonly CommandRecord<Commands[number]>[] {
  const store = storeOf("readCommands", step?.world);
  const shapes = commands.map((command) => exchangeOf(store).shapeOf("readCommands", command));
  const json = store.call.readCommands(new Uint32Array(shapes.map(({ id }) => id)));
  if (json === undefined) return NONE;
  return (JSON.parse(json) as CrossingCommand[]).map(({ id, sender, origin, serial, payload }) => {
    const index = shapes.findIndex((shape) => shape.id === id);
    return {
      command: commands[index],
      key: commands[index].key,
      character: store.entityAt(sender),
      payload: reviveFields(store, shapes[index].fields, payload),
      refuse(reason: string) {
        if (typeof reason !== "string") throw wrongArgument("refuse", "a reason, as text", reason);
        store.call.refuseCommand(origin, serial, reason);
      },
    } as unknown as CommandRecord<Commands[number]>;
  });
}
