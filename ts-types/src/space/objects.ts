// Shapes from what three.js draws. Its objects are known by their fields, so that nothing imports it.
import type { Quat, Vec3 } from "../define/values.ts";
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import type { ShapeDescription } from "../generated/bindings.ts";

/** A three.js `Object3D`, such as a `Mesh`, a `Group` or a glTF's `scene`. */
export interface SceneObject {
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  readonly children: readonly SceneObject[];
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface Attribute {
  readonly count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

interface Mesh extends SceneObject {
  readonly geometry: {
    readonly attributes: { readonly position?: Attribute };
    readonly index: Attribute | null;
    readonly drawRange: { readonly start: number; readonly count: number };
  };
  /** On an `InstancedMesh`, with its `count`. */
  readonly instanceMatrix?: { readonly array: Float32Array };
  readonly count: number;
}

/** What the function below needs of an `Object3D`'s own vectors. */
interface Placed {
  readonly position: Vec3 & { clone(): Vec3 };
  readonly quaternion: Quat & { clone(): Quat };
  getWorldPosition(target: never): Vec3;
  getWorldQuaternion(target: never): Quat;
}

export interface ObjectColliderOptions<Object> {
  /**
   * `"mesh"`, the default, is its very triangles. A dynamic body needs `"hull"`, one convex hull round them
   * all, or `"compound"`, one for each mesh.
   */
  readonly kind?: "mesh" | "hull" | "compound";
  /** Leaves out each object that this refuses, and its children. */
  readonly include?: (object: Object) => boolean;
}

type Point = [number, number, number];

function transformed(matrix: ArrayLike<number>, [x, y, z]: Point): Point {
  const row = (at: number) => matrix[at] * x + matrix[at + 4] * y + matrix[at + 8] * z + matrix[at + 12];
  return [row(0), row(1), row(2)];
}

/** A point of the world, in the space of something that stands at `position` and `rotation`. */
function relative([x, y, z]: Point, position: Vec3, { x: i, y: j, z: k, w }: Quat): Point {
  [x, y, z] = [x - position.x, y - position.y, z - position.z];
  const [a, b, c] = [2 * (y * k - z * j), 2 * (z * i - x * k), 2 * (x * j - y * i)];
  return [x + w * a + b * k - c * j, y + w * b + c * i - a * k, z + w * c + a * j - b * i];
}

export function meshesIn(object: SceneObject, include: (object: never) => boolean): Mesh[] {
  if (!include(object as never)) return [];
  const below = object.children.flatMap((child) => meshesIn(child, include));
  return "isMesh" in object ? [object as unknown as Mesh, ...below] : below;
}

/** The corners of a mesh's triangles, three for each, as indices of its vertices. */
function cornersOf({ geometry: { attributes, index, drawRange } }: Mesh): number[] {
  const end = Math.min((index ?? attributes.position)?.count ?? 0, drawRange.start + drawRange.count);
  const length = Math.max(0, end - drawRange.start);
  return Array.from(
    { length: length - (length % 3) },
    (_, at) => index?.getX(drawRange.start + at) ?? drawRange.start + at,
  );
}

function instancesOf({ instanceMatrix, count }: Mesh): (Float32Array | undefined)[] {
  if (!instanceMatrix) return [undefined];
  return Array.from({ length: count }, (_, index) =>
    instanceMatrix.array.subarray(index * 16, index * 16 + 16),
  );
}

/**
 * The shape and place of every mesh in a three.js object or a loaded glTF, where it is drawn now:
 * `spawnCollider(world, colliderFromObject(gltf.scene))`. The entity stands where the object does.
 */
export function colliderFromObject<Object extends SceneObject & Placed>(
  source: Object | { readonly scene: Object },
  options: ObjectColliderOptions<Object["children"][number]> = {},
): { shape: ShapeDescription; position: Vec3; rotation: Quat } {
  const call = "colliderFromObject";
  checkKeys(call, options, ["kind", "include"]);
  const { kind = "mesh", include = () => true } = options;
  if (!["mesh", "hull", "compound"].includes(kind))
    throw wrongArgument(`${call}'s kind`, '"mesh", "hull" or "compound"', kind);
  const root = (source as { scene?: Object })?.scene ?? (source as Object);
  if (typeof root?.updateWorldMatrix !== "function")
    throw wrongArgument(call, "a three.js object or a loaded glTF", source);

  root.updateWorldMatrix(true, true);
  const position = root.getWorldPosition(root.position.clone() as never);
  // A skewed matrix gives a quaternion that is not of length 1.
  const turn = root.getWorldQuaternion(root.quaternion.clone() as never);
  const length = Math.sqrt(turn.x ** 2 + turn.y ** 2 + turn.z ** 2 + turn.w ** 2);
  const rotation = { x: turn.x / length, y: turn.y / length, z: turn.z / length, w: turn.w / length };

  const pieces = meshesIn(root, include).flatMap((mesh) => {
    // Only the vertices that are drawn, numbered afresh.
    const used = new Map<number, number>();
    const indices = cornersOf(mesh).map((vertex) => used.getOrInsert(vertex, used.size));
    const vertices = mesh.geometry.attributes.position!;
    return instancesOf(mesh)
      .filter(() => indices.length > 0)
      .map((instance) => {
        const positions = [...used.keys()].flatMap((vertex) => {
          const own: Point = [vertices.getX(vertex), vertices.getY(vertex), vertices.getZ(vertex)];
          return relative(
            transformed(mesh.matrixWorld.elements, instance ? transformed(instance, own) : own),
            position,
            rotation,
          );
        });
        return { positions, indices };
      });
  });
  if (pieces.length === 0) {
    throw new StepwellError(
      "empty-mesh",
      `${call} found no triangles, so the mesh is empty: pass an object that holds a Mesh`,
    );
  }
  return {
    shape: shapeOf(kind, pieces),
    position: { x: position.x, y: position.y, z: position.z },
    rotation,
  };
}

function shapeOf(
  kind: "mesh" | "hull" | "compound",
  pieces: { positions: number[]; indices: number[] }[],
): ShapeDescription {
  if (kind === "compound")
    return { kind, parts: pieces.map(({ positions }) => ({ shape: { kind: "hull", positions } })) };
  const positions = pieces.flatMap((piece) => piece.positions);
  if (kind === "hull") return { kind, positions };
  let vertices = 0;
  const indices = pieces.flatMap((piece) => {
    const first = vertices;
    vertices += piece.positions.length / 3;
    return piece.indices.map((index) => first + index);
  });
  return { kind, positions, indices };
}
