import {
  type Entity,
  type EventRecord,
  type GameEvent,
  onEvent,
  spawnCollider,
  TransformTrait,
  type World,
} from "stepwell";

/** A floor whose top is at y = 0. */
export function build(world: World): void {
  spawnCollider(world, { shape: { kind: "box", size: [400, 1, 400] }, position: [0, -0.5, 0] });
}

export const at = (x: number, y: number, z: number) => TransformTrait({ position: [x, y, z] });

export const positionOf = (entity: Entity) => entity.get(TransformTrait)!.position;

/** A list that gains each record of an event from now on, with the tick at whose end it was heard. */
export function heard<Value>(world: World, event: GameEvent<Value>) {
  const records: (EventRecord<Value> & { tick: number })[] = [];
  onEvent(world, event, (record) => records.push({ ...record, tick: world.tick }));
  return records;
}
