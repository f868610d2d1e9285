// Mira has tended the well for sixty years. She explains the game, and sells what helps.
import type { Entity } from "stepwell";
import { debitWallet, readWallet } from "stepwell/behaviours";
import { addItem } from "stepwell/inventory";
import { dialog, type DialogChoice, Npc, routines } from "stepwell/npcs";
import { KeeperTrait } from "../classes/keeper.plugin.ts";
import { chai, mango } from "../items/treasure.ts";
import { Figure } from "../looks/figure.tsx";

const SNACK_PRICE = 8;
const blessingPrice = (keeper: Entity) => 30 + 20 * keeper.get(KeeperTrait)!.blessings;

const snack = (text: string, item: string): DialogChoice => ({
  text: `${text} (${SNACK_PRICE} coins)`,
  if: ({ player }) => readWallet(player) >= SNACK_PRICE,
  // With her bag full, she gets nothing and pays nothing.
  do: ({ player }) => void debitWallet(player, SNACK_PRICE * addItem(player, item)),
  to: "stall",
});

const talk = dialog("mira", { speaker: "Mira" })
  .node("greet", {
    line: "When the light goes, the shades come down for our lamp. Will you keep it burning?",
    choices: [
      { text: "How do I fight them?", to: "advice" },
      { text: "What do you sell?", to: "stall" },
      { text: "Farewell." },
    ],
  })
  .node("advice", {
    line: "Stand by the lamp and let them crowd you, then freeze them all. Wear what the well gives you.",
    next: "secret",
  })
  .node("secret", {
    line: "And if you are short of coins, take the lift to the palace roof. The carpet knows where they hang.",
    next: "greet",
  })
  .node("stall", {
    line: ({ player }) =>
      `Snacks are ${SNACK_PRICE} coins, and my blessing is ${blessingPrice(player)}. You have ${readWallet(player)}.`,
    choices: [
      snack("A mango", mango),
      snack("A cup of chai", chai),
      {
        text: "Your blessing (a tenth more damage, for good)",
        if: ({ player }) => readWallet(player) >= blessingPrice(player),
        do({ player }) {
          debitWallet(player, blessingPrice(player));
          player.edit(KeeperTrait).blessings++;
        },
        to: "stall",
      },
      { text: "That is all." },
    ],
  })
  .start("greet");

const evening = routines("mira")
  .routine("potter", [{ wait: 9 }, { walk: [7, 0, 17.5] }, { wait: 4 }, { walk: [3.5, 0, 16.8] }])
  .routine("hail", [{ face: "player" }, { say: "A word, keeper?" }])
  .on("approach", "hail", { radius: 5 })
  .start("potter");

export function Mira() {
  return (
    <Npc name="Mira" position={[3.5, 0, 16.8]} speed={1.4} dialog={talk} routines={evening}>
      <Figure robe="#f6efe2" turban="#ff8a1e" />
    </Npc>
  );
}
