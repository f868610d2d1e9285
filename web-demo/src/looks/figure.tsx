// A person, with her feet at the origin, facing -z. Her limbs swing with her entity's speed.
import { useFrame } from "@react-three/fiber";
import { useMemo, useRef } from "react";
import { VelocityTrait } from "stepwell";
import { useEntity } from "stepwell/react";
import { type Group, MathUtils } from "three";
import { cloth } from "./materials.ts";
import { palette } from "./palette.ts";
import { ball, box, drum, hoop, join, pair, part, turned } from "./shapes.ts";

const { skin, gold, trim, shadow, wood, flame } = palette;

function tailor(robe: string, turban: string) {
  const arm = join(
    part(drum(0.09, 0.07, 0.46, 6), robe, [0, -0.22, 0]),
    part(ball(0.075), skin, [0, -0.5, 0]),
  );
  return {
    body: join(
      // prettier-ignore
      part(turned([[0, 0.5], [0.42, 0.48], [0.21, 0.95], [0.27, 1.27], [0.08, 1.38]]), robe),
      part(hoop(0.41, 0.035), gold, [0, 0.5, 0]),
      part(hoop(0.22, 0.055), gold, [0, 0.95, 0]),
      part(ball(0.2), skin, [0, 1.52, 0]),
      pair((side) => part(ball(0.03, 0), shadow, [side * 0.08, 1.53, -0.18])),
      part(hoop(0.17, 0.085).rotateX(0.2), turban, [0, 1.67, 0.02]),
      part(ball(0.18), turban, [0, 1.74, 0.02]),
      part(drum(0.05, 0.01, 0.24, 4), gold, [0, 1.88, -0.16], 0.5),
    ),
    scarf: part(box(0.2, 0.75, 0.03), turban, [0, -0.37, 0]),
    leg: join(
      part(drum(0.11, 0.07, 0.55, 6), trim, [0, -0.3, 0]),
      part(box(0.13, 0.08, 0.26), wood, [0, -0.61, -0.05]),
    ),
    arm,
    staffArm: join(
      arm,
      part(drum(0.025, 0.025, 1.6, 5), wood, [0.04, -0.25, -0.08]),
      part(ball(0.1, 0), flame, [0.04, 0.62, -0.08], 2),
    ),
  };
}

interface FigureProps {
  robe: string;
  turban: string;
  /** Radians forward. */
  lean?: number;
  /** She is carried, and does not walk. */
  still?: boolean;
}

export function Figure({ robe, turban, lean = 0, still = false }: FigureProps) {
  const entity = useEntity();
  const model = useMemo(() => tailor(robe, turban), [robe, turban]);
  const figure = useRef<Group>(null!);
  const gait = useRef({ pace: 0, phase: 0 });

  useFrame((_, seconds) => {
    const { x = 0, z = 0 } = entity.get(VelocityTrait)?.linear ?? {};
    const pace = MathUtils.damp(gait.current.pace, Math.min(1, Math.hypot(x, z) / 5), 12, seconds);
    const phase = gait.current.phase + seconds * (3 + 10 * pace);
    gait.current = { pace, phase };

    const { children, rotation, position } = figure.current;
    const [leftLeg, rightLeg, leftArm, rightArm, scarf] = children;
    const swing = still ? 0 : Math.sin(phase) * pace;
    [leftLeg.rotation.x, rightLeg.rotation.x] = [0.9 * swing, -0.9 * swing];
    [leftArm.rotation.x, rightArm.rotation.x] = [-0.9 * swing, 0.3 * swing];
    scarf.rotation.x = -0.3 - pace - 0.1 * Math.sin(2 * phase);
    rotation.x = MathUtils.damp(rotation.x, -lean - 0.15 * pace, 14, seconds);
    position.y = 0.06 * Math.abs(swing);
  });

  return (
    <group ref={figure}>
      <mesh geometry={model.leg} material={cloth} position={[-0.12, 0.65, 0]} castShadow />
      <mesh geometry={model.leg} material={cloth} position={[0.12, 0.65, 0]} castShadow />
      <mesh geometry={model.arm} material={cloth} position={[-0.32, 1.25, 0]} castShadow />
      <mesh geometry={model.staffArm} material={cloth} position={[0.34, 1.25, 0]} castShadow />
      <mesh geometry={model.scarf} material={cloth} position={[0, 1.36, 0.2]} />
      <mesh geometry={model.body} material={cloth} castShadow />
    </group>
  );
}
