// The game that the fixture recorded. A change here needs no new fixture only if it plays alike.
import {
  createQuery,
  defineCommand,
  defineEvent,
  definePlugin,
  defineTrait,
  InputTrait,
  integer,
  random,
  readCommands,
  readEvents,
} from "stepwell";

export const PurseTrait = defineTrait("market.purse", { coins: 10, steps: 0 });
export const StallTrait = defineTrait("market.stall", { price: 1, name: "" });
export const SaleEvent = defineEvent("market.sale", { by: 0 });
const walkers = createQuery(PurseTrait, InputTrait);

export const market = definePlugin({
  name: "market",
  commands: { pay: defineCommand({ coins: integer(1, 5) }, { perSecond: 30 }) },
  systems: {
    rules: {
      trade: {
        answers: ["pay"],
        system(step) {
          for (const { character, payload } of readCommands(step, market.commands.pay))
            character.edit(PurseTrait).coins -= payload.coins;
          for (const { entity, value } of readEvents(step, SaleEvent))
            if (entity.has(StallTrait)) entity.edit(StallTrait).price -= value.by;
          step.world.query(walkers).updateEach(([purse, { steer }]) => void (purse.steps += steer.x));
          step.world.query(StallTrait).updateEach(([stall]) => void (stall.price += random(step.world)));
        },
      },
    },
  },
  onCharacterSpawn: (_, her) => her.add(PurseTrait),
});
