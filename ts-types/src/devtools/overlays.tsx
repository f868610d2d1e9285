"use client";
// The shapes that the simulation uses, drawn over the game's own.
import { type ReactNode, useRef, useState } from "react";
import type { BufferAttribute, Mesh } from "three";
import type { Vec3 } from "../define/values.ts";
import { TransformTrait } from "../generated/handles.ts";
import { useWorld } from "../react/context.ts";
import { canvasOf, useDraw } from "../react/fiber.ts";
import { navmeshTriangles } from "../space/navigation.ts";
import { firstCharacter } from "../world/input.ts";
import { storeOf } from "../world/world.ts";
import { pacer } from "./sample.ts";

/** Metres each way from her, or with no character from the camera. */
const REACH = { colliders: 60, navmesh: 30 };
const COLORS = { fixed: "#39e58c", moving: "#ffb02e", trigger: "#ff5fd2", character: "#4fd1ff" };

export function ColliderOverlay(): ReactNode {
  const { call } = storeOf("Devtools", useWorld());
  return Object.entries(COLORS).map(([kind, color]) => (
    <Triangles
      key={kind}
      name={`stepwell-colliders-${kind}`}
      everyMs={kind === "fixed" ? 250 : 0}
      read={({ x, y, z }) => call.colliderTriangles(kind, x, y, z, REACH.colliders)}
    >
      <meshBasicMaterial
        color={color}
        wireframe
        transparent
        opacity={0.75}
        depthTest={false}
        toneMapped={false}
        fog={false}
      />
    </Triangles>
  ));
}

export function NavmeshOverlay(): ReactNode {
  const world = useWorld();
  function read({ x, z }: Vec3): Float32Array {
    const [min, max] = [-REACH.navmesh, REACH.navmesh].map((reach) => ({ x: x + reach, y: 0, z: z + reach }));
    return navmeshTriangles(world, { min, max, like: firstCharacter(world) });
  }
  return [false, true].map((wireframe) => (
    <group key={`${wireframe}`} position-y={0.06}>
      <Triangles name="stepwell-navmesh" everyMs={500} read={read}>
        <meshBasicMaterial
          color={wireframe ? "#d5e6ff" : "#2f7bff"}
          wireframe={wireframe}
          transparent
          opacity={0.4}
          depthWrite={false}
          toneMapped={false}
        />
      </Triangles>
    </group>
  ));
}

interface TrianglesProps {
  readonly name: string;
  readonly read: (around: Vec3) => Float32Array;
  readonly everyMs: number;
  readonly children: ReactNode;
}

const NO_CORNERS: [Float32Array, number] = [new Float32Array(), 3];
const unpickable = () => {};

function Triangles({ name, read, everyMs, children }: TrianglesProps): ReactNode {
  const world = useWorld();
  const mesh = useRef<Mesh>(null);
  const [paced] = useState(() => pacer(everyMs));
  function refill(object: Mesh): void {
    const corners = read(
      firstCharacter(world)?.get(TransformTrait)?.position ?? canvasOf(object)!.camera.position,
    );
    const { geometry } = object;
    // This entry point imports no three.js, so the class comes from an instance of it.
    const Attribute = geometry.attributes.position.constructor as typeof BufferAttribute;
    geometry.dispose();
    geometry.setAttribute("position", new Attribute(corners, 3));
  }
  useDraw(mesh, (object) => paced(() => refill(object)), undefined);
  return (
    <mesh ref={mesh} name={name} frustumCulled={false} raycast={unpickable} renderOrder={1000}>
      <bufferGeometry>
        <bufferAttribute attach="attributes-position" args={NO_CORNERS} />
      </bufferGeometry>
      {children}
    </mesh>
  );
}
