"use client";
import { type ReactNode, useRef } from "react";
import type { InstancedMesh } from "three";
import type { Query } from "../define/query.ts";
import { drawMatrices } from "../world/drawing.ts";
import { useSession } from "./context.ts";
import { useDraw } from "./fiber.ts";
import { useWatched } from "./watch.ts";

export interface InstancesProps {
  readonly query: Query;
  /** One geometry and one material. */
  readonly children?: ReactNode;
  readonly name?: string;
  readonly castShadow?: boolean;
  readonly receiveShadow?: boolean;
}

const LEAST_CAPACITY = 256;

/** Draws every entity of a query as one instance of a mesh, in one draw call. */
export function Instances({ query, ...rest }: InstancesProps): ReactNode {
  const { world, headless } = useSession();
  const mesh = useRef<InstancedMesh>(null);
  const capacity = useWatched(() =>
    headless ? 0 : 2 ** Math.ceil(Math.log2(Math.max(world.query(query).length, LEAST_CAPACITY))),
  );
  const draw = (object: InstancedMesh, alpha: number) => {
    const matrices = object.instanceMatrix;
    object.count = drawMatrices(world, query, alpha, matrices.array as Float32Array);
    // A raycast works the bounds out again.
    object.boundingSphere = null;
    matrices.needsUpdate = true;
  };
  useDraw(mesh, draw, capacity);
  if (headless) return null;
  return (
    <instancedMesh
      key={capacity}
      ref={mesh}
      args={[undefined, undefined, capacity]}
      frustumCulled={false}
      {...rest}
    />
  );
}
