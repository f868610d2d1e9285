// A game in which every coin is accounted for: a command earns one, and an event tells of it.
import { defineCommand, defineEvent, definePlugin, defineTrait, emitEvent, readCommands } from "stepwell";
import { z } from "zod";

export const CoinsTrait = defineTrait("mint.coins", { coins: 0 }, { ownerOnly: true });
export const EarnedEvent = defineEvent("mint.earned", { coins: 0 });

export const mint = definePlugin({
  name: "mint",
  commands: { earn: defineCommand({}, { perSecond: 60 }) },
  systems: {
    rules: {
      pay: {
        answers: ["earn"],
        system(step) {
          for (const { character } of readCommands(step, mint.commands.earn))
            emitEvent(character, EarnedEvent, { coins: ++character.edit(CoinsTrait).coins });
        },
      },
    },
  },
  onCharacterSpawn: (_, her) => her.add(CoinsTrait),
  save: {
    version: 1,
    schema: z.int(),
    read: ({ character }) => character.get(CoinsTrait)!.coins,
    restore: ({ character }, coins) => character.set(CoinsTrait, { coins }),
  },
});
