import {
  type ReactNode,
  type Ref,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from "react";
import type { Trait, TraitWithValue } from "../define/trait.ts";
import { NameTrait, TransformTrait } from "../generated/handles.ts";
import { type ColliderOptions, type Placement, spawnCollider } from "../space/colliders.ts";
import { buildScene } from "../world/create.ts";
import type { Entity as Handle } from "../world/entity.ts";
import { toJson } from "../world/json.ts";
import type { World } from "../world/world.ts";
import { EntityView } from "./entity-view.tsx";
import { useOwned } from "./owned.ts";

export interface EntityProps extends Placement {
  /** Pairs it with the room's entity of the same name. One with no name is paired by its first values. */
  readonly name?: string;
  /** What it is spawned with. */
  readonly traits?: readonly (Trait | TraitWithValue)[];
  /** Makes it solid, or a trigger, with the options of `spawnCollider`. */
  readonly collider?: Omit<ColliderOptions, keyof Placement>;
  readonly ref?: Ref<Handle | undefined>;
  /** Drawn where it is, in a canvas. They mount once it has spawned, and `useEntity` gives it to them. */
  readonly children?: ReactNode;
}

/** An entity that lives as long as this element is mounted. */
export function Entity(props: EntityProps): ReactNode {
  const { name, position, rotation, ref, children } = props;
  const entity = useOwned((world) => buildScene(world, () => spawn(world, props)));
  useImperativeHandle(ref, () => entity, [entity]);
  useChange(entity, { position });
  useChange(entity, { rotation });
  return (
    entity &&
    children != null && (
      <EntityView entity={entity} name={name}>
        {children}
      </EntityView>
    )
  );
}

function spawn(world: World, { name, position, rotation, traits = [], collider }: EntityProps): Handle {
  const all = name === undefined ? traits : [NameTrait({ name }), ...traits];
  if (!collider) return world.spawn(TransformTrait({ position, rotation }), ...all);
  const entity = spawnCollider(world, { ...collider, position, rotation });
  try {
    entity.add(...all);
  } catch (error) {
    entity.destroy();
    throw error;
  }
  return entity;
}

/** Moves an entity when a prop takes another value, however often it is written as a new array. */
function useChange(entity: Handle | undefined, placement: Placement): void {
  const value = toJson(undefined, placement);
  const applied = useRef(value);
  const move = useEffectEvent(() => entity?.isAlive() && entity.set(TransformTrait, placement));
  useLayoutEffect(() => {
    if (applied.current !== value) move();
    applied.current = value;
  }, [value]);
}
