// The tools that run a game. Each call starts it afresh, so it sees the files as they are now.
import { z } from "../bundled/zod.ts";
import { DEFAULT_SEED, DEFAULT_TICKS, simulate, type SimulateOptions } from "../cli/simulation.ts";
import { type Call, game, type Tools } from "./tools.ts";

const RUN = {
  scene: z.string().optional().describe("A scene's file or name. The game's only one unless given."),
  ticks: z.int().optional().describe(`How many to step; 60 make a second. ${DEFAULT_TICKS} unless given.`),
  seed: z.int().min(0).optional().describe(`The same seed gives the same run. ${DEFAULT_SEED} unless given.`),
  bots: z.int().optional().describe("How many players; 1 in a game that lists characters()."),
  bot: z.string().optional().describe("The file that plays them, in place of src/bot.ts."),
  latencyMs: z.int().optional().describe("With it, each bot joins a room from a page of her own."),
  jitterMs: z.int().optional().describe("How much the latency varies."),
  timeoutSeconds: z.int().optional().describe("Stop a game that makes no progress for this long."),
  game,
};
const SAME_RUN = "It runs the game as the last simulate did, but for the options given here.";

export function addSimulationTools(tools: Tools): void {
  /** By folder. */
  const lastRuns = new Map<string, SimulateOptions>();
  const again = (options: SimulateOptions, call: Call) =>
    simulate({ ...lastRuns.get(call.cwd), ...options }, call);

  tools.add("simulate", {
    description:
      "Steps a scene headless, with bots for players. Gives the hash, each system's time, the bots' entities and what the game logged.",
    input: RUN,
    readOnly: true,
    async run(options, call) {
      const { dump, ...result } = await simulate(options, call);
      lastRuns.set(call.cwd, options);
      return { ...result, entities: dump.entities.length, plugins: dump.plugins.map(({ name }) => name) };
    },
  });
  tools.add("dump", {
    description: `Gives the world's plugins with their descriptions and source files, its traits, and its entities with theirs. ${SAME_RUN}`,
    input: {
      trait: z.string().optional().describe("Only the entities that hold this trait, by its name in a dump."),
      offset: z.int().min(0).default(0).describe("How many entities to skip."),
      limit: z
        .int()
        .min(0)
        .max(1000)
        .default(50)
        .describe("The most entities to give; `total` counts them all."),
      ...RUN,
    },
    readOnly: true,
    async run({ trait, offset, limit, ...options }, call) {
      const { dump } = await again(options, call);
      const entities = dump.entities.filter(
        ({ traits }) => trait === undefined || Object.hasOwn(traits, trait),
      );
      return { ...dump, total: entities.length, entities: entities.slice(offset, offset + limit) };
    },
  });
  tools.add("describe_entity", {
    description: `Gives one entity's traits, and the world's plugins with their descriptions, their source files and which of its traits they own. ${SAME_RUN}`,
    input: {
      entity: z.union([z.int(), z.string()]).describe("Its id in a dump, or its name in the scene."),
      ...RUN,
    },
    readOnly: true,
    run: async (options, call) => (await again(options, call)).entity!,
  });
}
