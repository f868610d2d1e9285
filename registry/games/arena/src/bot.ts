// Plays the game for `stepwell simulate`: she circles the middle, and fires at the nearest drone.
import { findNearest, math, sendInput, TransformTrait } from "stepwell";
import { readRound, rounds } from "stepwell/rounds";
import type { Bot } from "stepwell/testing";
import { secondsUntilReady, weapons } from "stepwell/weapons";
import { swarm } from "./monsters/drones.plugin.tsx";

export default function play({ world, character, index, send }: Bot) {
  if (readRound(world).state === "ready") void send(rounds.commands.start, {});
  const { position } = character.get(TransformTrait)!;
  const angle = world.tick / 70 + index;
  sendInput(character, { move: [math.cos(angle) * 4 - position.x, math.sin(angle) * 4 - position.z] });

  const at = findNearest(world, swarm, position, { range: 12 })?.get(TransformTrait)?.position;
  if (at && secondsUntilReady(character, "blaster") === 0) {
    void send(weapons.commands.fire, { weapon: "blaster", point: [at.x, 1, at.z] });
  }
}
