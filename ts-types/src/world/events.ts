import { GameEvent } from "../define/event.ts";
import type { Disposer } from "../define/plugin.ts";
import type { Step } from "../define/system.ts";
import type { GivenFields } from "../define/values.ts";
import { wrongArgument } from "../errors.ts";
import type { CrossingEvent, MessageShape } from "../generated/bindings.ts";
import type { Entity } from "./entity.ts";
import { reviveFields, toJson } from "./json.ts";
import type { Store } from "./store.ts";
import { GameWorld, slotOf, storeOf, type World } from "./world.ts";

export interface EventRecord<Value> {
  /** Whom it happened to. It may have been destroyed since. */
  readonly entity: Entity;
  readonly value: Readonly<Value>;
}

const NONE = Object.freeze([]);
const shapes = new WeakMap<Store, Map<GameEvent, MessageShape>>();

function shapeOf(call: string, store: Store, event: GameEvent): MessageShape {
  const known = shapes.get(store)?.get(event);
  if (known) return known;
  if (!(event instanceof GameEvent)) throw wrongArgument(call, "an event made by defineEvent", event);
  const shape = event.schema
    ? store.call.takeInEvent(event.schema)
    : store.call.takeInEngineEvent(event.name);
  return shapes.getOrInsert(store, new Map()).getOrInsert(event, shape);
}

function recordsOf<Value>(
  store: Store,
  { fields }: MessageShape,
  json: string | undefined,
): readonly EventRecord<Value>[] {
  if (json === undefined) return NONE;
  return (JSON.parse(json) as CrossingEvent[]).map(({ slot, birth, value }) => ({
    entity: store.entityAt(slot, birth),
    value: reviveFields(store, fields, value) as Value,
  }));
}

/** Records that something happened to an entity, or to the world. Fields left out take their defaults. */
export function emitEvent<Value>(
  target: Entity | World,
  event: GameEvent<Value>,
  value?: NoInfer<GivenFields<Value>>,
): void {
  const store = storeOf("emitEvent", target);
  const { id } = shapeOf("emitEvent", store, event);
  store.call.emitEvent(
    target instanceof GameWorld ? 0 : slotOf("emitEvent", target as Entity),
    id,
    toJson(store, value),
  );
}

/** The records that this system has not read yet, oldest first. A predicted system cannot read events. */
export function readEvents<Value>(step: Step, event: GameEvent<Value>): readonly EventRecord<Value>[] {
  const store = storeOf("readEvents", step?.world);
  const shape = shapeOf("readEvents", store, event);
  return recordsOf(store, shape, store.call.readEvents(shape.id));
}

/** Hears each record from now on, at the end of its tick. It is for code outside the step, such as a HUD. */
export function onEvent<Value>(
  world: World,
  event: GameEvent<Value>,
  listener: (record: EventRecord<Value>) => void,
): Disposer {
  const store = storeOf("onEvent", world);
  const shape = shapeOf("onEvent", store, event);
  let heard = store.call.eventSerial();
  return world.onStep(() => {
    const [since, newest] = [heard, store.call.eventSerial()];
    heard = newest;
    if (newest !== since)
      recordsOf<Value>(store, shape, store.call.eventsSince(shape.id, since)).forEach((record) =>
        listener(record),
      );
  });
}
