// What the courtyard is built from. Each is a collider and its look.
import { Entity, type EntityProps } from "stepwell/react";
import { palette } from "../looks/palette.ts";

export type Triple = [number, number, number];

interface SolidProps extends Omit<EntityProps, "collider"> {
  position: Triple;
  colour?: string;
  body?: Omit<NonNullable<EntityProps["collider"]>, "shape">;
}

export function Block({
  size,
  colour = palette.stone,
  body,
  children,
  ...entity
}: SolidProps & { size: Triple }) {
  return (
    <Entity collider={{ shape: { kind: "box", size }, ...body }} {...entity}>
      <mesh castShadow receiveShadow>
        <boxGeometry args={size} />
        <meshLambertMaterial color={colour} />
      </mesh>
      {children}
    </Entity>
  );
}

export function Drum(props: SolidProps & { radius: number; height: number }) {
  const { radius, height, colour = palette.ivory, body, children, ...entity } = props;
  return (
    <Entity collider={{ shape: { kind: "cylinder", radius, height }, ...body }} {...entity}>
      <mesh castShadow receiveShadow>
        <cylinderGeometry args={[radius, radius, height, radius > 1 ? 32 : 10]} />
        <meshLambertMaterial color={colour} />
      </mesh>
      {children}
    </Entity>
  );
}

/** Four blocks in a square about the origin, between two distances from it. */
export function Ring(props: { inner: number; outer: number; bottom: number; top: number; colour?: string }) {
  const { inner, outer, bottom, top, colour } = props;
  const [middle, width, y, height] = [(inner + outer) / 2, outer - inner, (bottom + top) / 2, top - bottom];
  return [-middle, middle].map((side) => (
    <group key={side}>
      <Block position={[0, y, side]} size={[2 * outer, height, width]} colour={colour} />
      <Block position={[side, y, 0]} size={[width, height, 2 * inner]} colour={colour} />
    </group>
  ));
}

export function Pavilion({ position: [x, y, z] }: { position: Triple }) {
  const corners = [-1.6, 1.6].flatMap((across) => [-1.6, 1.6].map((along) => [across, along]));
  return (
    <>
      <Block position={[x, y + 0.15, z]} size={[4.4, 0.3, 4.4]} colour={palette.clay} />
      {corners.map(([across, along], index) => (
        <Drum key={index} position={[x + across, y + 1.8, z + along]} radius={0.2} height={3} />
      ))}
      <Block position={[x, y + 3.45, z]} size={[4.8, 0.3, 4.8]} colour={palette.clay}>
        <mesh position-y={0.15} scale-y={1.15} castShadow>
          <sphereGeometry args={[1.8, 12, 6, 0, 2 * Math.PI, 0, Math.PI / 2]} />
          <meshLambertMaterial color={palette.teal} flatShading />
        </mesh>
        <mesh position-y={2.55}>
          <coneGeometry args={[0.14, 0.8, 6]} />
          <meshLambertMaterial color={palette.duckling} />
        </mesh>
      </Block>
    </>
  );
}

export function Tree({ position: [x, y, z], size = 1.7 }: { position: Triple; size?: number }) {
  return (
    <Drum position={[x, y + 1.5, z]} radius={0.22} height={3} colour={palette.wood}>
      <mesh position-y={0.8 + size} rotation={[x, z, 0]} castShadow>
        <icosahedronGeometry args={[size, 1]} />
        <meshLambertMaterial color={palette.leaf} flatShading />
      </mesh>
    </Drum>
  );
}

export function Crate({ position }: { position: Triple }) {
  return (
    <Block position={position} size={[1, 1, 1]} colour={palette.wood} body={{ body: "dynamic", mass: 10 }}>
      {[-0.3, 0.3].map((y) => (
        <mesh key={y} position-y={y}>
          <boxGeometry args={[1.03, 0.12, 1.03]} />
          <meshLambertMaterial color={palette.ink} />
        </mesh>
      ))}
    </Block>
  );
}
