import { definePlugin, readEvents, type Step } from "stepwell";
import { RoundStartedEvent, winRound } from "stepwell/rounds";
import { drivers } from "../vehicles/karts.plugin.tsx";

export const LAPS = 3;

function lineUp(step: Step) {
  if (readEvents(step, RoundStartedEvent).length === 0) return;
  step.world.query(drivers).updateEach(([kart]) => {
    Object.assign(kart, { distance: 0, previousDistance: 0, speed: 0, laps: 0 });
  });
}

function waveFlag({ world }: Step) {
  world.query(drivers).readEach(([kart]) => {
    if (kart.laps >= LAPS) winRound(world, "chequered-flag");
  });
}

export const race = definePlugin({
  name: "race",
  description: "Lines the karts up, and ends the round once one has driven every lap.",
  requires: ["karts", "rounds"],
  systems: { rules: { lineUp, waveFlag } },
});
