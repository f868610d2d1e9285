// The shape of an entity's child meshes.
import type { InstancedMesh, Matrix4, Mesh, Object3D } from "three";
import { StepwellError } from "../errors.ts";
import type { ShapeDescription, ShapePart } from "../generated/bindings.ts";
import { colliderFromObject, meshesIn } from "../space/objects.ts";
import { anchors, roundLength, roundTurn } from "./placement.ts";

export const MESH_SHAPES = ["box", "sphere", "hull", "compound", "mesh"] as const;

/** So that a plane has a box. */
const THINNEST = 1 / 128;

/** Measures the meshes below an entity's group, as if it stood at the origin. */
export function shapeOfMeshes(group: Object3D, kind: (typeof MESH_SHAPES)[number]): ShapeDescription {
  const include = (object: Object3D) =>
    object === group || !(anchors.has(object) || object.userData.collider === false);
  const meshes = meshesIn(group, include) as unknown as Mesh[];
  if (meshes.length === 0) {
    const fix = "put a <mesh> in it, outside any <Look> or <Suspense>, or give a shape with its size";
    throw new StepwellError("empty-mesh", `an <Entity> with the collider "${kind}" has no mesh: ${fix}`);
  }
  const drawn = group.matrixWorld.clone();
  group.matrixWorld.makeScale(...group.scale.toArray());
  group.matrixWorldNeedsUpdate = true;
  try {
    if (kind !== "box" && kind !== "sphere")
      return rounded(colliderFromObject(group, { kind, include }).shape);
    group.updateWorldMatrix(false, true);
    const parts = meshes.flatMap((mesh) => matricesOf(mesh).map((matrix) => partOf(mesh, matrix, kind)));
    const [{ shape, position, rotation }] = parts;
    const isCentred = parts.length === 1 && JSON.stringify([position, rotation]) === "[[0,0,0],[0,0,0,1]]";
    return isCentred ? shape : { kind: "compound", parts };
  } finally {
    group.matrixWorld.copy(drawn);
  }
}

function matricesOf(mesh: Mesh | InstancedMesh): Matrix4[] {
  if (!("instanceMatrix" in mesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, index) =>
    mesh.matrixWorld
      .clone()
      .fromArray(mesh.instanceMatrix.array, index * 16)
      .premultiply(mesh.matrixWorld),
  );
}

function partOf(
  { geometry, position, quaternion }: Mesh,
  matrix: Matrix4,
  kind: "box" | "sphere",
): ShapePart {
  const [centre, turn, scale] = [position.clone(), quaternion.clone(), position.clone()];
  matrix.decompose(centre, turn, scale);
  geometry.computeBoundingBox();
  geometry.boundingBox!.getCenter(centre).applyMatrix4(matrix);
  const extent = geometry.boundingBox!.getSize(position.clone()).multiply(scale);
  const size = extent.toArray().map((side) => Math.max(THINNEST, roundLength(Math.abs(side))));
  return {
    shape: kind === "box" ? { kind, size } : { kind, radius: Math.max(...size) / 2 },
    position: centre.toArray().map(roundLength),
    rotation: turn.normalize().toArray().map(roundTurn),
  };
}

function rounded(shape: ShapeDescription): ShapeDescription {
  if ("positions" in shape) return { ...shape, positions: Array.from(shape.positions, roundLength) };
  return "parts" in shape
    ? { ...shape, parts: shape.parts.map((part) => ({ shape: rounded(part.shape) })) }
    : shape;
}
