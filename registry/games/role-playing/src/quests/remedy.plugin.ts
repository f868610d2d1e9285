import { definePlugin, defineTrait, type Entity, oneOf } from "stepwell";
import { creditWallet } from "stepwell/behaviours";
import { addItem, countItem, removeItem } from "stepwell/inventory";
import * as z from "zod/mini";
import { MOONFLOWER, TONIC } from "../items/remedies.ts";

export const FLOWERS_WANTED = 3;
const STAGES = ["new", "taken", "done"] as const;

/** Each player has a quest of her own. */
export const RemedyTrait = defineTrait("remedy", { stage: oneOf(STAGES) }, { ownerOnly: true });

export const stageOf = (player: Entity) => player.get(RemedyTrait)?.stage;
export const hasFlowers = (player: Entity) => countItem(player, MOONFLOWER) >= FLOWERS_WANTED;

export function handIn(player: Entity) {
  removeItem(player, MOONFLOWER, FLOWERS_WANTED);
  addItem(player, TONIC, 1);
  creditWallet(player, 25);
  player.set(RemedyTrait, { stage: "done" });
}

export const remedy = definePlugin({
  name: "remedy",
  description: "The herbalist's quest for moonflowers.",
  requires: ["behaviours", "inventory"],
  traits: [RemedyTrait],
  onCharacterSpawn: (_, player) => player.add(RemedyTrait),
  save: {
    version: 1,
    schema: z.object({ stage: z.enum(STAGES) }),
    read: ({ character }) => character.get(RemedyTrait)!,
    restore: ({ character }, quest) => character.set(RemedyTrait, quest),
  },
});
