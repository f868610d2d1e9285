// Plays the game for `stepwell simulate`: she takes the quest, picks the flowers, and hands them in.
import { findNearest, NameTrait, sendInput, TransformTrait } from "stepwell";
import { behaviours, InReachTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { ConversationTrait, npcs } from "stepwell/npcs";
import type { Bot } from "stepwell/testing";
import { loot } from "./behaviours/flowerBed.plugin.tsx";
import { staff } from "./gear/staff.plugin.tsx";
import { hasFlowers, stageOf } from "./quests/remedy.plugin.ts";

export default function play({ world, character, send }: Bot) {
  const stage = stageOf(character);
  if (world.tick % 20 !== 0 || stage === "done") return;
  const talk = character.get(ConversationTrait);
  if (talk) return void send(npcs.commands.choose, { turn: talk.turn, choice: 0 });

  const { position } = character.get(TransformTrait)!;
  const isPicking = stage === "taken" && !hasFlowers(character);
  const goal = isPicking
    ? findNearest(world, loot, position, { range: 60 })
    : [...world.query(NameTrait)].find((each) => each.get(NameTrait)?.name === "herbalist");
  if (isPicking) sendInput(character, { press: [staff.actions.swing] });
  if (goal?.has(InReachTrait)) void send(behaviours.commands.interact, { target: goal });
  else if (goal) void send(characters.commands.walk, { point: goal.get(TransformTrait)!.position });
}
