// Compiled, never run: each `@ts-expect-error` fails the build if its line starts to typecheck.
import {
  anchorIfPresent,
  core,
  createGameWorld,
  defineCommand,
  definePlugin,
  entity,
  type Entity,
  integer,
  oneOf,
  Phase,
  type Plugin,
  readCommands,
  RunContext,
  sendCommand,
  type Step,
  type World,
} from "stepwell";
import { characters } from "stepwell/characters";
import { expectTypeOf } from "vitest";

declare const world: World;
declare const step: Step;
declare const idle: () => void;

declare module "stepwell" {
  interface CharacterSpawnProps {
    readonly banner?: "red" | "blue";
  }
}

const siege = definePlugin({
  name: "siege",
  commands: {
    ready: defineCommand({}),
    pick: defineCommand({ slot: integer(1, 3) }),
    buy: defineCommand({ gun: oneOf({ Rail: "rail", Bolt: "bolt" }), stall: entity() }),
  },
  actions: { charge: { keys: ["KeyQ"] } },
  systems: {
    [Phase.Input]: { listen: { system: idle, after: [core.systems.copyInput], runsOn: RunContext.Both } },
    rules: {
      advance: idle,
      serve: {
        answers: ["ready", "pick", "buy"],
        after: ["advance"],
        system(own) {
          for (const record of readCommands(own, siege.commands.pick, siege.commands.buy)) {
            if (record.key === "pick") expectTypeOf(record.payload.slot).toEqualTypeOf<number>();
            else
              expectTypeOf(record.payload).toEqualTypeOf<Readonly<{ gun: "rail" | "bolt"; stall: Entity }>>();
          }
        },
      },
    },
    physics: { push: { system: idle, before: [anchorIfPresent(characters.systems.movement)] } },
  },
  onCharacterSpawn(_, __, props) {
    expectTypeOf(props.banner).toEqualTypeOf<"red" | "blue" | undefined>();
  },
});

const listed: Plugin[] = [siege, characters({ speed: 6 })];
createGameWorld([listed, false, undefined, [siege]]);
void sendCommand(world, siege.commands.ready);
void sendCommand(world, siege.commands.pick, { slot: 2 });
expectTypeOf(siege.actions.charge.key).toEqualTypeOf<"charge">();

// @ts-expect-error: a hand-written plugin
createGameWorld([{ name: "fake", commands: {}, systems: {}, actions: {} }]);
// @ts-expect-error: a factory that was not called
createGameWorld([characters]);
// @ts-expect-error: an unknown command
readCommands(step, siege.commands.surrender);
// @ts-expect-error: an unknown command of the engine's
readCommands(step, characters().commands.typo);
// @ts-expect-error: a wrong payload
void sendCommand(world, siege.commands.pick, { slot: "two" });
// @ts-expect-error: a payload with a field missing
void sendCommand(world, siege.commands.buy, { gun: "rail" });
// @ts-expect-error: a payload for a command that has none
void sendCommand(world, siege.commands.ready, { now: true });
// @ts-expect-error: an unknown system
expectTypeOf(siege.systems.retreat);

definePlugin({
  name: "anchors",
  systems: {
    input: { early: idle },
    rules: {
      // @ts-expect-error: an anchor from another phase
      first: { system: idle, after: [core.systems.move] },
      // @ts-expect-error: an anchor from another phase of a game's plugin
      second: { system: idle, before: [anchorIfPresent(siege.systems.push)] },
      // @ts-expect-error: a key from another phase of its own
      third: { system: idle, after: ["early"] },
      // @ts-expect-error: a command that it does not declare
      fourth: { system: idle, answers: ["pick"] },
    },
  },
});
// @ts-expect-error: an unknown phase
definePlugin({ name: "phases", systems: { update: { go: idle } } });
