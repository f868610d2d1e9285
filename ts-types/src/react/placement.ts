// Where an element's props, and the groups around it, put its entity.
import type { Object3D } from "three";
import type { RotationLike } from "../define/values.ts";
import { vectorOf } from "../define/arguments.ts";
import type { Placement } from "../space/colliders.ts";
import { math } from "../wasm/math.ts";
import type { PlacementProps } from "./props.ts";

/** The groups that stand for entities. */
export const anchors = new WeakSet<Object3D>();

/** The last bits of three.js's sums differ between JavaScript engines, and a page's scene must match its room's. */
const roundTo = (steps: number) => (value: number) => Math.round(value * steps) / steps + 0;
export const roundLength = roundTo(2 ** 16);
export const roundTurn = roundTo(2 ** 22);

function quaternionOf(rotation: RotationLike | undefined): RotationLike | undefined {
  if (!Array.isArray(rotation) || rotation.length !== 3) return rotation;
  const { x, y, z } = vectorOf("An element", "rotation", rotation);
  const [[sx, cx], [sy, cy], [sz, cz]] = [x, y, z].map((angle) => [math.sin(angle / 2), math.cos(angle / 2)]);
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz + sx * sy * cz,
    cx * cy * cz - sx * sy * sz,
  ];
}

/** The placement in the world, or from the nearest entity around it. It hands the groups' scale on to `group`. */
export function placementOf(group: Object3D | null, props: PlacementProps): Placement {
  const own = { position: props.position, rotation: quaternionOf(props.rotation) };
  if (!group) return own;
  const around = group.matrix.clone().identity();
  for (let outer = group.parent; outer; outer = outer.parent) {
    if (anchors.has(outer)) {
      around.premultiply(outer.matrix.clone().makeScale(...outer.scale.toArray()));
      break;
    }
    if (outer.matrixAutoUpdate) outer.updateMatrix();
    around.premultiply(outer.matrix);
  }
  // Props that nothing moves are kept to the last bit.
  if (around.elements.every((value, at) => value === (at % 5 === 0 ? 1 : 0))) return own;

  const { position = [0, 0, 0], rotation = [0, 0, 0, 1] } = own;
  const place = group.position.clone().copy(vectorOf("An element", "position", position));
  const turn = group.quaternion.clone();
  if ("w" in rotation) turn.set(rotation.x, rotation.y, rotation.z, rotation.w);
  else turn.fromArray(rotation);
  around.multiply(around.clone().compose(place, turn.normalize(), group.scale.setScalar(1)));
  around.decompose(place, turn, group.scale);
  return { position: place.toArray().map(roundLength), rotation: turn.normalize().toArray().map(roundTurn) };
}
