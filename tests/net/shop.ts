// A plugin whose commands leave a count, so that a test can tell how often each ran.
import { defineCommand, definePlugin, defineTrait, integer, readCommands } from "stepwell";

export const PurseTrait = defineTrait("shop.purse", { bought: 0 }, { ownerOnly: true });

export const shop = definePlugin({
  name: "shop",
  commands: { buy: defineCommand({ slot: integer(1, 3) }, { perSecond: 4 }) },
  systems: {
    rules: {
      sell: {
        answers: ["buy"],
        system(step) {
          for (const { character, payload, refuse } of readCommands(step, shop.commands.buy)) {
            if (payload.slot === 3) refuse("sold out");
            else character.edit(PurseTrait).bought++;
          }
        },
      },
    },
  },
  onCharacterSpawn: (_, her) => her.add(PurseTrait),
});
