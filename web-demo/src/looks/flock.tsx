import { Instances } from "stepwell/react";
import { BufferAttribute, type BufferGeometry, Color, ConeGeometry, SphereGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { flock } from "../behaviours/ducklings.plugin.ts";
import { palette } from "./palette.ts";

function painted(colour: string, part: BufferGeometry): BufferGeometry {
  const colours = Array.from({ length: part.attributes.position.count }, () => new Color(colour).toArray());
  return part.setAttribute("color", new BufferAttribute(new Float32Array(colours.flat()), 3));
}

const shape = mergeGeometries([
  painted(palette.duckling, new SphereGeometry(0.19, 6, 4).scale(1, 0.95, 1.3).translate(0, 0.18, 0)),
  painted(palette.duckling, new SphereGeometry(0.13, 6, 4).translate(0, 0.42, -0.14)),
  painted("#f2682b", new ConeGeometry(0.06, 0.14, 4).rotateX(-Math.PI / 2).translate(0, 0.4, -0.31)),
]);

/** Every duckling, in one draw call. */
export function Flock() {
  return (
    <Instances query={flock} name="flock" castShadow>
      <primitive attach="geometry" object={shape} />
      <meshLambertMaterial vertexColors />
    </Instances>
  );
}
