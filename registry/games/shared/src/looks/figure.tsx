import type { ReactNode } from "react";
import { DownedTrait } from "stepwell/behaviours";
import { useEntity, useHas } from "stepwell/react";

const COLORS = ["#ff7a59", "#4fb8ff", "#ffd04f", "#b98cff", "#5fe0a8"];

/** A colour for the entity around it, the same on every page. */
export const useOwnColor = () => COLORS[Math.abs(useEntity().id) % COLORS.length];

/** A person, facing -z, with whatever she carries. She lies flat while she is down. */
export function Figure({ color, children }: { color?: string; children?: ReactNode }) {
  const own = useOwnColor();
  const isDown = useHas(useEntity(), DownedTrait);
  return (
    <group rotation-x={isDown ? Math.PI / 2 : 0} position-y={isDown ? 0.3 : 0}>
      <mesh position-y={0.62} castShadow>
        <cylinderGeometry args={[0.24, 0.42, 1.24, 12]} />
        <meshStandardMaterial color={color ?? own} flatShading />
      </mesh>
      <mesh position-y={1.48} castShadow>
        <sphereGeometry args={[0.3, 16, 12]} />
        <meshStandardMaterial color="#f2cfae" />
      </mesh>
      {[-0.11, 0.11].map((x) => (
        <mesh key={x} position={[x, 1.51, -0.27]}>
          <sphereGeometry args={[0.04, 8, 6]} />
          <meshBasicMaterial color="#20202c" />
        </mesh>
      ))}
      {children}
    </group>
  );
}
