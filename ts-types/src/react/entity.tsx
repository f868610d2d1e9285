"use client";
import { type ReactNode, use, useImperativeHandle } from "react";
import type { Trait, TraitWithValue } from "../define/trait.ts";
import { wrongArgument } from "../errors.ts";
import type { ShapeDescription } from "../generated/bindings.ts";
import { ColliderTrait, NameTrait, TransformTrait } from "../generated/handles.ts";
import { packShape } from "../space/packing.ts";
import { attach, type ColliderOptions, detach, type Placement } from "../space/colliders.ts";
import { buildScene } from "../world/create.ts";
import type { Entity as Handle } from "../world/entity.ts";
import { slotOf, storeOf, type World } from "../world/world.ts";
import { Anchor, useGroup } from "./anchor.tsx";
import { EntityContext, useSession } from "./context.ts";
import { useChange, useLifetime, useOwned } from "./lifetime.ts";
import { MESH_SHAPES, shapeOfMeshes } from "./mesh-shapes.ts";
import { placementOf } from "./placement.ts";
import type { SceneEntityProps } from "./props.ts";

/** A shape that is measured from an entity's child meshes. */
export type MeshShape = "box" | "sphere" | "hull" | "compound" | "mesh";

export interface EntityCollider extends Omit<ColliderOptions, keyof Placement | "shape"> {
  readonly shape: MeshShape | ShapeDescription;
}

export interface EntityProps extends SceneEntityProps {
  /** What it is spawned with. */
  readonly traits?: readonly (Trait | TraitWithValue)[];
  /** Makes it solid, or a trigger, with the options of `spawnCollider`. */
  readonly collider?: MeshShape | EntityCollider;
}

/** An entity that lives as long as this element is mounted. */
export function Entity(props: EntityProps): ReactNode {
  return <SceneEntity {...props} spawn={spawnBare} />;
}

const spawnBare = (world: World, placement: Placement) => world.spawn(TransformTrait(placement));

interface Recipe {
  readonly spawn: (world: World, placement: Placement) => Handle;
  /** What `spawn` makes it from. It is spawned anew when these, its name or its collider change. */
  readonly settings?: unknown;
  /** It moves itself, so an entity around it only says where it starts. */
  readonly walks?: boolean;
}

/** `<Entity>`, for a plugin's element that spawns in a way of its own. */
export function SceneEntity(props: EntityProps & Recipe): ReactNode {
  const { name, position, rotation, ref, children, traits = [], spawn, settings, walks } = props;
  const collider = typeof props.collider === "string" ? { shape: props.collider } : props.collider;
  const meshShape = typeof collider?.shape === "string" ? collider.shape : undefined;
  const session = useSession();
  const parent = use(EntityContext);
  const group = useGroup();

  function hang(entity: Handle, placement: Placement) {
    if (!parent?.has(TransformTrait)) return;
    attach(entity, parent, placement);
    if (walks || collider?.body === "dynamic") detach(entity);
  }

  function make(world: World) {
    const placement = placementOf(group.current, props);
    const spawned = spawn(world, placement);
    try {
      if (name !== undefined) spawned.add(NameTrait({ name }));
      hang(spawned, placement);
      spawned.add(...traits);
      if (collider && !meshShape) addCollider(spawned, collider);
    } catch (error) {
      spawned.destroy();
      throw error;
    }
    return spawned;
  }

  const entity = useOwned([name, collider, settings, parent], (world) => {
    if (!meshShape) return buildScene(world, make);
    if (!MESH_SHAPES.includes(meshShape)) throw wrongArgument("collider", MESH_SHAPES.join(", "), meshShape);
    if (!group.current)
      throw wrongArgument("A collider outside a <Canvas>", "a shape with a size", meshShape);
    // It joins the scene once its shape is known, which is part of what pairs it with the room's.
    const spawned = make(world);
    session.unmeasured.add(spawned);
    return spawned;
  });
  useImperativeHandle(ref, () => entity, [entity]);

  function move(moved: keyof Placement) {
    if (!entity?.isAlive()) return;
    const placement = placementOf(group.current, props);
    if (!parent) entity.set(TransformTrait, { [moved]: placement[moved] });
    else if (entity.get(ColliderTrait)?.body !== "dynamic") hang(entity, placement);
  }
  useChange(position, () => move("position"));
  useChange(rotation, () => move("rotation"));

  const measure = (measured: Handle) =>
    addCollider(measured, { ...collider, shape: shapeOfMeshes(group.current!, meshShape!) });
  return (
    <Anchor group={group} entity={entity} name={name} last={meshShape && <Measure measure={measure} />}>
      {children}
    </Anchor>
  );
}

function addCollider(entity: Handle, collider: EntityCollider): void {
  storeOf("collider", entity).call.addSceneCollider(
    slotOf("collider", entity),
    ...packShape("collider", collider),
  );
}

/** Follows an entity's children, so that its effect runs once they have loaded and mounted. */
function Measure({ measure }: { measure: (entity: Handle) => void }): undefined {
  const [{ unmeasured }, entity] = [useSession(), use(EntityContext)!];
  useLifetime(entity, () => {
    if (unmeasured.delete(entity) && entity.isAlive()) measure(entity);
  });
}
