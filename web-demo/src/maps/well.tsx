// The level: steps down to a pool with a turning deck, a terrace with a lift, and the hills beyond the wall.
import { LiftTrait } from "../behaviours/lifts.plugin.ts";
import { palette } from "../looks/palette.ts";
import { Block, Crate, Drum, Pavilion, Ring, Tree } from "./blocks.tsx";

const [POOL, STEPS, TREAD, RISE] = [5, 6, 0.8, 0.3];
const [RIM, DEPTH, WALL, TERRACE] = [POOL + STEPS * TREAD, (STEPS + 1) * RISE, 22, 3.6];

const count = (length: number) => Array.from({ length }, (_, index) => index);

export function Well() {
  return (
    <>
      <Ring inner={RIM} outer={WALL} bottom={-3} top={0} colour={palette.sand} />
      <Ring inner={WALL} outer={WALL + 1} bottom={-3} top={1.6} colour={palette.clay} />
      {count(STEPS).map((step) => (
        <Ring
          key={step}
          inner={POOL + step * TREAD}
          outer={POOL + (step + 1) * TREAD}
          bottom={-3}
          top={(step + 1) * RISE - DEPTH}
          colour={step % 2 ? palette.clay : palette.stone}
        />
      ))}
      <Paving />
      <Pool />
      <Terrace />
      <Pavilion position={[-17, 0, 16]} />
      <Pavilion position={[17, 0, 16]} />
      {[-6, 1, 8].flatMap((z) => [-19, 19].map((x) => <Tree key={`${x},${z}`} position={[x, 0, z]} />))}
      {count(6).map((crate) => (
        <Crate key={crate} position={[12.5 + (crate % 3) * 1.2, 0.5, 3 + Math.floor(crate / 3) * 3]} />
      ))}
      <Crate position={[13.1, 1.5, 3]} />
    </>
  );
}

/** The joints between the flagstones, which show how fast she goes. */
const joints = new Float32Array(
  count(WALL + 1).flatMap((line) => {
    const at = 2 * line - WALL;
    const spans =
      Math.abs(at) > RIM
        ? [[-WALL, WALL]]
        : [
            [-WALL, -RIM],
            [RIM, WALL],
          ];
    return spans.flatMap(([from, to]) => [at, 0, from, at, 0, to, from, 0, at, to, 0, at]);
  }),
);

function Paving() {
  return (
    <lineSegments position-y={0.01} raycast={() => {}}>
      <bufferGeometry>
        <bufferAttribute attach="attributes-position" args={[joints, 3]} />
      </bufferGeometry>
      <lineBasicMaterial color={palette.wood} transparent opacity={0.3} />
    </lineSegments>
  );
}

function Pool() {
  const turning = { body: "kinematic", velocity: { angular: [0, Math.PI / 6, 0] } } as const;
  return (
    <>
      <Block position={[0, -DEPTH - 0.45, 0]} size={[2 * POOL, 0.9, 2 * POOL]} colour={palette.teal} />
      <mesh position-y={0.2 - DEPTH} rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[2 * POOL, 2 * POOL]} />
        <meshLambertMaterial color={palette.water} transparent opacity={0.75} />
      </mesh>
      <Drum name="deck" position={[0, 0.18 - DEPTH, 0]} radius={3.2} height={0.36} body={turning}>
        {count(6).map((petal) => (
          <mesh key={petal} position-y={0.19} rotation-x={-Math.PI / 2} receiveShadow>
            <ringGeometry args={[0.6, 2.9, 3, 1, (petal * Math.PI) / 3, Math.PI / 6]} />
            <meshLambertMaterial color={palette.clay} />
          </mesh>
        ))}
      </Drum>
    </>
  );
}

function Terrace() {
  return (
    <>
      <Block position={[0, TERRACE / 2, -18.5]} size={[22, TERRACE, 7]}>
        {count(7).map((door) => (
          <mesh key={door} position={[(door - 3) * 3, -1.1, 3.5]} scale-z={0.02}>
            <capsuleGeometry args={[0.8, 2.2, 6, 8]} />
            <meshLambertMaterial color={door === 3 ? palette.teal : palette.clay} />
          </mesh>
        ))}
      </Block>
      {[-8, 0, 8].map((x) => (
        <Pavilion key={x} position={[x, TERRACE, -18.5]} />
      ))}
      {count(11).map((step) => {
        const height = TERRACE - (step + 1) * RISE;
        return (
          <Block
            key={step}
            position={[-11.35 - step * 0.7, height / 2, -17]}
            size={[0.7, height, 4]}
            colour={step % 2 ? palette.stone : palette.clay}
          />
        );
      })}
      <Block
        name="lift"
        position={[12.6, 0.1, -16.6]}
        size={[3, 0.3, 3]}
        colour={palette.teal}
        body={{ body: "kinematic" }}
        traits={[LiftTrait({ bottom: 0.1, top: TERRACE - 0.15 })]}
      />
    </>
  );
}

/** Only a look: nobody can reach them. */
export function Hills() {
  return (
    <>
      <mesh position-y={-3} rotation-x={-Math.PI / 2}>
        <ringGeometry args={[WALL, 290, 12]} />
        <meshLambertMaterial color={palette.stone} />
      </mesh>
      {count(22).map((hill) => {
        const [angle, distance, height] = [hill * 2.4, 85 + ((hill * 37) % 50), 12 + ((hill * 11) % 17)];
        return (
          <mesh
            key={hill}
            position={[Math.sin(angle) * distance, height / 2 - 3, Math.cos(angle) * distance]}
            rotation-y={angle}
          >
            <coneGeometry args={[height * 1.7, height, 5]} />
            <meshLambertMaterial color={palette.clay} flatShading />
          </mesh>
        );
      })}
    </>
  );
}
