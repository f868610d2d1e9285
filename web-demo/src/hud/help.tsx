import { Hud } from "stepwell/react";

const CONTROLS = {
  "W A S D": "walk, or click the ground",
  Space: "jump",
  Shift: "dash",
  F: "hold to fire",
  "1 2 3": "cast",
  Drag: "look around",
};

export function Help() {
  return (
    <Hud area="bottom-left">
      <details className="stepwell-panel help" open>
        <summary>Controls</summary>
        {Object.entries(CONTROLS).map(([keys, action]) => (
          <p key={keys}>
            <b>{keys}</b> {action}
          </p>
        ))}
      </details>
    </Hud>
  );
}
