import type { ReactNode } from "react";
import { definePlugin } from "stepwell";
import { Hud, TouchControls } from "stepwell/react";
import { useTrackMover } from "stepwell/tracks";
import { LAPS } from "../rules/race.plugin.ts";

function Dials() {
  const { laps = 0, speed = 0 } = useTrackMover() ?? {};
  return (
    <div className="stepwell-panel card">
      <strong>
        Lap {Math.min(Math.max(laps, 0) + 1, LAPS)} of {LAPS} · {Math.round(Math.abs(speed) * 3.6)} km/h
      </strong>
      <small className="keys">W to drive, A and D to steer, S to brake, Space to hop</small>
    </div>
  );
}

export const dashboard = definePlugin({
  name: "dashboard",
  description: "Shows a driver her lap and her speed.",
  requires: ["race"],
  component: ({ children }: { children?: ReactNode }) => (
    <>
      {children}
      <Hud area="top-left">
        <Dials />
      </Hud>
      <Hud area="over">
        <TouchControls buttons={[{ key: "Space", label: "Hop" }]} />
      </Hud>
    </>
  ),
});
