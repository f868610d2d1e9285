"use client";
// Short-lived motes, beams and rings, drawn as three instanced meshes with no React render.
import { type ReactNode, useRef } from "react";
import type { Color, Group, InstancedMesh, MeshBasicMaterial, Object3D } from "three";
import type { Vec3 } from "../../define/values.ts";
import { TICKS_PER_SECOND } from "../../generated/constants.ts";
import { useWorld } from "../../react/context.ts";
import { useDraw } from "../../react/fiber.ts";

const CAPACITY = { motes: 1024, beams: 256, rings: 32 };
type Kind = keyof typeof CAPACITY;

interface Flash {
  readonly color: string;
  /** With 0, it is drawn once. */
  readonly seconds: number;
  /** Poses an object for the share of its life that has passed. */
  readonly pose: (object: Object3D, age: number) => void;
  born?: number;
}

const jitter = (size: number) => (Math.random() * 2 - 1) * size;

export class Flashes {
  readonly #live: Record<Kind, Flash[]> = { motes: [], beams: [], rings: [] };
  readonly #colors = new Map<string, Color>();

  #add(kind: Kind, flash: Flash): void {
    if (this.#live[kind].push(flash) > CAPACITY[kind]) this.#live[kind].shift();
  }

  /** A ball that shrinks away as it goes `by` from its point. */
  mote(
    color: string,
    { x, y, z }: Vec3,
    radius: number,
    seconds: number,
    by: Vec3 = { x: 0, y: 0, z: 0 },
  ): void {
    const pose = (object: Object3D, age: number) => {
      const gone = age * (2 - age);
      object.position.set(x + by.x * gone, y + by.y * gone, z + by.z * gone);
      object.scale.setScalar(radius * (1 - age));
    };
    this.#add("motes", { color, seconds, pose });
  }

  sparks(color: string, point: Vec3, count: number, reach: number): void {
    for (let spark = 0; spark < count; spark++) {
      this.mote(color, point, 0.06 + reach * 0.05, 0.45, {
        x: jitter(reach),
        y: jitter(reach) + reach / 3,
        z: jitter(reach),
      });
    }
  }

  beam(color: string, from: Vec3, to: Vec3, width: number, seconds: number): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z);
    const pose = (object: Object3D, age: number) => {
      object.position.set((from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2);
      object.lookAt(to.x, to.y, to.z);
      object.scale.set(width * (1 - age), width * (1 - age), length);
    };
    this.#add("beams", { color, seconds, pose });
  }

  lightning(color: string, from: Vec3, to: Vec3): void {
    const kinks = 7;
    for (let kink = 1, last = from; kink <= kinks; kink++) {
      const [share, stray] = [kink / kinks, kink < kinks ? 0.3 : 0];
      const between = (axis: keyof Vec3) => from[axis] + (to[axis] - from[axis]) * share + jitter(stray);
      this.beam(color, last, (last = { x: between("x"), y: between("y"), z: between("z") }), 0.1, 0.4);
    }
  }

  /** A wave along the ground, out to `radius`. */
  ring(color: string, { x, y, z }: Vec3, radius: number): void {
    const pose = (object: Object3D, age: number) => {
      object.position.set(x, y + 0.08, z);
      object.rotation.set(-Math.PI / 2, 0, 0);
      object.scale.setScalar(radius * (1 - (1 - age) ** 3));
    };
    this.#add("rings", { color, seconds: 0.5, pose });
  }

  /** Fills a mesh with what is alive at `now`, in seconds. `pen` is any object that can be posed. */
  draw(mesh: InstancedMesh, now: number, pen: Object3D): void {
    const live = this.#live[mesh.name as Kind];
    const colorOf = (style: string) => (mesh.material as MeshBasicMaterial).color.clone().set(style);
    let [drawn, kept] = [0, 0];
    for (const flash of live) {
      // A reset turns the clock back, which ends a flash as surely as its time does.
      const passed = Math.abs(now - (flash.born ??= now));
      if (passed > flash.seconds) continue;
      flash.pose(pen, passed && passed / flash.seconds);
      pen.updateMatrix();
      mesh.setMatrixAt(drawn, pen.matrix);
      mesh.setColorAt(drawn++, this.#colors.getOrInsertComputed(flash.color, colorOf));
      if (flash.seconds > 0) live[kept++] = flash;
    }
    live.length = kept;
    mesh.count = drawn;
    mesh.visible = drawn > 0;
    if (drawn > 0) mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
  }
}

const unpickable = () => {};

/** Draws `flashes`, after `beforeFrame` has added this frame's. */
export function FlashMeshes({
  flashes,
  beforeFrame,
}: {
  flashes: Flashes;
  beforeFrame: (alpha: number) => void;
}): ReactNode {
  const world = useWorld();
  const group = useRef<Group>(null);
  function draw({ children: [pen, ...meshes] }: Group, alpha: number): void {
    beforeFrame(alpha);
    for (const mesh of meshes)
      flashes.draw(mesh as InstancedMesh, (world.tick + alpha) / TICKS_PER_SECOND, pen);
  }
  useDraw(group, draw, flashes);
  const shapes = {
    motes: <icosahedronGeometry args={[1, 1]} />,
    beams: <boxGeometry />,
    rings: <ringGeometry args={[0.96, 1, 64]} />,
  };
  return (
    <group ref={group} name="stepwell-flashes">
      <group />
      {Object.entries(shapes).map(([kind, shape]) => (
        <instancedMesh
          key={kind}
          name={kind}
          args={[undefined, undefined, CAPACITY[kind as Kind]]}
          frustumCulled={false}
          raycast={unpickable}
        >
          {shape}
          <meshBasicMaterial transparent opacity={0.8} depthWrite={false} toneMapped={false} />
        </instancedMesh>
      ))}
    </group>
  );
}
