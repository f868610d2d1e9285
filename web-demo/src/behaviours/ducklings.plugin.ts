// A crowd that follows whoever holds out bread. The room decides who does, so offering it is a command.
import { boolean, createQuery, defineCommand, definePlugin, defineTrait, readCommands } from "stepwell";
import { ChaseTrait } from "stepwell/behaviours";

export const BreadTrait = defineTrait("bread");
export const DucklingTrait = defineTrait("duckling");
export const flock = createQuery(DucklingTrait);

export const duckling = [
  DucklingTrait,
  ChaseTrait({ accepts: "bread", speed: 4, reach: 1.6, radius: 0.25, height: 0.6 }),
];

export const ducklings = definePlugin({
  name: "ducklings",
  description: "Ducklings chase the nearest player who holds out bread.",
  requires: ["characters", "behaviours"],
  traits: [BreadTrait, DucklingTrait],
  commands: { offer: defineCommand({ bread: boolean() }) },
  systems: {
    rules: {
      takeOffers: {
        answers: ["offer"],
        system(step) {
          for (const { character, payload } of readCommands(step, ducklings.commands.offer)) {
            if (payload.bread) character.add(BreadTrait);
            else character.remove(BreadTrait);
          }
        },
      },
    },
  },
});
