// Slivers of light that fly and dwindle. Every spell's look is made of them.
import { useFrame, useThree } from "@react-three/fiber";
import { useLayoutEffect, useMemo } from "react";
import {
  InstancedMesh,
  MeshBasicMaterial,
  Object3D,
  OctahedronGeometry,
  Vector3,
  type Vector3Like,
} from "three";

const MOST = 512;
const pose = new Object3D();
const FORWARD = new Vector3(0, 0, 1);

export interface Spark {
  readonly from: Vector3Like;
  /** Its length and its direction. */
  readonly along: Vector3Like;
  readonly width: number;
  readonly seconds: number;
  /** How far it flies in its life, in its own lengths. */
  readonly travel?: number;
}

export class Sparks extends InstancedMesh<OctahedronGeometry, MeshBasicMaterial> {
  #live: (Spark & { age: number })[] = [];

  constructor(color: string) {
    super(new OctahedronGeometry(0.5), new MeshBasicMaterial({ color, toneMapped: false }), MOST);
    this.count = 0;
    this.frustumCulled = false;
  }

  emit(spark: Spark): void {
    if (this.#live.length < MOST) this.#live.push({ ...spark, age: 0 });
  }

  /** Throws sparks every way, for about `reach` half-metres. */
  burst(from: Vector3Like, many: number, reach: number): void {
    for (let spark = 0; spark < many; spark++) {
      const along = new Vector3().randomDirection().multiplyScalar(0.3 + 0.3 * Math.random());
      this.emit({ from, along, width: 0.16, seconds: 0.45, travel: reach });
    }
  }

  advance(seconds: number): void {
    this.#live = this.#live.filter(({ age }) => age < 1);
    this.#live.forEach((spark, index) => {
      const { from, along, width, travel = 0, age } = spark;
      const length = pose.position.copy(along).length();
      const thickness = width * (1 - age * age);
      pose.quaternion.setFromUnitVectors(FORWARD, pose.position.normalize());
      pose.position.multiplyScalar(length * (0.5 + travel * age * (2 - age))).add(from);
      pose.scale.set(thickness, thickness, length);
      pose.updateMatrix();
      this.setMatrixAt(index, pose.matrix);
      spark.age += seconds / spark.seconds;
    });
    this.count = this.#live.length;
    this.instanceMatrix.needsUpdate = true;
  }
}

/** Sparks of one colour, in world space, for as long as the component is mounted in a canvas. */
export function useSparks(color: string): Sparks {
  const scene = useThree((canvas) => canvas.scene);
  const sparks = useMemo(() => new Sparks(color), [color]);
  useLayoutEffect(() => {
    scene.add(sparks);
    return () => {
      scene.remove(sparks);
      for (const held of [sparks, sparks.geometry, sparks.material]) held.dispose();
    };
  }, [scene, sparks]);
  useFrame((_, seconds) => sparks.advance(seconds));
  return sparks;
}
