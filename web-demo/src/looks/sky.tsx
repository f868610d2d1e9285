import { BackSide, BufferAttribute, Color, SphereGeometry } from "three";
import { palette } from "./palette.ts";

const RADIUS = 300;

function paintDome(): SphereGeometry {
  const dome = new SphereGeometry(RADIUS, 24, 32);
  const { position } = dome.attributes;
  const colours = Array.from({ length: position.count }, (_, vertex) => {
    const height = Math.max(0, position.getY(vertex) / RADIUS);
    return new Color(palette.haze).lerp(new Color(palette.zenith), Math.min(1, height * 3)).toArray();
  });
  return dome.setAttribute("color", new BufferAttribute(new Float32Array(colours.flat()), 3));
}

const dome = paintDome();

export function Sky() {
  return (
    <>
      <fog attach="fog" args={[palette.haze, 40, 170]} />
      <mesh geometry={dome} renderOrder={1}>
        <meshBasicMaterial vertexColors side={BackSide} fog={false} toneMapped={false} />
      </mesh>
      <hemisphereLight args={["#cfe0ff", "#c98f6b", 1.5]} />
      <directionalLight
        position={[-26, 28, 18]}
        color="#fff0d6"
        intensity={2.6}
        castShadow
        shadow-mapSize={[2048, 2048]}
        shadow-normalBias={0.05}
      >
        <orthographicCamera attach="shadow-camera" args={[-34, 34, 34, -34, 1, 100]} />
      </directionalLight>
    </>
  );
}
