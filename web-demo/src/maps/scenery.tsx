// How the well looks. Only a page loads this file.
import type { ThreeEvent } from "@react-three/fiber";
import { sendCommand } from "stepwell";
import { characters } from "stepwell/characters";
import { useWorld } from "stepwell/react";
import { halo, masonry, paint, water } from "../looks/materials.ts";
import { palette } from "../looks/palette.ts";
import { box, join, part } from "../looks/shapes.ts";
import { blocks, POOL } from "./layout.ts";
import { countryside, diyas, ornaments } from "./ornaments.ts";

/** A pointer that moved further while it was down was turning the camera. */
const CLICK_PIXELS = 5;

const stonework = join(
  blocks.map(({ size, stone, position }) => part(box(...size), palette[stone], position)),
);
const flames = new Float32Array(diyas.flat());

export function Scenery() {
  const world = useWorld();
  const walk = ({ delta, point }: ThreeEvent<MouseEvent>) => {
    if (delta <= CLICK_PIXELS) void sendCommand(world, characters.commands.walk, { point });
  };
  return (
    <>
      <mesh geometry={stonework} material={masonry} castShadow receiveShadow onClick={walk} />
      <mesh geometry={ornaments} material={paint} castShadow receiveShadow />
      <mesh geometry={countryside} material={paint} />
      <mesh material={water} position-y={POOL.floor + 0.22} rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[2 * POOL.half, 2 * POOL.half]} />
      </mesh>
      <points>
        <bufferGeometry>
          <bufferAttribute attach="attributes-position" args={[flames, 3]} />
        </bufferGeometry>
        <pointsMaterial {...halo} color={palette.flame} size={2.6} />
      </points>
    </>
  );
}
