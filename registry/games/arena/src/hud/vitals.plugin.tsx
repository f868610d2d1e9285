import type { ReactNode } from "react";
import { definePlugin } from "stepwell";
import { HealthBar, HealthTrait, RespawnTrait } from "stepwell/behaviours";
import { Hud, TouchControls, useTrait, useWorld } from "stepwell/react";
import { WaveTrait } from "../monsters/drones.plugin.tsx";

function Vitals({ children }: { children?: ReactNode }) {
  const wave = useTrait(useWorld(), WaveTrait, ({ number }) => number);
  return (
    <>
      {children}
      <Hud area="top-left">
        <div className="stepwell-panel card">
          <strong>Wave {wave || 1}</strong>
          <HealthBar />
          <small className="keys">WASD to move, the mouse to aim and fire</small>
        </div>
      </Hud>
      <Hud area="over">
        <TouchControls buttons={[]} />
      </Hud>
    </>
  );
}

export const vitals = definePlugin({
  name: "vitals",
  description: "Each player's health, and the panel that shows it.",
  requires: ["behaviours", "drones"],
  onCharacterSpawn: (_, fighter) => fighter.add(HealthTrait, RespawnTrait({ seconds: 5, safeSeconds: 2 })),
  component: Vitals,
});
