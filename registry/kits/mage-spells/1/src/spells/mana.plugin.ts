import { definePlugin } from "stepwell";
import { defineResource } from "stepwell/resources";

export const ManaTrait = defineResource("mana", { maximum: 100, rate: 6, ownerOnly: true });

export const mana = definePlugin({
  name: "mana",
  description: "What spells cost. It comes back by itself.",
  requires: ["resources"],
  onCharacterSpawn: (_, character) => character.add(ManaTrait),
});
