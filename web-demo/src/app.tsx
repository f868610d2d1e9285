import { Canvas } from "@react-three/fiber";
import { useState } from "react";
import { BagPanel } from "stepwell/inventory";
import { FollowCamera, Game, TouchControls } from "stepwell/react";
import { NeutralToneMapping } from "three";
import { plugins } from "./game.ts";
import { Company } from "./hud/company.tsx";
import { Help } from "./hud/help.tsx";
import { Night } from "./hud/night.tsx";
import { Vitals } from "./hud/vitals.tsx";
import { ItemIcon, Treasure } from "./items/looks.tsx";
import { Sky } from "./looks/sky.tsx";
import { Scenery } from "./maps/scenery.tsx";
import { Shades } from "./monsters/looks.tsx";
import { Well } from "./scenes/well.tsx";

const TOUCH_BUTTONS = [
  { key: "Space", label: "Jump" },
  { key: "ShiftLeft", label: "Dash" },
];

interface AppProps {
  /** With none, she plays alone. */
  seat?: { room: string; credentials: string };
  /** Draws with no shadows or smoothing, for a slow machine. */
  plain: boolean;
}

export function App({ seat, plain }: AppProps) {
  const [addedMs, setAddedMs] = useState(0);
  return (
    <Game
      plugins={plugins}
      {...seat}
      latency={{ latencyMs: addedMs / 2 }}
      loading={<p className="curtain">Lighting the lamp…</p>}
      renderError={(error, retry) => (
        <div className="curtain" role="alert">
          {error.message}
          <button onClick={retry}>Try again</button>
        </div>
      )}
    >
      <Canvas
        shadows={!plain && "percentage"}
        gl={{ antialias: !plain, toneMapping: NeutralToneMapping }}
        camera={{ fov: 60, near: 0.2, far: 400 }}
      >
        <Sky />
        <Scenery />
        <Well />
        <Shades />
        <Treasure />
        <FollowCamera distance={9} pitch={-0.38} height={2.3} />
      </Canvas>
      <Vitals />
      <Night />
      <BagPanel renderIcon={(item) => <ItemIcon item={item} />} />
      <Company addedMs={addedMs} onAddedMs={setAddedMs} />
      <Help />
      <TouchControls buttons={TOUCH_BUTTONS} />
    </Game>
  );
}
