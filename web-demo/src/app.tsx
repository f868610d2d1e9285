import { Canvas } from "@react-three/fiber";
import { useState } from "react";
import { Game } from "stepwell/react";
import { plugins } from "./game.ts";
import { Hud } from "./hud/hud.tsx";
import { Sky } from "./looks/sky.tsx";
import { Courtyard } from "./scenes/courtyard.tsx";

const address = new URLSearchParams(location.search);
/** `?solo` plays with no room, and `?plain` draws with no shadows or smoothing. */
const [solo, plain] = [address.has("solo"), address.has("plain")];

export function App() {
  const [roundTripMs, setRoundTripMs] = useState(0);
  return (
    <Game
      plugins={plugins}
      room={solo ? undefined : "/room"}
      latency={{ latencyMs: roundTripMs / 2 }}
      loading={<p className="notice">Entering the courtyard…</p>}
      renderError={(error) => (
        <p className="notice" role="alert">
          {error.message}
        </p>
      )}
    >
      <Canvas shadows={!plain && "percentage"} gl={{ antialias: !plain }} camera={{ fov: 55, far: 400 }}>
        <Sky />
        <Courtyard />
      </Canvas>
      <Hud addedMs={roundTripMs} onAddedMs={setRoundTripMs} />
    </Game>
  );
}
