import { Canvas } from "@react-three/fiber";
import { useState } from "react";
import { Devtools } from "stepwell/devtools";
import { BagPanel } from "stepwell/inventory";
import { Game, TouchControls } from "stepwell/react";
import { indexedDbStore } from "stepwell/saves";
import { NeutralToneMapping } from "three";
import { plugins } from "./game.ts";
import { Company } from "./hud/company.tsx";
import { Help } from "./hud/help.tsx";
import { Night } from "./hud/night.tsx";
import { Vitals } from "./hud/vitals.tsx";
import { ItemIcon, Treasure } from "./items/looks.tsx";
import { Camera } from "./looks/camera.tsx";
import { Sky } from "./looks/sky.tsx";
import { Scenery } from "./maps/scenery.tsx";
import { Shades } from "./monsters/looks.tsx";
import { Well } from "./scenes/well.tsx";

/** For when she plays alone. A room keeps its own. */
const save = { store: indexedDbStore({ name: "the-last-lamp" }) };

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
      save={save}
      latency={{ latencyMs: addedMs / 2 }}
      loading={<p className="curtain">Lighting the lamp…</p>}
      renderError={(error, retry) => (
        <div className="curtain" role="alert">
          {error.message}
          <button onClick={retry}>Try again</button>
        </div>
      )}
    >
      <Canvas shadows={!plain && "percentage"} gl={{ antialias: !plain, toneMapping: NeutralToneMapping }}>
        <Sky />
        <Scenery />
        <Well />
        <Shades />
        <Treasure />
        <Camera />
      </Canvas>
      <Vitals />
      <Night />
      <BagPanel renderIcon={(item) => <ItemIcon item={item} />} />
      <Company addedMs={addedMs} onAddedMs={setAddedMs} />
      <Help />
      <TouchControls buttons={TOUCH_BUTTONS} />
      <Devtools />
    </Game>
  );
}
