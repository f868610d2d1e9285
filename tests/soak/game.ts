// What the soak's room and bots share: a level, and a command whose every run is counted.
import {
  defineCommand,
  definePlugin,
  defineTrait,
  integer,
  PlayerTrait,
  readCommands,
  spawnCollider,
  TransformTrait,
  type World,
} from "stepwell";
import { behaviours, ChaseTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";

/** `strays` counts the commands that were not the next in her series: doubled, or after a lost one. */
export const TallyTrait = defineTrait("soak.tally", { runs: 0, strays: 0 }, { ownerOnly: true });

export const tally = definePlugin({
  name: "tally",
  commands: { count: defineCommand({ serial: integer(0, 1e9) }, { perSecond: 10 }) },
  systems: {
    rules: {
      count: {
        answers: ["count"],
        system(step) {
          for (const { character, payload } of readCommands(step, tally.commands.count)) {
            const row = character.edit(TallyTrait);
            if (payload.serial !== row.runs++) row.strays++;
          }
        },
      },
    },
  },
  onCharacterSpawn: (_, her) => her.add(TallyTrait),
});

function build(world: World): void {
  spawnCollider(world, { shape: { kind: "box", size: [100, 1, 100] }, position: [0, -0.5, 0] });
  for (let index = 0; index < 40; index++) {
    const [x, z] = [((index * 37) % 70) - 35, ((index * 53) % 66) - 32];
    const height = [0.3, 1, 3][index % 3];
    spawnCollider(world, { shape: { kind: "box", size: [3, height, 1] }, position: [x, height / 2, z] });
    if (index % 2 === 0) world.spawn(TransformTrait({ position: [x, 0, z + 2] }), ChaseTrait);
  }
}

export const game = { plugins: [characters(), behaviours(), tally], build };

export const talliesOf = (world: World) =>
  new Map(Array.from(world.query(TallyTrait), (her) => [her.get(PlayerTrait)!.id, her.get(TallyTrait)!]));

export interface BotReport {
  readonly id: string;
  sent: number;
  done: number;
  /** The reasons of its refused commands, and why its page closed. */
  readonly failures: string[];
}

export interface CrowdReport {
  readonly bots: readonly BotReport[];
  readonly faults: { stalls: number; drops: number; silentDrops: number };
  /** The wasm memory of all the pages. */
  readonly bytes: number;
}
