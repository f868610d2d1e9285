// Every model is a few painted shapes, joined into one geometry and so drawn in one call.
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  Shape,
  ShapeGeometry,
  TorusGeometry,
  Vector2,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Triple } from "../maps/layout.ts";

export const box = (...size: Triple) => new BoxGeometry(...size);
export const ball = (radius: number, detail = 1) => new IcosahedronGeometry(radius, detail);
export const drum = (top: number, bottom: number, height: number, sides = 8) =>
  new CylinderGeometry(top, bottom, height, sides);
export const hoop = (radius: number, thickness: number) =>
  new TorusGeometry(radius, thickness, 5, 14).rotateX(Math.PI / 2);

/** An outline of radii and heights, from the bottom up, turned about y. */
export function turned(outline: [radius: number, y: number][], sides = 10): BufferGeometry {
  const points = outline.map((point) => new Vector2(...point));
  return new LatheGeometry(points, sides);
}

/** A flat, pointed arch that stands on the origin and faces +z. */
export function arch(width: number, height: number): BufferGeometry {
  const [half, spring] = [width / 2, height - width * 0.65];
  const outline = new Shape()
    .moveTo(-half, 0)
    .lineTo(half, 0)
    .lineTo(half, spring)
    .bezierCurveTo(half, height - half * 0.4, half * 0.3, height - half * 0.45, 0, height)
    .bezierCurveTo(-half * 0.3, height - half * 0.45, -half, height - half * 0.4, -half, spring);
  return new ShapeGeometry(outline, 4);
}

/** A shape in a colour and a place. One that glows gives that much light of its own. */
export function part(shape: BufferGeometry, colour: string, at: Triple = [0, 0, 0], glow = 0) {
  const painted = (shape.index ? shape.toNonIndexed() : shape).deleteAttribute("uv").translate(...at);
  const { count } = painted.attributes.position;
  const rgb = new Color(colour).toArray();
  const colours = Float32Array.from({ length: count * 3 }, (_, index) => rgb[index % 3]);
  return painted
    .setAttribute("color", new BufferAttribute(colours, 3))
    .setAttribute("glow", new BufferAttribute(new Float32Array(count).fill(glow), 1));
}

export const join = (...parts: (BufferGeometry | BufferGeometry[])[]) => mergeGeometries(parts.flat());

/** A copy of a model, turned about y and then moved. */
export const placed = (model: BufferGeometry, at: Triple, turn = 0) =>
  model
    .clone()
    .rotateY(turn)
    .translate(...at);

/** One for the left and one for the right. */
export const pair = (make: (side: number) => BufferGeometry) => [make(-1), make(1)];

/** That many copies of a model, turned evenly about y. */
export const around = (many: number, model: BufferGeometry) =>
  Array.from({ length: many }, (_, index) => placed(model, [0, 0, 0], (index * 2 * Math.PI) / many));
