// Plays the game for `stepwell simulate`: flat out, onto each pad and round each barrier.
import { sendInput } from "stepwell";
import { readRound, rounds } from "stepwell/rounds";
import type { Bot } from "stepwell/testing";
import { TrackMoverTrait } from "stepwell/tracks";
import { FEATURES } from "./maps/course.ts";

export default function play({ world, character, send }: Bot) {
  if (readRound(world).state === "ready") void send(rounds.commands.start, {});
  const kart = character.get(TrackMoverTrait);
  if (!kart) return;
  const next = FEATURES.find(({ distance }) => distance > kart.distance) ?? FEATURES[0];
  const lane = next.kind === "pad" ? next.lateral : next.lateral > 0 ? -3.5 : 3.5;
  sendInput(character, { move: [lane - kart.lateral, -1] });
}
