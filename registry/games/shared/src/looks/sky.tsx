import { Look } from "stepwell/react";

interface SkyProps {
  readonly color: string;
  readonly sun: string;
  /** How far from the middle things cast shadows, in metres. */
  readonly reach: number;
}

/** The background, its haze, and the light. */
export function Sky({ color, sun, reach }: SkyProps) {
  return (
    <>
      <color attach="background" args={[color]} />
      <fog attach="fog" args={[color, reach, reach * 3.5]} />
      <Look>
        <hemisphereLight args={["#dfe8ff", "#8c7a66", 1.6]} />
        <directionalLight
          position={[-reach * 0.8, reach * 1.2, reach * 0.6]}
          color={sun}
          intensity={2.4}
          castShadow
          shadow-mapSize={[2048, 2048]}
          shadow-normalBias={reach / 500}
        >
          <orthographicCamera attach="shadow-camera" args={[-reach, reach, reach, -reach, 1, reach * 4]} />
        </directionalLight>
      </Look>
    </>
  );
}
