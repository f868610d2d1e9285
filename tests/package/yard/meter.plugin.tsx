// The tests of hot reload edit this file's text.
import type { ReactNode } from "react";
import { definePlugin, defineTrait, firstCharacter, wasPressed } from "stepwell";
import { Hud, useTrait, useWorld } from "stepwell/react";
import { probe } from "./probe.ts";

export const MeterTrait = defineTrait("meter", { runs: 0, edition: "" });
const { counts } = probe;

function Meter({ children }: { children?: ReactNode }) {
  const edition = useTrait(useWorld(), MeterTrait, (meter) => meter.edition);
  return (
    <>
      {children}
      <Hud area="top">
        <output hidden>first view, {edition}</output>
      </Hud>
    </>
  );
}

export const meter = definePlugin({
  name: "meter",
  actions: { swing: { keys: ["MouseLeft", "GamepadX", "KeyF"] } },
  setup(world) {
    counts.setups++;
    world.add(MeterTrait);
    return () => counts.disposals++;
  },
  systems: {
    rules: {
      count({ world }) {
        world.edit(MeterTrait).runs++;
        world.edit(MeterTrait).edition = "first system";
        const her = firstCharacter(world);
        if (her && wasPressed(her, meter.actions.swing)) counts.swings++;
      },
    },
  },
  component: Meter,
});
